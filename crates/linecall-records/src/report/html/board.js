// Draws a Connect X game after some number of moves. A piece is twice its cell, plus its side.

import { html, svg } from "./dom.js";

const CELL = 40;
const SIDES = ["one", "two"];
const MARGIN = 22;

function centre(board, cell) {
  const columns = board.size[1];
  return { x: ((cell % columns) + 0.5) * CELL, y: (Math.floor(cell / columns) + 0.5) * CELL };
}

function disc(board, cell, kind, r) {
  const { x, y } = centre(board, cell);
  return svg("circle", { cx: x, cy: y, r, class: kind });
}

function piece(board, code, label, isGiven) {
  const side = SIDES[code % 2];
  const text = {
    ...centre(board, code >> 1),
    class: `on-${side}`,
    "font-size": label.length > 3 ? 10 : 14,
  };
  const given = isGiven ? disc(board, code >> 1, `given given-${side}`, 12) : null;
  return [disc(board, code >> 1, side, 16), given, svg("text", text, label)];
}

function cross({ x, y }) {
  return svg("path", { d: `M${x - 8} ${y - 8}l16 16m0-16l-16 16`, class: "wrong" });
}

// The cell in which the better column of a step would have had its piece.
function betterCell(board, step) {
  const [[rows, columns], column] = [board.size, board.better[step]];
  if (column === undefined) return null;
  const before = [...board.start, ...board.pieces.slice(0, step - 1)];
  const height = before.filter((code) => (code >> 1) % columns === column).length;
  return (rows - 1 - height) * columns + column;
}

// A tall board is shown only from a little above its highest piece.
function firstRow(board) {
  const [rows, columns] = board.size;
  const highest = [...board.start, ...board.pieces].reduce(
    (row, code) => Math.min(row, Math.floor((code >> 1) / columns)),
    rows,
  );
  return rows <= 12 ? 0 : Math.max(0, Math.min(highest - 1, rows - 6));
}

export function drawBoard(board, step) {
  const [rows, columns] = board.size;
  const made = board.pieces.slice(0, step);
  const isOver = step >= board.pieces.length;
  const isRefused = step > board.pieces.length && board.refused !== null;
  const top = firstRow(board) * CELL;
  const area = { y: top, width: columns * CELL, height: rows * CELL - top };
  const better = betterCell(board, step);
  const line = ([from, to]) => {
    const [start, end] = [centre(board, from), centre(board, to)];
    return svg("path", { d: `M${start.x} ${start.y}L${end.x} ${end.y}`, class: "line" });
  };
  const label = (_, column) =>
    svg(
      "text",
      { x: (column + 0.5) * CELL, y: rows * CELL + 12, "font-size": 13 },
      `${column + 1}`,
    );
  const refusedX = Math.max(-10, Math.min(area.width + 10, (board.refused + 0.5) * CELL));
  const [width, height] = [area.width + 2 * MARGIN, area.height + 2 * MARGIN];
  return svg(
    "svg",
    {
      class: "board",
      role: "img",
      "aria-label": `The board after ${made.length} moves`,
      viewBox: `${-MARGIN} ${top - MARGIN} ${width} ${height}`,
      style: `--width: ${width}px; --shape: ${width / height}`,
    },
    svg(
      "pattern",
      { id: "holes", width: CELL, height: CELL, patternUnits: "userSpaceOnUse" },
      disc(board, 0, "hole", 16),
    ),
    svg("rect", { ...area, rx: 6, class: "frame" }),
    svg("rect", { ...area, fill: "url(#holes)" }),
    isOver ? board.lines.map(line) : [],
    board.start.map((code) => piece(board, code, "", false)),
    made.map((code, index) => piece(board, code, `${index + 1}`, index < board.given)),
    made.length > 0 && !isRefused ? disc(board, made.at(-1) >> 1, "ring here", 19) : null,
    better === null
      ? []
      : [
          disc(board, better, "better", 17),
          svg("text", { ...centre(board, better), "font-size": 18 }, "✓"),
        ],
    board.wrong?.[0] === step ? board.wrong[1].map((cell) => cross(centre(board, cell))) : [],
    isRefused ? svg("g", { class: "here refused" }, cross({ x: refusedX, y: top - 11 })) : null,
    Array.from({ length: columns }, label),
  );
}

export function boardCaption(board, players, step) {
  const code = board.pieces[step - 1];
  const column = ((code >> 1) % board.size[1]) + 1;
  const move =
    step <= board.given
      ? `Column ${column} was given to ${players[code % 2]}, as part of the opening.`
      : `${players[code % 2]} played column ${column}.`;
  const value = {
    1: `With best play, ${players[0]} wins.`,
    2: `With best play, ${players[1]} wins.`,
    "=": "With best play, it is a draw.",
    "?": "The result of best play is undecided.",
  }[board.values[step]];
  return `${board.remarks[step] ?? (code === undefined ? "" : move)} ${value ?? ""}`;
}

export function drawSides(players) {
  const key = (side) =>
    svg(
      "svg",
      { width: 18, height: 18, "aria-hidden": true },
      svg("circle", { cx: 9, cy: 9, r: 8, class: side }),
    );
  return SIDES.map((side, seat) => html("span", {}, key(side), players[seat]));
}
