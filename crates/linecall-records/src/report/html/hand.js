// Draws a hand of dominoes after some number of moves.

import { html, svg } from "./dom.js";

const HALF = 36;
// The pixels of a cell, in which the places of a branching layout are given.
const UNIT = 4;

// A tile about its centre. The numbers stay level when it stands upright.
function tileShape([one, two], kind, [x, y], isUpright) {
  const [across, down] = isUpright ? [0, HALF / 2] : [HALF / 2, 0];
  const pips = (number, side) =>
    svg("text", { x: x + side * across, y: y + side * down, class: "pips" }, `${number}`);
  const [width, height] = [HALF + 2 * across, HALF + 2 * down];
  const middle = isUpright ? `M${x - 13} ${y}h26` : `M${x} ${y - 13}v26`;
  return svg(
    "g",
    { class: `domino ${kind}`, role: "img", "aria-label": `${one}-${two}` },
    svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 5, class: "tile" }),
    svg("path", { d: middle, stroke: "#1b2430" }),
    pips(one, -1),
    pips(two, 1),
  );
}

function drawTile(numbers, kind) {
  return svg(
    "svg",
    { viewBox: "-38 -20 76 40", width: 57, height: 30 },
    tileShape(numbers, kind, [0, 0], false),
  );
}

// The room is that of the whole hand, so that the tiles do not shift as it grows.
function drawBranches(tiles, step, kindOf) {
  const pixels = (cell) => cell.map((along) => along * UNIT);
  const [width, height] = [0, 1].map(
    (axis) => Math.max(...tiles.map(([, , , [centre]]) => centre[axis] * UNIT)) + 44,
  );
  const draw = ([numbers, from, , [centre, isUpright, link]]) => [
    link && svg("path", { d: `M${pixels(link[0])}L${pixels(link[1])}`, class: "better" }),
    tileShape(numbers, kindOf(from), pixels(centre), isUpright),
  ];
  const style = `width: 100%; max-width: ${width * 0.75}px; min-width: ${width * 0.4}px`;
  return svg(
    "svg",
    { viewBox: `-4 -4 ${width} ${height}`, style },
    tiles.filter(([, from]) => from <= step).map(draw),
  );
}

export function drawHand(hand, step) {
  const row = (name, tiles) => [
    html("p", { class: "quiet" }, name),
    html("div", { class: "tiles" }, tiles),
  ];
  const kindOf = (from) => (from === step && step > 0 ? "new here" : "");
  const draw = ([numbers, from]) => drawTile(numbers, kindOf(from));
  const isShown = ([, from, until]) => from <= step && step < until;
  const end = Math.min(...hand.ends.filter((until) => step < until));
  const ofThisHand = hand.layout.filter(([, , until]) => until === end);
  const refused = hand.refused.find(([at]) => at === step);
  return [
    row(
      "On the table",
      ofThisHand[0]?.[3]
        ? drawBranches(ofThisHand, step, kindOf)
        : hand.layout.filter(isShown).map(draw),
    ),
    refused ? row("Refused", drawTile(refused[1], "refused")) : [],
    hand.seats.map(([name, tiles]) => row(`${name} holds`, tiles.filter(isShown).map(draw))),
  ];
}
