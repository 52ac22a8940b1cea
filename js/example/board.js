import { connect, LinecallError, ready, Searcher } from "linecall";
import { byId, element } from "./dom.js";

const [board, verdict] = [byId("board"), byId("verdict")];
const size = /** @type {HTMLFormElement} */ (byId("size"));
const searcher = new Searcher();

await ready().catch((error) => {
  verdict.textContent = error.message;
  throw error;
});
let game = new connect.Game();

/** Opens the position in the address, such as `#rows=6&columns=7&x=4&moves=3,3`. */
function open() {
  const address = new URLSearchParams(location.hash.slice(1));
  const [rows, columns, x] = ["rows", "columns", "x"].map(
    (name) => Number(address.get(name)) || undefined,
  );
  const moves = (address.get("moves") ?? "").split(",").filter(Boolean).map(Number);
  try {
    game = new connect.Game({ rows, columns, x, moves });
  } catch (error) {
    searcher.cancel();
    draw();
    verdict.textContent = `The address holds no position: ${/** @type {Error} */ (error).message}`;
    return;
  }
  show();
}

function draw() {
  const [rows, legal] = [game.board, game.legalColumns()];
  const focused = [...board.children].indexOf(/** @type {Element} */ (document.activeElement));
  const buttons = rows[0].map((_, column) => {
    const pieces = rows.map((row) => row[column]);
    const ariaLabel = `Column ${column + 1}, from the top ${pieces.filter(Boolean).join(" ") || "empty"}`;
    const onclick = () => {
      if (!legal.includes(column)) return;
      game.play(column);
      show();
    };
    return element(
      "button",
      { onclick, ariaDisabled: `${!legal.includes(column)}`, ariaLabel },
      ...pieces.map((piece) => element("i", { className: `player${piece}` }, `${piece || ""}`)),
      element("b", {}),
    );
  });
  board.replaceChildren(...buttons);
  for (const [name, value] of Object.entries(game.toJSON())) {
    if (size[name]) size[name].value = value;
  }
  buttons[focused]?.focus();
  return buttons;
}

async function show() {
  const [{ rows, columns, x, moves }, buttons] = [game.toJSON(), draw()];
  history.replaceState(null, "", `#rows=${rows}&columns=${columns}&x=${x}&moves=${moves}`);
  verdict.textContent = game.toMove ? `Player ${game.toMove} is to move. Searching…` : "";
  searcher.cancel();
  try {
    const asked = searcher.connect.solve(game, { all: true, seconds: 2, text: true });
    const [{ lines }, solution] = await Promise.all([connect.judge(game), asked]);
    for (const [row, column] of lines.flatMap((line) => line.cells)) {
      buttons[column].children[row].classList.add("line");
    }
    for (const column of solution.legal) {
      const score = solution.scores?.[column] ?? (column === solution.move ? solution.score : null);
      const label = score === null ? "?" : `${score > 0 ? "+" : ""}${score}`;
      buttons[column].children[rows].textContent = label;
      buttons[column].ariaLabel += `, score ${label}`;
      buttons[column].classList.toggle("best", score !== null && score === solution.score);
    }
    verdict.textContent = `${game.toMove ? `Player ${game.toMove} is to move. ` : ""}${solution.text}`;
  } catch (error) {
    if (!(error instanceof LinecallError)) throw error;
    if (error.code !== "cancelled") verdict.textContent = error.message;
  }
}

size.onsubmit = (event) => {
  event.preventDefault();
  game = new connect.Game(
    Object.fromEntries([...new FormData(size)].map(([name, value]) => [name, Number(value)])),
  );
  show();
};

byId("undo").onclick = () => {
  game.undo();
  show();
};

board.onkeydown = ({ key, target }) => {
  const { previousElementSibling, nextElementSibling } = /** @type {Element} */ (target);
  const next = { ArrowLeft: previousElementSibling, ArrowRight: nextElementSibling }[key];
  if (next instanceof HTMLElement) next.focus();
};

addEventListener("hashchange", open);
open();
