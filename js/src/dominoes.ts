// Dominoes. Seats, sides and moves count from 0.

import type * as types from "./dominoes-types.js";
import { verb } from "./verb.js";
import type { Verb } from "./verb-types.js";

export type * from "./dominoes-types.js";
export { Match } from "./match.js";
export { Round } from "./round.js";

/** Which is the last valid move? A string is tiles, such as `"6-6 6-4"`. */
export const judge: Verb<types.Input, types.JudgeOptions, types.Verdict> = verb("dominoes judge");

/** Is this hand or match legal, and its recorded score true? */
export const audit: Verb<types.Input, types.Options, types.Audit> = verb("dominoes audit");

/** What is the hand worth with every tile seen, and by which move? */
export const solve: types.Solve = verb("dominoes solve");

/** What did each choice cost? */
export const review: types.ReviewHand = verb("dominoes review");

/** What did the passes give away, and who may hold each tile? */
export const deduce: types.Deduce = verb("dominoes deduce");
