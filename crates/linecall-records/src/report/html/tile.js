// Draws one domino.

import { svg } from "./dom.js";

const HALF = 38;
// Pips come in opposite pairs, with one in the middle of an odd number.
const PAIRS = [
  [1, -1],
  [1, 1],
  [0, 1],
  [1, 0],
];

// More than nine pips could not be counted at a glance.
function pips(number, x, isUpright) {
  if (number > 9) {
    const level = `translate(${x} 0) rotate(${isUpright ? -90 : 0})`;
    return svg("text", { transform: level, class: "pips" }, `${number}`);
  }
  const places = PAIRS.slice(0, number >> 1).flatMap(([a, b]) => [
    [a, b],
    [-a, -b],
  ]);
  return [...places, ...(number % 2 ? [[0, 0]] : [])].map(([across, down]) =>
    svg("circle", { cx: x + 10.5 * across, cy: 10.5 * down, r: 4, class: "pips" }),
  );
}

export function tileShape(numbers, { kind = "", centre = [0, 0], upright = false, counts = [] }) {
  const box = { x: -HALF, y: -HALF / 2, width: 2 * HALF, height: HALF, rx: 5 };
  const half = (number, side) => [
    counts[side]
      ? svg("rect", { ...box, x: (side - 1) * HALF, width: HALF, class: "counts" })
      : null,
    pips(number, (side - 0.5) * HALF, upright),
  ];
  return svg(
    "g",
    {
      class: `domino ${kind}`,
      role: "img",
      "aria-label": numbers.join("-"),
      transform: `translate(${centre}) rotate(${upright ? 90 : 0})`,
    },
    svg("rect", { ...box, class: "edge" }),
    svg("rect", { ...box, class: "tile" }),
    svg("path", { d: "M0 -14v28", class: "tile" }),
    numbers.map(half),
  );
}

export function standingTile(numbers) {
  return svg("svg", { viewBox: "-20 -40 40 80" }, tileShape(numbers, { upright: true }));
}

export function inlineTile(numbers, kind) {
  return svg("svg", { viewBox: "-42 -22 84 44", class: "inline" }, tileShape(numbers, { kind }));
}
