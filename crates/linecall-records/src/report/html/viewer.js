// Steps through one game, or through the hands of one match.

import { filteredAddress } from "./address.js";
import { boardCaption, drawBoard, drawSides } from "./board.js";
import { byId, html, paragraphs, show } from "./dom.js";
import { drawHand, drawScore } from "./hand.js";
import { handCaption, handNotes } from "./hand-notes.js";
import { labelOf, sideNames, titleOf } from "./run.js";
import { drawStrip } from "./strip.js";

const current = { game: null, hand: 0, step: 0 };

function linkTo(hand, move) {
  const { number, replay } = current.game;
  return filteredAddress({ game: number, hand: replay.dominoes?.is_match ? hand + 1 : null, move });
}

function lastStep(hand) {
  const { board, dominoes } = current.game.replay;
  return board ? board.last : dominoes.hands[hand].remarks.length - 1;
}

function lastHand() {
  return (current.game.replay.dominoes?.hands.length ?? 1) - 1;
}

// A large board scrolls, and must show the move.
function scrollToMove() {
  const table = byId("table");
  const [box, here] = [table, table.querySelector(".here")].map((it) =>
    it?.getBoundingClientRect(),
  );
  if (here && (here.left < box.left || here.right > box.right))
    table.scrollLeft += here.left - box.left - box.width / 2;
  if (here && (here.top < box.top || here.bottom > box.bottom))
    table.scrollTop += here.top - box.top - box.height / 2;
}

function showBoard(board, sides, step) {
  const link = (move) => html("a", { href: linkTo(0, move) }, `${move}`);
  const moments = (words, steps) =>
    steps.length > 0 ? html("p", { class: "moments" }, words, steps.slice(0, 50).map(link)) : null;
  const others = board.mistakes.map(([at]) => at).filter((at) => !board.blunders.includes(at));
  show("sides", drawSides(sides));
  show("table", drawBoard(board, step));
  show(
    "details",
    board.log && step === board.last
      ? [html("p", { class: "quiet" }, "The end of its log"), html("pre", {}, board.log)]
      : null,
    drawStrip(board, step, (picked) => goTo(0, picked)),
    moments("Blunders at moves", board.blunders),
    moments(board.blunders.length > 0 ? "Other mistakes at moves" : "Mistakes at moves", others),
  );
  scrollToMove();
  return boardCaption(board, sides, step);
}

function showHand(dominoes, sides, step) {
  const hand = dominoes.hands[current.hand];
  show("sides", drawScore(sides, hand, step));
  show("table", drawHand(dominoes, hand, step));
  show("details", handNotes(dominoes, sides, hand, step, linkTo));
  return handCaption(hand, step);
}

function showStep(wantedHand, wantedStep) {
  const { replay } = current.game;
  const hand = Math.max(0, Math.min(lastHand(), wantedHand));
  const last = lastStep(hand);
  const step = Math.max(0, Math.min(last, wantedStep));
  Object.assign(current, { hand, step });
  byId("sides").className = replay.board ? "" : "score";
  const caption = replay.board
    ? showBoard(replay.board, sideNames(replay), step)
    : showHand(replay.dominoes, sideNames(replay), step);
  const where = replay.dominoes?.is_match
    ? `Hand ${hand + 1}${step === 0 ? "" : `, move ${step} of ${last}`}`
    : step === 0
      ? "The start"
      : `Move ${step} of ${last}`;
  show("caption", html("strong", {}, `${where}. `), caption);
  Object.assign(byId("slider"), { max: last, value: step });
}

function goTo(hand, step) {
  // If the page grew shorter at its end, it would scroll, and the controls with it.
  byId("viewer").style.minHeight = `${byId("viewer").offsetHeight}px`;
  showStep(hand, step);
  history.replaceState(null, "", linkTo(current.hand, current.step));
}

// With no hand or move, it opens where there is most to see. With no game, it closes.
export function showGame(game, hand, move) {
  current.game = game;
  byId("viewer").hidden = game === null;
  byId("viewer").style.minHeight = "";
  if (game === null) return;
  const { replay } = game;
  byId("replay").hidden = replay === null;
  show("game-title", titleOf(game));
  show("source", `${labelOf(game)}: ${game.source}`);
  show("account", paragraphs(game.account));
  if (replay === null) return;
  if (hand === null && move === null) showStep(replay.focus.hand, replay.focus.step);
  else showStep((hand ?? 1) - 1, move ?? 0);
}

const MOVES = {
  first: ({ hand }) => [hand, 0],
  back: ({ hand, step }) =>
    step === 0 && hand > 0 ? [hand - 1, lastStep(hand - 1)] : [hand, step - 1],
  next: ({ hand, step }) =>
    step === lastStep(hand) && hand < lastHand() ? [hand + 1, 0] : [hand, step + 1],
  last: ({ hand }) => [hand, lastStep(hand)],
};

export function listenToControls() {
  for (const [id, move] of Object.entries(MOVES))
    byId(id).addEventListener("click", () => goTo(...move(current)));
  byId("slider").addEventListener("input", ({ target }) =>
    goTo(current.hand, Number(target.value)),
  );
  addEventListener("keydown", (event) => {
    const isInViewer = byId("viewer").contains(event.target);
    const move = {
      ArrowLeft: MOVES.back,
      ArrowRight: MOVES.next,
      ...(isInViewer && { Home: MOVES.first, End: MOVES.last }),
    }[event.key];
    // These have their own use for the arrow keys.
    const isTaken =
      event.target.closest?.("select, input, .tall") ||
      event.altKey ||
      event.ctrlKey ||
      event.metaKey;
    if (move && current.game?.replay && !isTaken) {
      event.preventDefault();
      goTo(...move(current));
    }
  });
}
