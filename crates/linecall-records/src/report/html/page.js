// Puts the page together, and shows what its address names.

import { readAddress } from "./address.js";
import { byId, html, paragraphs, show } from "./dom.js";
import { listenToList, markCurrent, showList } from "./list.js";
import { showPlayer } from "./players.js";
import { games, overview } from "./run.js";
import { showTables } from "./tables.js";
import { listenToControls, showGame } from "./viewer.js";

function showTotals() {
  document.title = overview.title;
  show("title", overview.title);
  show("totals", paragraphs(overview.totals));
  show("left-out", overview.left_out);
  const notes = byId("notes");
  notes.hidden = overview.notes.length === 0;
  notes.open = overview.notes.length < 4;
  notes.querySelector("summary").append("How the input was read, and what was not checked");
  notes.querySelector("ul").append(...overview.notes.map((note) => html("li", {}, note)));
}

// Gives the part of the page that the address is about, if any.
function showAddress() {
  const { about, game: number, hand, move, player, show: trait } = readAddress();
  const [first = null] = showList();
  const game =
    number === undefined ? first : (games.find((it) => `${it.number}` === number) ?? null);
  const whole = (text) => (/^\d+$/.test(text) ? Number(text) : null);
  showGame(game, whole(hand), whole(move));
  markCurrent(game);
  byId("about").hidden = true;
  show("about");
  const lacking =
    (about !== undefined && !showPlayer(about) && `player ${about}`) ||
    (number !== undefined && game === null && `game ${number}`);
  byId("missing").hidden = !lacking;
  show("missing", lacking ? `This page has no ${lacking}.` : null);
  if (lacking) showGame(null);
  if (lacking) return "missing";
  if (about !== undefined) return "about";
  if (number !== undefined) return "viewer";
  return player || trait ? "games-section" : null;
}

function followAddress() {
  const part = byId(showAddress());
  part?.scrollIntoView();
  part?.focus({ preventScroll: true });
}

showTotals();
showTables();
listenToList(showAddress);
listenToControls();
addEventListener("hashchange", followAddress);
followAddress();
