// Shows the totals, the tables and the list, and steps through the game that the address names.

import { boardCaption, boardSteps, drawBoard, drawSides, drawStrip } from "./board.js";
import { byId, filled, html, show } from "./dom.js";
import { drawHand } from "./hand.js";

const { overview, games } = JSON.parse(byId("run").textContent);
const current = { game: null, step: 0 };

function showTotals() {
  document.title = overview.title;
  show("title", overview.title);
  show(
    "totals",
    overview.totals.map((line) => html("p", {}, line)),
  );
  show("left-out", overview.left_out);
  const notes = byId("notes");
  notes.hidden = overview.notes.length === 0;
  notes.open = overview.notes.length < 4;
  notes.querySelector("summary").append("How the input was read, and what was not checked");
  notes.querySelector("ul").append(...overview.notes.map((note) => html("li", {}, note)));
}

function showStandings() {
  const { headings, rows, legend } = overview.standings;
  const body = html("tbody", {});
  const fill = (sorted) => {
    const cell = ([text], column) =>
      column === 0 ? html("th", { scope: "row", title: text }, text) : html("td", {}, text);
    body.replaceChildren();
    filled(
      body,
      {},
      sorted.map((row) => html("tr", {}, row.map(cell))),
    );
  };
  const heads = headings.map((heading, column) => {
    const head = html("th", { scope: "col" }, html("button", { type: "button" }, heading));
    head.addEventListener("click", () => {
      const was = head.getAttribute("aria-sort");
      const ascends = was === null ? column === 0 : was === "descending";
      for (const other of heads) other.removeAttribute("aria-sort");
      head.setAttribute("aria-sort", ascends ? "ascending" : "descending");
      const order = ([text, number], [otherText, other]) =>
        number === null ? text.localeCompare(otherText) : number - other;
      fill([...rows].sort((one, other) => (ascends ? 1 : -1) * order(one[column], other[column])));
    });
    return head;
  });
  fill(rows);
  show("standings", html("thead", {}, html("tr", {}, heads)), body);
  show("legend", legend);
}

function showCrossTable() {
  const { crossed, cross_table: table, standings } = overview;
  const heads = crossed.map((name, index) =>
    html("th", { scope: "col", title: name, "aria-label": name }, `${index + 1}`),
  );
  const row = (cells, index) =>
    html(
      "tr",
      {},
      html("th", { scope: "row", title: crossed[index] }, `${index + 1}. ${crossed[index]}`),
      cells.map((cell) => html("td", {}, cell?.[0] ?? "·")),
    );
  show(
    "cross",
    html("thead", {}, html("tr", {}, html("th", { scope: "col" }, "against"), heads)),
    html("tbody", {}, table.map(row)),
  );
  const part =
    crossed.length < standings.rows.length
      ? ` Only the first ${crossed.length} players are shown.`
      : "";
  show("cross-legend", `The wins-draws-losses of each row's player against each column's.${part}`);
}

function faultsOf(game) {
  if (game.replay === null) return ["unreadable"];
  return game.replay.faults.length > 0 || game.clean ? game.replay.faults : ["undecided"];
}

function titleOf(game) {
  const players = game.replay === null ? "" : `: ${game.replay.players.join(" v ")}`;
  return `${game.id ?? `Game ${game.number}`}${players}`;
}

function showList() {
  const [player, fault] = [byId("player"), byId("fault")];
  const hasPlayer = (game) =>
    player.selectedIndex === 0 || game.replay?.players.includes(player.value);
  const hasFault = (game) =>
    fault.value === "" ||
    (fault.value === "any" ? !game.clean : faultsOf(game).includes(fault.value));
  const shown = games.filter((game) => hasPlayer(game) && hasFault(game));
  const item = (game) =>
    html(
      "li",
      {},
      html(
        "a",
        { href: `#game=${game.number}`, id: `link-${game.number}` },
        html("div", {}, titleOf(game)),
        game.clean ? null : html("div", { class: "fault" }, `✗ ${faultsOf(game).join(", ")}`),
        html("div", { class: "quiet" }, game.account[0]),
      ),
    );
  show("list", shown.map(item));
  show("shown", `${shown.length} of ${games.length} shown, faulty ones first.`);
  markCurrent();
}

function markCurrent() {
  byId("list").querySelector("[aria-current]")?.removeAttribute("aria-current");
  byId(`link-${current.game?.number}`)?.setAttribute("aria-current", "true");
}

function addFilter(id, values) {
  for (const value of [...new Set(values)].sort())
    byId(id).append(html("option", { value }, value));
  byId(id).addEventListener("change", showList);
}

function lastStep({ board, hand }) {
  return board ? boardSteps(board) : hand.moves;
}

function showStep(wanted) {
  const { replay } = current.game;
  const last = lastStep(replay);
  const step = Math.max(0, Math.min(last, wanted));
  current.step = step;
  show("table", replay.board ? drawBoard(replay.board, step) : drawHand(replay.hand, step));
  show("strip", replay.board ? drawStrip(replay.board, step, goTo) : []);
  const caption = replay.board ? boardCaption(replay, step) : (replay.remarks[step] ?? "");
  show(
    "caption",
    html("strong", {}, step === 0 ? "The start. " : `Move ${step} of ${last}. `),
    caption,
  );
  Object.assign(byId("slider"), { max: last, value: step });

  // A large board scrolls, and must show the move.
  const [table, here] = [
    byId("table"),
    byId("table").querySelector(".here")?.getBoundingClientRect(),
  ];
  const box = table.getBoundingClientRect();
  if (here && (here.left < box.left || here.right > box.right))
    table.scrollLeft += here.left - box.left - box.width / 2;
  if (here && (here.top < box.top || here.bottom > box.bottom))
    table.scrollTop += here.top - box.top - box.height / 2;
}

function goTo(step) {
  showStep(step);
  history.replaceState(null, "", `#game=${current.game.number}&move=${current.step}`);
}

function showGame(game, step) {
  const { replay } = game;
  current.game = game;
  byId("viewer").hidden = false;
  byId("replay").hidden = replay === null;
  show("game-title", titleOf(game));
  show("source", game.source);
  show(
    "account",
    game.account.map((sentence) => html("p", {}, sentence)),
  );
  markCurrent();
  if (replay === null) return;
  const link = (move) => html("a", { href: `#game=${game.number}&move=${move}` }, move);
  const blunders = Object.keys(replay.board?.blunders ?? {});
  show(
    "moments",
    blunders.length > 0 ? ["Blunders at moves", blunders.slice(0, 50).map(link)] : [],
  );
  show("sides", replay.board ? drawSides(replay.players) : []);
  showStep(step ?? replay.focus);
}

function followAddress() {
  const [, number, move] = location.hash.match(/^#game=(\d+)(?:&move=(\d+))?$/) ?? [];
  const game = games.find((known) => known.number === Number(number));
  if (game === undefined) return false;
  showGame(game, move === undefined ? null : Number(move));
  byId("viewer").scrollIntoView({ block: "nearest" });
  byId("viewer").focus({ preventScroll: true });
  return true;
}

function listen() {
  const moves = {
    first: () => 0,
    back: () => current.step - 1,
    next: () => current.step + 1,
    last: () => Number.POSITIVE_INFINITY,
  };
  for (const [id, move] of Object.entries(moves))
    byId(id).addEventListener("click", () => goTo(move()));
  byId("slider").addEventListener("input", (event) => goTo(Number(event.target.value)));
  addEventListener("hashchange", followAddress);
  addEventListener("keydown", (event) => {
    const isInViewer = byId("viewer").contains(event.target);
    const move = {
      ArrowLeft: moves.back,
      ArrowRight: moves.next,
      ...(isInViewer && { Home: moves.first, End: moves.last }),
    }[event.key];
    // These have their own use for the arrow keys.
    const isTaken =
      event.target.closest?.("select, input, .tall") ||
      event.altKey ||
      event.ctrlKey ||
      event.metaKey;
    if (move && current.game?.replay && !isTaken) {
      event.preventDefault();
      goTo(move());
    }
  });
}

showTotals();
showStandings();
showCrossTable();
addFilter(
  "player",
  games.flatMap((game) => game.replay?.players ?? []),
);
addFilter("fault", games.flatMap(faultsOf));
showList();
listen();
if (!followAddress() && games.length > 0) showGame(games[0], null);
