// What is asked of the engine, in a form that can cross to a worker.

import start, { addBook, rule } from "./engine/linecall.js";

export interface Request {
  module: WebAssembly.Module;
  verb: string;
  /** As JSON. */
  record: string;
  /** As JSON. */
  options: string;
  book?: Uint8Array;
}

/** The report as JSON, or nothing if the request must come again with the book. */
export type Reply = string | undefined;

let started: Promise<unknown> | undefined;
export let isStarted = false;

export async function startEngine(module: WebAssembly.Module): Promise<void> {
  started ??= start({ module_or_path: module });
  await started;
  isStarted = true;
}

export async function answer({ module, verb, record, options, book }: Request): Promise<Reply> {
  await startEngine(module);
  if (book) addBook(book);
  return rule(verb, record, options);
}
