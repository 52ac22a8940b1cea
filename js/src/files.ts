// The two files beside the package's code. Each is loaded once, when it is first needed.

import { LinecallError } from "./errors.js";

/** A module of Node's own, by a name that bundlers do not follow. */
export function nodeModule<Module>(name: string): Promise<Module> {
  return import(/* @vite-ignore */ /* webpackIgnore: true */ `node:${name}`);
}

async function read(place: string | URL): Promise<Uint8Array<ArrayBuffer>> {
  // In a page, a bare path is an address.
  const isNode = import.meta.url.startsWith("file:");
  if (isNode && !/^(https?|data|blob):/.test(`${place}`)) {
    const files = await nodeModule<{ readFile: typeof read }>("fs/promises");
    return files.readFile(`${place}`.startsWith("file:") ? new URL(place) : place);
  }
  const response = await fetch(place);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

function failure(place: string | URL, cause: unknown): LinecallError {
  const why = cause instanceof Error ? cause.message : cause;
  return new LinecallError("io", `cannot load ${place}: ${why}`, { cause });
}

let module: Promise<WebAssembly.Module> | undefined;

export function loadModule(): Promise<WebAssembly.Module> {
  const place = new URL("./linecall.wasm", import.meta.url);
  module ??= read(place)
    .then(WebAssembly.compile)
    .catch((cause) => {
      module = undefined;
      throw failure(place, cause);
    });
  return module;
}

const books = new Map<string, Promise<Uint8Array>>();

/** What `use` makes of the book. After a failure it is read anew, since its bytes may be the cause. */
export async function withBook<Result>(
  given: string | URL | undefined,
  use: (book: Uint8Array) => Promise<Result>,
): Promise<Result> {
  const place = given ?? new URL("./7x6.book", import.meta.url);
  const book =
    books.get(`${place}`) ?? read(place).catch((cause) => Promise.reject(failure(place, cause)));
  books.set(`${place}`, book);
  try {
    return await use(await book);
  } catch (error) {
    books.delete(`${place}`);
    throw error;
  }
}
