import { dominoes, ready } from "linecall";
import { byId, element } from "./dom.js";

const [held, plays] = [byId("held"), byId("plays")];
const deal = /** @type {HTMLFormElement} */ (byId("deal"));

await ready().catch((error) => {
  byId("score").textContent = error.message;
  throw error;
});
const newMatch = () => new dominoes.Match({ players: 2, target: 100, rules: deal.rules.value });
let match = newMatch();

/** @param {dominoes.Move} move */
function playButton(move) {
  const place = move.on === undefined ? "Lead it" : `Play on ${move.on}`;
  const deed = move.tile ? place : move.pass ? "Pass" : "Draw";
  const onclick = () => {
    match.apply(move);
    show();
    (
      plays.querySelector("button") ?? held.querySelector(/** @type {"button"} */ (":enabled"))
    )?.focus();
  };
  return element("button", { onclick }, move.score ? `${deed}, for ${move.score}` : deed);
}

/**
 * @param {dominoes.Pair} tile
 * @param {dominoes.Move[]} moves Those that lay it.
 */
function tileButton(tile, moves) {
  const halves = tile.map((number) => element("span", {}, `${number}`));
  const button = element(
    "button",
    { disabled: !moves.length, ariaLabel: tile.join("-") },
    ...halves,
  );
  button.onclick = () => {
    for (const other of held.children) other.ariaPressed = `${other === button}`;
    plays.replaceChildren(...moves.map(playButton));
    plays.querySelector("button")?.focus();
  };
  return button;
}

async function show() {
  const [view, legal] = [match.view(match.turn ?? 0), match.legalMoves()];
  const movesOf = (/** @type {unknown} */ tile) =>
    legal.filter((move) => `${move.tile}` === `${tile}`);
  byId("layout").innerHTML = match.svg();
  held.replaceChildren(
    ...view.held.filter(() => legal.length).map((tile) => tileButton(tile, movesOf(tile))),
  );
  plays.replaceChildren(...movesOf(undefined).map(playButton));

  const { winner, turn, totals } = match;
  const last = view.moves.length ? undefined : (await dominoes.audit(match)).rounds?.at(-2);
  byId("score").textContent = [
    last &&
      (last.winner === null
        ? "That hand was a tie."
        : `Player ${last.winner + 1} won that hand, for ${last.points}.`),
    `The count is ${view.layout.count}. The score is ${totals.join(" to ")}.`,
    winner === null
      ? `Player ${(turn ?? 0) + 1} is to move.`
      : `Player ${winner + 1} wins the match.`,
  ]
    .filter(Boolean)
    .join(" ");
}

deal.onsubmit = (event) => {
  event.preventDefault();
  match = newMatch();
  show();
};

show();
