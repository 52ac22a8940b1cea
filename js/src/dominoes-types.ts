// The records, options and reports of dominoes. docs/reports.md says what each field means.

import type { Open, OutputOptions, Report, SearchOptions, Verb } from "./verb-types.js";

export type Pair = [number, number];

/** `[6, 4]`, `"6-4"` or `64`. */
export type Tile = readonly number[] | string | number;

export interface Rules {
  rules?:
    | "block"
    | "draw"
    | "partnership"
    | "cuban"
    | "dominican"
    | "puerto-rican"
    | "all-fives"
    | "muggins"
    | "five-up";
  /** The highest number. */
  set?: number;
  teams?: boolean;
  hand_size?: number;
  reserve?: number;
  opener?: "any" | "highest-double";
  points?: "opponents" | "all" | "difference";
  block_winner?: "team" | "individual" | "rival";
  block_tie?: "none" | "leader" | "blocker";
  capicua?: number;
  capicua_kind?: "no-double" | "different-ends" | "any";
  chuchazo?: number;
  all_pass?: number;
  opening_pass?: number;
  hand_bonuses?: readonly number[];
  fives_unit?: 1 | 5;
}

export interface MatchRules extends Rules {
  target?: number;
  next_lead?: "any" | "winner" | "rotate" | "winning-side";
}

/** A move as a record may write it, with one of `tile`, `draw` and `pass`. */
export interface WrittenMove {
  player: number | string;
  tile?: Tile;
  /** The number covered, the tile touched, `"left"` or `"right"`. */
  on?: Tile | null;
  /** The tile drawn, or true where it is not known. */
  draw?: Tile | boolean;
  pass?: boolean;
  score?: number;
}

/** A move as `Round` and `Match` take it. By default its player is the one whose turn it is. */
export interface GivenMove extends Partial<Omit<WrittenMove, "tile">> {
  tile?: Tile | null;
  touches?: Tile;
}

/** A move as they write it. */
export interface Move extends WrittenMove {
  player: number;
  tile?: Pair;
  /** The number covered or, as in `"5-5"`, the tile touched. */
  on?: number | string;
  draw?: string | true;
  end?: "left" | "right";
}

/** A move as a report writes it. */
export interface ReportedMove {
  player?: number;
  tile: Pair | null;
  on: number | null;
  touches?: Pair;
  pass?: boolean;
  draw?: boolean;
  value?: number;
}

/** A record in linecall's JSON form. Its own settings win over the options. */
export interface HandRecord {
  id?: string | number;
  tiles?: string | readonly Tile[];
  hands?: readonly (readonly Tile[])[] | Record<string, readonly Tile[]>;
  moves?: readonly WrittenMove[];
  /** The hands of a match. */
  rounds?: readonly Open<HandRecord>[];
}

export interface MatchRecord extends HandRecord, MatchRules {
  players?: string[];
  rounds: { hands: Pair[][]; moves: Move[] }[];
}

export type Input = Open<HandRecord> | string | readonly Tile[] | { toJSON(): object };

export interface JudgeOptions extends OutputOptions {
  set?: number;
  pad?: number | string;
}

export interface Options extends MatchRules, OutputOptions {}

export interface DeduceOptions extends Options {
  /** Whose knowledge counts, by number or name. By default it is an onlooker's. */
  seat?: number | string;
}

export interface SolveOptions extends DeduceOptions, SearchOptions {
  /** Adds `options` and `best_play`. */
  all?: boolean;
}

export interface ReviewOptions extends Options, SearchOptions {
  samples?: number;
  seed?: number | bigint;
}

export interface Layout {
  /** In the order of play, inner number first, each with the index of the one that it touches. */
  tiles: { tile: Pair; touches: number | null }[];
  /** Where a tile can be laid. */
  ends: { tile: Pair; number: number }[];
  /** The sum of the ends that count. */
  count: number;
}

export interface Result {
  ending: "out" | "blocked";
  /** Null for a tie. */
  winner: number | null;
  points: number;
}

export interface Award {
  kind: string;
  side: number;
  points: number;
  move: number | null;
}

/** All that one seat may know. `boneyard` and `tiles_held` are counts. */
export interface View {
  seat: number;
  round: number;
  turn: number | null;
  held: Pair[];
  tiles_held: number[];
  boneyard: number;
  layout: Layout;
  moves: Move[];
  legal_moves: Move[];
  totals: number[];
}

export interface Fault {
  code: string;
  move: number | null;
  round?: number | null;
}

export interface Verdict extends Report {
  last_valid: number;
  fault: Fault | null;
  train: Pair[];
  ends: Pair[];
  repeats: number | null;
}

interface Checked extends Report {
  faults: Fault[];
  explanation: string | null;
  players: string[] | null;
}

interface Ended {
  ending: "out" | "blocked" | "unfinished" | "ambiguous" | "won" | "unchecked";
  winner: number | null;
  points: number | null;
  awards: Award[] | null;
  totals: (number | null)[] | null;
}

export interface Audit extends Checked, Ended {
  right_under: string[];
  checked: string[];
  counts: (number | null)[] | null;
  scores: (number | null)[] | null;
  unchecked: string[];
  rounds: Ended[] | null;
}

export interface Solution extends Checked {
  to_move: number | null;
  /** Side 0's points less side 1's, from here to the end of the hand. */
  value: number | null;
  move: ReportedMove | null;
  legal: ReportedMove[];
  options: ReportedMove[] | null;
  best_play: ReportedMove[] | null;
  result: "solved" | "undecided";
  round: number | null;
}

export interface Choice {
  move: number;
  player: number;
  cost: number | null;
  better: ReportedMove | null;
  expected_cost: number | null;
  standard_error: number | null;
  deals: number | null;
  missed: number | null;
  expected_better: ReportedMove | null;
  judgement: "error" | "sound" | "unclear" | null;
  decided: boolean;
  round: number | null;
}

export interface Review extends Audit {
  choices: Choice[];
}

export interface Deduction extends Checked {
  /** Past 2⁵³ it is rounded, as any number is. */
  deals: number;
  lacks: number[][];
  /** For each unseen tile, such as `"2-5"`, the chance that each seat holds it. */
  chances: Record<string, number[]>;
  seat: number | null;
  tiles_held: number[];
  round: number | null;
}

export type Solve = Verb<Input, SolveOptions, Solution>;
export type ReviewHand = Verb<Input, ReviewOptions, Review>;
export type Deduce = Verb<Input, DeduceOptions, Deduction>;
