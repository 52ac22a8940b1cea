import type { GivenMove } from "./dominoes-types.js";

/** A move as a record writes it. One from a report names no seat, and says which tile it `touches`. */
export function recorded(
  move: GivenMove,
  turn: number | null,
  names: readonly string[] = [],
): object {
  const seat = names.indexOf(move?.player as string);
  return {
    ...move,
    player: seat < 0 ? (move?.player ?? turn) : seat,
    on: move?.touches ?? move?.on,
  };
}
