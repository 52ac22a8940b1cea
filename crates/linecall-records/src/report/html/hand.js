// Draws a hand of dominoes after some number of moves.

import { html, svg } from "./dom.js";

const HALF = 36;

function drawTile([left, right], kind) {
  const pips = (number, x) => svg("text", { x, y: 2 + HALF / 2, class: "pips" }, `${number}`);
  return svg(
    "svg",
    {
      viewBox: `0 0 ${2 * HALF + 4} ${HALF + 4}`,
      width: 57,
      height: 30,
      class: kind,
      role: "img",
      "aria-label": `${left}-${right}`,
    },
    svg("rect", { x: 2, y: 2, width: 2 * HALF, height: HALF, rx: 5, class: "tile" }),
    svg("path", { d: `M${HALF + 2} 7v${HALF - 10}`, stroke: "#1b2430" }),
    pips(left, 2 + HALF / 2),
    pips(right, 2 + 1.5 * HALF),
  );
}

export function drawHand(hand, step) {
  const row = (name, tiles) => [
    html("p", { class: "quiet" }, name),
    html("div", { class: "tiles" }, tiles),
  ];
  const draw = ([tile, from]) => drawTile(tile, from === step && step > 0 ? "new" : "");
  const isRefused = step === hand.moves && hand.refused !== null;
  return [
    row("On the table", hand.layout.filter(([, from]) => from <= step).map(draw)),
    isRefused ? row("Refused", drawTile(hand.refused, "refused")) : [],
    hand.seats.map(([name, tiles]) =>
      row(
        `${name} holds`,
        tiles.filter(([, from, until]) => from <= step && step < until).map(draw),
      ),
    ),
  ];
}
