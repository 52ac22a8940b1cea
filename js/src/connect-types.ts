// The records, options and reports of Connect X. docs/reports.md says what each field means.

import type { Open, OutputOptions, Report, SearchOptions, Verb } from "./verb-types.js";

export type Player = 1 | 2;
export type Value = "first" | "second" | "draw";

export interface Rules {
  rows?: number;
  columns?: number;
  /** How many in a row win. */
  x?: number;
  first?: Player;
}

/** Rows from the top or flat cells, with 0 for an empty one; or text, such as `"++1/+12/122"`. */
export type Board = string | ArrayLike<number | string | ArrayLike<number | string>>;

/** A record in linecall's JSON form. Its own settings win over the options. */
export interface GameRecord extends Omit<Rules, "first"> {
  first?: number | string;
  id?: string | number;
  board?: Board;
  /** Columns from 0, or a string of columns from 1. */
  moves?: string | ArrayLike<number>;
  players?: readonly string[];
  /** 1, 2, 0 for a draw, or a player's name. */
  winner?: number | string | null;
}

export type Input = Open<GameRecord> | Board | { toJSON(): object };

export interface Options extends Omit<Rules, "first">, OutputOptions {
  first?: Player | "either";
  /** The number of the left column. */
  base?: 0 | 1;
  /** Those of the empty cell and of each player. */
  symbols?: string | readonly string[];
  bottom_first?: boolean;
  column_major?: boolean;
  gravity?: boolean;
  pad?: number | string;
  /** How `winner` is written for player 1, for player 2 and perhaps for a draw. */
  winners?: string | readonly string[];
}

export interface ReviewOptions extends Options, SearchOptions {
  /** False for no opening book; or its URL, or in Node its path. */
  book?: boolean | string | URL;
}

export interface SolveOptions extends ReviewOptions {
  /** Adds `scores` and `best_play`. */
  all?: boolean;
  /** Finds only who wins, which is quicker. */
  weak?: boolean;
}

export interface Fault {
  code: string;
  move: number | null;
}

export interface Verdict extends Report {
  outcome: "first" | "second" | "both" | "neither";
  code: 1 | 2 | 3 | 4;
  full: boolean;
  lines: { player: Player; cells: [row: number, column: number][] }[];
  symbols: [string, string, string];
}

interface Checked extends Report {
  faults: Fault[];
  explanation: string | null;
  checked: ("moves" | "board" | "result")[];
}

export interface Audit extends Checked {
  ending: "line" | "draw" | "forfeit" | "unfinished";
  winner: Player | null;
  moves: number | null;
  players: [string, string] | null;
  forfeit_cause: "illegal_move" | "timeout" | "error" | null;
  void: boolean;
  given_moves: number | null;
  game_key: number | null;
  opening_key: number | null;
}

export interface Solution extends Checked {
  to_move: Player | null;
  result: Value | "undecided";
  /** For the side to move: above 0 for a win, and the higher the sooner. */
  score: number | null;
  plies: number | null;
  /** A best column. */
  move: number | null;
  scores: (number | null)[] | null;
  best_play: number[] | null;
  legal: number[];
  /** What is proved of the score. */
  bounds: [least: number, most: number] | null;
  /** A best column if one is known, and else the search's favourite. It is no verdict. */
  suggestion: number | null;
}

export interface Review extends Audit {
  values: (Value | null)[];
  blunders: { move: number; player: Player; before: Value; after: Value; better: number | null }[];
  missed_wins: number[];
  missed_blocks: number[];
  adjudication: Value | null;
  first: Player;
  mistakes: { move: number; player: Player; kind: string; better: number }[];
  phases: [number, number];
}

export type Solve = Verb<Input, SolveOptions, Solution>;
export type ReviewGame = Verb<Input, ReviewOptions, Review>;
