import assert from "node:assert/strict";
import { test } from "node:test";
import { connect, dominoes } from "linecall";
import { lots } from "./records.js";

test("games that are played in turns keep their own positions", () => {
  const [one, two] = [new connect.Game({ rows: 2, columns: 3, x: 2 }), new connect.Game()];
  assert.deepEqual(
    [one.play(0), two.play(6), one.play(2), two.play(6)],
    [
      [1, 0],
      [5, 6],
      [1, 2],
      [4, 6],
    ],
  );
  assert.throws(() => one.play(3), { code: "no_such_column" });
  assert.deepEqual([two.undo(), one.play(1), two.moves], [6, [1, 1], [6]]);
  assert.deepEqual(
    [one.board, one.winner, one.toMove, one.legalColumns()],
    [
      [
        [0, 0, 0],
        [1, 1, 2],
      ],
      1,
      null,
      [],
    ],
  );
  assert.deepEqual(new connect.Game(one).board, one.board);
  assert.deepEqual([two.undo(), two.undo(), two.toMove], [6, null, 1]);
});

test("games that are dropped leave nothing behind, even within one loop", () => {
  const before = process.memoryUsage().external;
  for (let count = 0; count < 2000; count++) new connect.Game({ rows: 200, columns: 200 }).play(0);
  // Their boards alone would take 80 MB.
  assert.ok(process.memoryUsage().external - before < 8e6);
});

test("a hand of All Fives counts its ends, scores, and can be taken back", async () => {
  const hands = [
    ["5-5", "0-3"],
    ["5-0", "1-2"],
  ];
  const round = new dominoes.Round({ rules: "all-fives", hand_size: 2, hands });
  assert.equal(round.apply({ player: 0, tile: "5-5" }).score, 10);
  assert.equal(round.apply({ player: 1, tile: [0, 5] }).score, 10);
  assert.deepEqual(
    [round.layout.count, round.scored, round.turn, round.result],
    [10, [10, 10], 0, null],
  );
  const copy = new dominoes.Round(round);
  round.apply(round.legalMoves()[0]);
  assert.deepEqual(
    [round.result.ending, round.result.winner, round.held],
    ["out", 0, [[], [[1, 2]]]],
  );
  assert.deepEqual((await dominoes.audit(round)).awards, round.awards);
  assert.deepEqual(round.undo().tile, [0, 3]);
  assert.deepEqual([round.toJSON(), round.boneyard.length], [copy.toJSON(), 24]);
});

test("a match follows from its seed, hides the other hand, and passes its audit", async () => {
  const start = { players: ["Ann", "Bo"], rules: "draw", target: 50, seed: 2n ** 64n - 1n };
  const [match, twin, below] = [new dominoes.Match(start), new dominoes.Match(start), lots(4)];
  assert.deepEqual(match.view(1 - match.turn).legal_moves, []);
  while (match.turn !== null) {
    const move = match.legalMoves()[below(match.legalMoves().length)];
    assert.deepEqual(twin.apply(move), match.apply(move));
  }
  const { faults, winner, totals, players } = await dominoes.audit(twin);
  assert.deepEqual(
    [faults, winner, totals, players],
    [[], match.winner, match.totals, start.players],
  );
  assert.ok(totals[winner] >= 50);
});

test("a move of the solver's can be played as it is, and so can one by a player's name", async () => {
  const match = new dominoes.Match({
    rules: "five-up",
    players: ["A", "B", "C", "D"],
    target: 100,
    seed: 3,
  });
  while (match.turn !== null) {
    const { legal } = await dominoes.solve(match, { budget: 0 }).catch((error) => error);
    match.apply(match.turn % 2 ? legal.at(-1) : { ...legal.at(-1), player: "ABCD"[match.turn] });
  }
  assert.equal((await dominoes.audit(match)).ending, "won");
});

test("a name and a word are known however their accents are written", async () => {
  const game = { moves: [0, 1, 0, 1, 0, 1, 0], players: ["Jos\u00e9", "Bo"], winner: "Jose\u0301" };
  assert.deepEqual((await connect.audit(game)).faults, []);
  const moves = [
    { player: 0, tile: "6-6" },
    { player: 1, tile: "6-1", on: "de\u0301recha" },
  ];
  assert.deepEqual((await dominoes.audit({ moves })).faults, []);
});
