// Seeded records of both games, some of them spoilt.

import { connect, dominoes, ready } from "linecall";

await ready();

/** Draws whole numbers below a bound, by a linear congruential generator. */
export function lots(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

const SIZES = [
  [6, 7, 4],
  [6, 7, 4],
  [4, 5, 3],
  [5, 5, 4],
  [4, 6, 5],
  [2, 9, 3],
];

export function games(count) {
  const below = lots(1);
  return Array.from({ length: count }, (_, id) => {
    const [rows, columns, x] = SIZES[below(SIZES.length)];
    const game = new connect.Game({ rows, columns, x, first: 1 + below(2) });
    for (let left = 14 + below(20); left > 0 && game.toMove; left--) {
      game.play(game.legalColumns()[below(game.legalColumns().length)]);
    }
    const record = { ...game.toJSON(), id, players: ["Zoë", "<b>"], winner: game.winner };
    const spoilt = [{ winner: below(3) }, { moves: [...game.moves, 0] }, { moves: [1, "x?"] }];
    return { ...record, ...spoilt[below(12)] };
  });
}

const RULES = [
  ["block", 2],
  ["draw", 2],
  ["partnership", 4],
  ["dominican", 4],
  ["all-fives", 2],
  ["five-up", 4],
];

/** Matches that stop after some moves. */
export function matches(count, mostMoves) {
  const below = lots(2);
  return Array.from({ length: count }, (_, seed) => {
    const [rules, players] = RULES[seed % RULES.length];
    const match = new dominoes.Match({ rules, players, seed, target: 60 });
    for (let left = 6 + below(mostMoves); left > 0 && match.turn !== null; left--) {
      match.apply(match.legalMoves()[below(match.legalMoves().length)]);
    }
    const record = match.toJSON();
    if (below(6) === 0) record.rounds[0].moves.splice(2, 1);
    return record;
  });
}

export function trains(count) {
  const below = lots(3);
  const train = () =>
    Array.from({ length: 1 + below(6) }, () => [below(4), below(11) ? below(4) : 30]);
  return Array.from({ length: count }, () => ({ tiles: train() }));
}
