// The engine on the caller's own thread, for the classes, whose methods do not wait.

import { LinecallError } from "./errors.js";
import { loadModule } from "./files.js";
import { isStarted, startEngine } from "./request.js";

/** Loads the WebAssembly. Await it before making a `Game`, a `Round` or a `Match`. */
export async function ready(): Promise<void> {
  await startEngine(await loadModule());
}

export function requireEngine(): void {
  if (isStarted) return;
  throw new LinecallError("not_ready", "the WebAssembly is not loaded yet; `await ready()` first");
}
