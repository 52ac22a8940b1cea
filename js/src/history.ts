// A game is kept as its start and its moves, and only the one last used is in WebAssembly's memory.
// So the garbage collector frees games as it does anything else, even within one long loop.

import { requireEngine } from "./engine.js";
import { LinecallError, revived } from "./errors.js";
import { toJson } from "./json.js";

interface Engine {
  apply(move: string): string;
  free(): void;
}

type EngineClass<Own> = new (start: string) => Own;

/** For each class, the engine that is in memory, and whose it is. */
const resident = new Map<object, { owner: object; engine: Engine }>();

export class History<Own extends Engine> {
  readonly #kind: EngineClass<Own>;
  readonly #start: string;
  readonly #moves: string[] = [];

  constructor(kind: EngineClass<Own>, start: object, moves: Iterable<unknown> = []) {
    requireEngine();
    this.#kind = kind;
    this.#start = toJson(start);
    this.use(() => {});
    if (typeof moves !== "object" || !moves?.[Symbol.iterator]) {
      throw new LinecallError("bad_field", "moves: expected an array");
    }
    for (const move of moves) this.apply(move);
  }

  #engine(): Own {
    const last = resident.get(this.#kind);
    if (last?.owner === this) return last.engine as Own;
    const engine = new this.#kind(this.#start);
    for (const move of this.#moves) engine.apply(move);
    last?.engine.free();
    resident.set(this.#kind, { owner: this, engine });
    return engine;
  }

  use<Result>(work: (engine: Own) => Result): Result {
    try {
      return work(this.#engine());
    } catch (thrown) {
      throw revived(thrown);
    }
  }

  /** For a part that the engine gives as JSON. */
  read<Result>(part: (engine: Own) => string): Result {
    return JSON.parse(this.use(part));
  }

  apply<Made>(move: unknown): Made {
    const text = toJson(move);
    const made = this.read<Made>((engine) => engine.apply(text));
    this.#moves.push(text);
    return made;
  }

  undo<Made>(undo: (engine: Own) => string): Made | null {
    const last = this.read<Made | null>(undo);
    this.#moves.pop();
    return last;
  }
}
