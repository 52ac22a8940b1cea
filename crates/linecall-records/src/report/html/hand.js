// Draws a hand of dominoes at one step. Each part takes the room that it ever needs in the match.

import { html, svg } from "./dom.js";
import { standingTile, tileShape } from "./tile.js";

// The pixels of a cell, in which the places of a layout are given.
const UNIT = 4;
// A few tiles are not drawn larger than a table of so many cells would have them.
const LEAST_TABLE = [150, 50];

function tableSize(hands) {
  return LEAST_TABLE.map((least, axis) =>
    hands.reduce((most, hand) => Math.max(most, hand.size[axis] + 6), least),
  );
}

function drawLayout(hands, hand, step) {
  const pixels = (cell) => cell.map((along) => along * UNIT);
  const draw = ({ numbers, from, counts, centre, upright, unsure, link }) => [
    link ? svg("path", { d: `M${pixels(link[0])}L${pixels(link[1])}`, class: "better" }) : null,
    tileShape(numbers, {
      kind: `${from === step ? "new" : ""} ${unsure ? "unsure" : ""}`,
      centre: pixels(centre),
      upright,
      counts: counts.map((until) => step < until),
    }),
  ];
  const size = tableSize([hand]);
  const corner = size.map((along, axis) => (hand.size[axis] - along) / 2);
  return svg(
    "svg",
    {
      class: "layout",
      "aria-label": "On the table",
      viewBox: pixels([...corner, ...size]).join(" "),
      style: `aspect-ratio: ${tableSize(hands).join("/")}`,
    },
    hand.layout.filter(({ from }) => from <= step).map(draw),
  );
}

function heldAt(tiles, step) {
  return tiles.filter(([, from, until]) => from <= step && step < until);
}

function mostHeld(hands, seat) {
  const ofHand = ({ held: { [seat]: tiles = [] } }) =>
    Math.max(0, ...tiles.map(([, from]) => heldAt(tiles, from).length));
  return hands.reduce((most, hand) => Math.max(most, ofHand(hand)), 0);
}

export function drawHand({ seats, hands }, hand, step) {
  const drawSeat = (name, seat) => {
    const tiles = heldAt(hand.held[seat] ?? [], step);
    const place = (_, index) => (tiles[index] ? standingTile(tiles[index][0]) : html("span", {}));
    const places = Array.from({ length: mostHeld(hands, seat) }, place);
    return html(
      "div",
      {},
      html("p", { class: "quiet" }, name),
      html("div", { class: "tiles" }, places),
    );
  };
  const hasDeal = hands.some(({ held }) => held.length > 0);
  return [
    hands.some(({ layout }) => layout.length > 0) ? drawLayout(hands, hand, step) : null,
    hasDeal ? html("div", { class: "seats" }, seats.map(drawSeat)) : null,
  ];
}

export function totalsAt(hand, step) {
  const [, totals] = Object.entries(hand.totals).findLast(([from]) => from <= step);
  return totals.map((total) => `${total ?? "?"}`);
}

export function drawScore(sides, hand, step) {
  const totals = totalsAt(hand, step);
  return sides.map((name, side) => html("span", {}, name, html("strong", {}, totals[side])));
}
