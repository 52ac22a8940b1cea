// Connect X. A list of moves counts its columns from 0, and a string from 1.

import type * as types from "./connect-types.js";
import { verb } from "./verb.js";
import type { Verb } from "./verb-types.js";

export type * from "./connect-types.js";
export { Game } from "./game.js";

/** Who has X in a row? A string is a board, such as `"++1/+12/122"`. */
export const judge: Verb<types.Input, types.Options, types.Verdict> = verb("connect judge");

/** Is this game legal, and its recorded result true? */
export const audit: Verb<types.Input, types.Options, types.Audit> = verb("connect audit");

/** Who wins with best play, how soon, and by which move? */
export const solve: types.Solve = verb("connect solve");

/** Which move threw the game away? */
export const review: types.ReviewGame = verb("connect review");
