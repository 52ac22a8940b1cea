// Who is winning after each move: a bar up for player 1, down for player 2, and flat for a draw.

import { html, svg } from "./dom.js";

const BARS = { 1: [2, 23, "one"], 2: [25, 23, "two"], "=": [23, 4, "level"] };

export function drawStrip(board, step, onPick) {
  if (!/[12=]/.test(board.values)) return [];
  const count = board.values.length;
  const bar = ({ 0: run, index: x }) => {
    if (run[0] === "?") return svg("path", { d: `M${x} 25h${run.length}`, class: "undecided" });
    const [y, height, kind] = BARS[run[0]];
    return svg("rect", { x, width: run.length, y, height, class: kind });
  };
  const half = count / 90;
  const mark = (at) =>
    svg("path", { d: `M${at + 0.5} 51l${half} 10h${-2 * half}z`, class: "blunder" });
  const strip = svg(
    "svg",
    {
      class: "strip",
      viewBox: `0 0 ${count} 62`,
      preserveAspectRatio: "none",
      "aria-hidden": true,
    },
    svg("rect", { x: Math.min(step, count - 1), width: 1, height: 62, class: "cursor" }),
    [...board.values.matchAll(/1+|2+|=+|\?+/g)].map(bar),
    board.blunders.map(mark),
  );
  strip.addEventListener("click", (event) => {
    const box = strip.getBoundingClientRect();
    onPick(Math.floor(((event.clientX - box.left) / box.width) * count));
  });
  const key =
    "Who is winning after each move. Up: player 1. Down: player 2. Flat: a draw. Dotted: undecided. ▲ A blunder; ✓ the better move.";
  return [strip, html("p", { class: "quiet" }, key)];
}
