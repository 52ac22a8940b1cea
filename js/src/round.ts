import type {
  Award,
  GivenMove,
  Layout,
  Move,
  Pair,
  Result,
  Rules,
  Tile,
  WrittenMove,
} from "./dominoes-types.js";
import { Round as Engine } from "./engine/linecall.js";
import { History } from "./history.js";
import { optionsOf, toJson } from "./json.js";
import { recorded } from "./move.js";

type Deal = Rules & { hands: readonly (readonly Tile[])[] };
type Start = Deal & { moves?: Iterable<WrittenMove> };

/** A hand of dominoes from a given deal, move by move. An illegal move changes nothing. */
export class Round {
  readonly #history: History<Engine>;
  readonly #deal: string;

  /** `new Round(round)` makes a copy. */
  constructor(start: Start | Round) {
    const { moves, ...deal } = optionsOf(start as Start);
    this.#history = new History(Engine, deal, moves);
    this.#deal = toJson(deal);
  }

  /** Makes a move, such as one of `legalMoves` or the solver's, and gives it with its end and its true score. */
  apply(move: GivenMove): Move {
    return this.#history.apply(recorded(move, this.turn));
  }

  /** Takes back the last move, if there is one, and gives it. */
  undo(): Move | null {
    return this.#history.undo((round) => round.undo());
  }

  /** Every move that leaves a different game, each with what it would score. */
  legalMoves(): Move[] {
    return this.#history.read((round) => round.legalMoves());
  }

  /** Null while anyone may open, and once the hand is over. */
  get turn(): number | null {
    return this.#history.use((round) => round.turn()) ?? null;
  }

  /** Null until the hand is over. */
  get result(): Result | null {
    return this.#history.read((round) => round.result());
  }

  /** What each side has scored in play. The points of the hand's end are in `result`. */
  get scored(): number[] {
    return Array.from(this.#history.use((round) => round.scored()));
  }

  get awards(): Award[] {
    return this.#history.read((round) => round.awards());
  }

  /** The tiles of each seat. */
  get held(): Pair[][] {
    return this.#history.read((round) => round.held());
  }

  /** The tiles that were neither dealt nor drawn. */
  get boneyard(): Pair[] {
    return this.#history.read((round) => round.boneyard());
  }

  get layout(): Layout {
    return this.#history.read((round) => round.layout());
  }

  svg(): string {
    return this.#history.use((round) => round.svg());
  }

  /** The hand as a record. The verbs take the hand itself too. */
  toJSON(): Deal & { moves: Move[] } {
    return { ...JSON.parse(this.#deal), moves: this.#history.read((round) => round.moves()) };
  }
}
