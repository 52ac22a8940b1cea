// The part of the address after `#`: the filters, and a game with its move or a player's section.

const KEYS = ["player", "show", "about", "game", "hand", "move"];

// A link that is pasted into a sentence takes the punctuation after it along.
export function readAddress() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1).replace(/[.,;:!?)]+$/, "")));
}

export function addressOf(parts) {
  const pairs = KEYS.filter((key) => (parts[key] ?? "") !== "").map((key) => [key, parts[key]]);
  return `#${new URLSearchParams(pairs).toString().replaceAll(".", "%2E")}`;
}

// The same, with the filters that are set now.
export function filteredAddress(parts) {
  const { player, show } = readAddress();
  return addressOf({ player, show, ...parts });
}
