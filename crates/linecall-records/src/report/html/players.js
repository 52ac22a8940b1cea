// The section of one player: results, the share kept in each phase, and usual mistakes.

import { addressOf } from "./address.js";
import { drawBoard } from "./board.js";
import { byId, head, html, paragraphs, row, show } from "./dom.js";
import { games, overview, sideNames } from "./run.js";

const MOST_BOARDS = 3;

// Each from a game of its own, and the smallest boards first, which can be read at this size.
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
  return found
    .sort((one, other) => one.cells - other.cells)
    .slice(0, MOST_BOARDS)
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

function rowsOf(name) {
  return overview.standings.flatMap(([, , { headings, rows }]) =>
    rows
      .filter(([[own]]) => own === name)
      .map(
        (cells) =>
          `${cells
            .map(([text], at) => `${headings[at]} ${text}`)
            .slice(1)
            .join(", ")}.`,
      ),
  );
}

// Says whether the page has that player.
export function showPlayer(name) {
  const known = overview.players.find((player) => player.name === name);
  const { sentences = rowsOf(name), phases = [], mistakes = [] } = known ?? {};
  byId("about").hidden = sentences.length === 0;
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
    paragraphs(sentences),
    html("p", { class: "moments" }, link("All games"), lists),
    phases.length > 0 ? phaseTable(phases) : null,
    mistakes.map(mistake),
    mistakes.length > 0 ? html("p", { class: "quiet" }, key) : null,
  );
  return sentences.length > 0;
}
