import type { GivenMove, MatchRecord, MatchRules, Move, View } from "./dominoes-types.js";
import { Match as Engine } from "./engine/linecall.js";
import { History } from "./history.js";
import { optionsOf, toJson } from "./json.js";
import { recorded } from "./move.js";

interface Start extends MatchRules {
  /** Their number, or their names. */
  players: number | readonly string[];
  target: number;
  /** Whoever knows it knows every deal, so by default it is a random one. */
  seed?: number | bigint;
}

/** A match of dominoes that shuffles, deals and draws for itself. An illegal move changes nothing. */
export class Match {
  readonly #history: History<Engine>;
  readonly #names: string[];

  constructor(start: Start) {
    const given = optionsOf(start);
    const seed = given.seed ?? crypto.getRandomValues(new BigUint64Array(1))[0];
    this.#history = new History(Engine, { ...given, seed });
    this.#names = typeof given.players === "object" ? [...given.players] : [];
  }

  /** Makes a move, such as one of `legalMoves` or the solver's. A draw comes back with its tile. */
  apply(move: GivenMove): Move {
    return this.#history.apply(recorded(move, this.turn, this.#names));
  }

  /** The moves of the seat whose turn it is, each with what it would score. */
  legalMoves(): Move[] {
    return this.#history.read((match) => match.legalMoves());
  }

  /** What a seat may know, and nothing else. */
  view(seat: number): View {
    return this.#history.read((match) => match.view(toJson(seat)));
  }

  /** Null once the match is over. */
  get turn(): number | null {
    return this.#history.use((match) => match.turn()) ?? null;
  }

  /** The side that has reached the target. */
  get winner(): number | null {
    return this.#history.use((match) => match.winner()) ?? null;
  }

  /** What each side has. */
  get totals(): number[] {
    return Array.from(this.#history.use((match) => match.totals()));
  }

  /** The table of the hand in play. */
  svg(): string {
    return this.#history.use((match) => match.svg());
  }

  /** The match as a record, which shows every seat's tiles. The verbs take the match itself too. */
  toJSON(): MatchRecord {
    const fields = Object.entries(this.#history.read<object>((match) => match.record()));
    return Object.fromEntries(fields.filter(([, value]) => value !== null)) as MatchRecord;
  }
}
