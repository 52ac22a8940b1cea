// The list of games, and its filters.

import { addressOf, filteredAddress, readAddress } from "./address.js";
import { byId, html, show } from "./dom.js";
import { games, labelOf, titleOf } from "./run.js";

const ANY_FAULT = "any fault";

function faultsOf(game) {
  if (game.replay === null) return ["unreadable"];
  return game.replay.faults.length > 0 || game.clean ? game.replay.faults : ["undecided"];
}

// A fault is the record's. A mark, such as a loss, is one side's.
function traitsOf(game, player) {
  const isOwn = ([, side]) => !player || game.replay.sides[side].includes(player);
  const marks = game.replay?.marks.filter(isOwn).map(([mark]) => mark) ?? [];
  return [...(game.clean ? [] : [ANY_FAULT]), ...faultsOf(game), ...marks];
}

function playersOf(game) {
  return game.replay?.sides.flat() ?? [];
}

function listItem(game) {
  return html(
    "li",
    {},
    html(
      "a",
      { href: filteredAddress({ game: game.number }), id: `link-${game.number}`, tabindex: -1 },
      html("div", {}, titleOf(game)),
      game.clean ? null : html("div", { class: "fault" }, `✗ ${faultsOf(game).join(", ")}`),
      html("div", { class: "quiet" }, `${labelOf(game)}: ${game.account[0]}`),
    ),
  );
}

let listed = { filters: null, games: [] };

// Gives the games that pass the filters of the address.
export function showList() {
  const { player = "", show: trait = "" } = readAddress();
  if (listed.filters === filteredAddress({})) return listed.games;
  const passes = (game) =>
    (!player || playersOf(game).includes(player)) &&
    (!trait || traitsOf(game, player).includes(trait));
  listed = { filters: filteredAddress({}), games: games.filter(passes) };
  for (const [id, value] of [
    ["player", player],
    ["show", trait],
  ]) {
    byId(id).value = value;
    if (byId(id).value !== value) byId(id).append(html("option", { value, selected: "" }, value));
  }
  show("list", listed.games.map(listItem));
  const order = games.some((game) => !game.clean) ? ", faulty ones first" : "";
  show("shown", `${listed.games.length} of ${games.length} shown${order}.`);
  return listed.games;
}

// The list is one stop for the Tab key, and the arrow keys move within it.
export function markCurrent(game) {
  const link = byId(`link-${game?.number}`);
  byId("list").querySelector("[aria-current]")?.removeAttribute("aria-current");
  byId("list").querySelector("a[tabindex='0']")?.setAttribute("tabindex", -1);
  link?.setAttribute("aria-current", "true");
  (link ?? byId("list").querySelector("a"))?.setAttribute("tabindex", 0);
}

export function listenToList(onFilter) {
  const choices = {
    player: games.flatMap(playersOf),
    show: games.flatMap((game) => traitsOf(game, "")),
  };
  for (const [id, values] of Object.entries(choices)) {
    for (const value of [...new Set(values)].sort())
      byId(id).append(html("option", { value }, value));
    byId(id).addEventListener("change", () => {
      history.replaceState(
        null,
        "",
        addressOf({ player: byId("player").value, show: byId("show").value }),
      );
      onFilter();
    });
  }
  byId("list").addEventListener("keydown", (event) => {
    const item = event.target.closest("li");
    const next = { ArrowDown: item?.nextElementSibling, ArrowUp: item?.previousElementSibling }[
      event.key
    ];
    if (!next) return;
    event.preventDefault();
    event.target.tabIndex = -1;
    next.firstChild.tabIndex = 0;
    next.firstChild.focus();
  });
}
