// The data of the page, and what every part says of a game in the same words.

import { byId } from "./dom.js";

export const { overview, games } = JSON.parse(byId("run").textContent);

export function sideNames(replay) {
  return replay.sides.map((players) => players.join(" & "));
}

export function labelOf(game) {
  return game.id ?? `Game ${game.number}`;
}

export function titleOf(game) {
  return game.replay === null ? labelOf(game) : sideNames(game.replay).join(" v ");
}
