// The section of one player: results, the share kept in each phase, and usual mistakes.

import { addressOf } from "./address.js";
import { drawBoard } from "./board.js";
import { byId, head, html, paragraphs, row, show } from "./dom.js";
import { games, overview, sideNames } from "./run.js";

const MOST_BOARDS = 3;

// No two alike, and the smallest boards first, which can be read at this size.
function examples(name, kind) {
  const found = games.flatMap((game) => {
    const { board, sides } = game.replay ?? {};
    const isOwn = ([step, other]) =>
      other === kind && sides[board.pieces[step - 1] % 2][0] === name;
    const [step] = board?.mistakes.find(isOwn) ?? [];
    return step ? [{ game, board, step, cells: board.size[0] * board.size[1] }] : [];
  });
  const draw = ({ game, board, step }) =>
    html(
      "a",
      { href: addressOf({ game: game.number, move: step }), class: "quiet" },
      drawBoard(board, step),
      `Move ${step} against ${sideNames(game.replay)[1 - (board.pieces[step - 1] % 2)]}`,
    );
  const positions = new Set();
  const isNew = ({ board, step }) => {
    const key = `${board.size} ${board.pieces.slice(0, step).sort()}`;
    return positions.size < MOST_BOARDS && !positions.has(key) && positions.add(key);
  };
  return found
    .sort((one, other) => one.cells - other.cells)
    .filter(isNew)
    .map(draw);
}

function phaseTable(phases) {
  const rows = phases.map(([phase, [kept], moves]) => row(phase, [kept, `${moves}`]));
  return html(
    "table",
    {},
    head(["Phase", "kept the result", "decided moves"]),
    html("tbody", {}, rows),
  );
}

// In dominoes, a section has the player's row of each table.
function rowsOf(name) {
  return overview.standings.flatMap(([, heading, { headings, rows, legend }]) => {
    const cells = rows
      .find(([[own]]) => own === name)
      ?.map(([text], at) => row(headings[at], [text]));
    if (cells === undefined) return [];
    const table = html("table", {}, html("tbody", {}, cells.slice(1)));
    return [html("h3", {}, heading), table, html("p", { class: "quiet" }, legend)];
  });
}

// Says whether the page has that player.
export function showPlayer(name) {
  const known = overview.players.find((player) => player.name === name);
  const { sentences = [], phases = [], mistakes = [] } = known ?? {};
  const results = known ? paragraphs(sentences) : rowsOf(name);
  byId("about").hidden = results.length === 0;
  const link = (words, trait) =>
    html("a", { href: addressOf({ player: name, show: trait }) }, words);
  const has = (trait) =>
    games.some(({ replay }) =>
      replay?.marks.some(([mark, side]) => mark === trait && replay.sides[side].includes(name)),
    );
  const lists = Object.entries({
    loss: "Losses",
    forfeit: "Forfeits",
    blunder: "Blunders",
    error: "Errors",
  })
    .filter(([trait]) => has(trait))
    .map(([trait, words]) => link(words, trait));
  const mistake = ([kind, words, trait]) => [
    html("h3", {}, link(words, trait)),
    html("div", { class: "examples" }, examples(name, kind)),
  ];
  const key = "The ring marks the move, and ✓ a better one. Only what is proved is counted.";
  show(
    "about",
    html("h2", {}, name),
    results,
    html("p", { class: "moments" }, link("All games"), lists),
    phases.length > 0 ? phaseTable(phases) : null,
    mistakes.map(mistake),
    mistakes.length > 0 ? html("p", { class: "quiet" }, key) : null,
  );
  return results.length > 0;
}
