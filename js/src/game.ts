import type { Player, Rules } from "./connect-types.js";
import { Game as Engine } from "./engine/linecall.js";
import { LinecallError } from "./errors.js";
import { History } from "./history.js";
import { optionsOf } from "./json.js";

type Start = Rules & { moves?: Iterable<number> };

/** A game of Connect X, move by move. Columns count from 0, and an illegal move changes nothing. */
export class Game {
  readonly #history: History<Engine>;

  /** `new Game(game)` makes a copy. */
  constructor(start?: Start | Game) {
    const { moves, rows, columns, x, first, ...others } = optionsOf(start as Start);
    const [other] = Object.keys(others);
    if (other) throw new LinecallError("bad_field", `a Game has no setting \`${other}\``);
    this.#history = new History(Engine, { rows, columns, x, first }, moves);
  }

  /** Drops a piece, and gives the cell that it lands in. Row 0 is the top. */
  play(column: number): [row: number, column: number] {
    return this.#history.apply(column);
  }

  /** Takes back the last move, if there is one, and gives its column. */
  undo(): number | null {
    return this.#history.undo((game) => game.undo());
  }

  /** The columns that `play` accepts. */
  legalColumns(): number[] {
    return Array.from(this.#history.use((game) => game.legalColumns()));
  }

  /** Null once the game is over. */
  get toMove(): Player | null {
    return (this.#history.use((game) => game.toMove()) as Player) ?? null;
  }

  /** The player who has a line. */
  get winner(): Player | null {
    return (this.#history.use((game) => game.winner()) as Player) ?? null;
  }

  /** The rows from the top, with 0 for an empty cell. */
  get board(): (Player | 0)[][] {
    return this.#history.read((game) => game.board());
  }

  get moves(): number[] {
    return this.toJSON().moves;
  }

  svg(): string {
    return this.#history.use((game) => game.svg());
  }

  /** The game as a record. The verbs take the game itself too. */
  toJSON(): Required<Rules> & { moves: number[] } {
    return this.#history.read((game) => game.record());
  }
}
