// A verb's call, from the caller's values to its report.

import { revived } from "./errors.js";
import { loadModule, withBook } from "./files.js";
import { optionsOf, toJson } from "./json.js";
import { answer, type Reply, type Request } from "./request.js";
import type { Verb } from "./verb-types.js";

/** `ask` takes a request to an engine, on this thread or another. */
export async function call<Fields>(
  ask: (request: Request) => Promise<Reply>,
  name: string,
  record: unknown,
  given: { book?: unknown } | undefined,
): Promise<Fields> {
  const { book, ...rest } = optionsOf(given);
  const isPlace = typeof book === "string" || book instanceof URL;
  // They are copied at once, since the caller may change them while the files load.
  const texts = { record: toJson(record), options: toJson({ ...rest, book: isPlace || book }) };
  const request = { ...texts, verb: name, module: await loadModule() };
  try {
    const reply =
      (await ask(request)) ??
      (await withBook(isPlace ? book : undefined, (book) => ask({ ...request, book })));
    return JSON.parse(reply as string);
  } catch (thrown) {
    throw revived(thrown);
  }
}

export function verb<Fields>(name: string): Verb<unknown, object, Fields> {
  return (record, options) => call(answer, name, record, options);
}
