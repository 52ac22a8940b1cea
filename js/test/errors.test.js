import assert from "node:assert/strict";
import { test } from "node:test";
import { connect, dominoes, LinecallError, ready } from "linecall";

test("a class says what to do before the WebAssembly is loaded", () => {
  assert.throws(() => new connect.Game(), { code: "not_ready" });
});

test("bad input throws an error with its code, and the module goes on working", async () => {
  await ready();
  const cyclic = { moves: [] };
  cyclic.self = cyclic;
  const nested = JSON.parse(`${"[".repeat(100)}${"]".repeat(100)}`);
  const hands = [["6-6"], ["6-5"]];
  for (const [code, call] of [
    ["bad_move", () => connect.audit("44?")],
    ["bad_move", () => connect.audit({ moves: [3, Number.NaN] })],
    ["bad_move", () => connect.audit({ moves: [3, 2.5] })],
    ["missing_field", () => connect.audit({})],
    ["missing_field", () => connect.audit(undefined)],
    ["bad_json", () => connect.audit(cyclic)],
    ["limit", () => connect.judge(nested)],
    ["limit", () => connect.audit({ moves: [0], rows: 5000 })],
    [
      "floating",
      () =>
        connect.judge([
          [1, 0],
          [0, 2],
          [2, 0],
          [0, 0],
        ]),
    ],
    ["bad_field", () => connect.solve("44", { second: 1 })],
    ["bad_field", () => connect.solve("44", { seconds: Number.NaN })],
    ["bad_field", () => connect.solve("44", { memory: 2 ** 40 })],
    ["bad_field", () => connect.solve("44", { threads: 2 })],
    ["bad_field", () => connect.solve("44", "all")],
    ["bad_tile", () => dominoes.judge("6-6 six")],
    ["no_such_column", () => new connect.Game({ moves: [-1] })],
    ["column_full", () => new connect.Game({ rows: 1, moves: [0, 0] })],
    ["bad_move", () => new connect.Game().play("left")],
    ["bad_field", () => new connect.Game({ moves: "4453" })],
    ["bad_field", () => new connect.Game({ board: [] })],
    ["bad_field", () => new dominoes.Round({})],
    ["bad_deal", () => new dominoes.Round({ hands: [["6-6"], ["6-6"]], hand_size: 1 })],
    [
      "not_in_hand",
      () => new dominoes.Round({ hands, hand_size: 1 }).apply({ player: 0, tile: "1-1" }),
    ],
    ["missing_field", () => new dominoes.Match({ players: 2 })],
    ["bad_deal", () => new dominoes.Match({ players: 9, target: 50 })],
    ["bad_field", () => new dominoes.Match({ players: 2, target: 50 }).view(2)],
  ]) {
    const error = await (async () => call())().then(
      () => "no error",
      (error) => error,
    );
    assert.ok(error instanceof LinecallError, `${call}: ${error}`);
    assert.equal(error.code, code, `${call}: ${error}`);
  }
  assert.equal((await connect.audit("1212121")).winner, 1);
});

test("a hint is written as JavaScript's options are, and mends the call", async () => {
  const record = { history: [3, 3, 4, 4, 5, 5, 6] };
  await assert.rejects(connect.audit(record), /with `{ map: { moves: "history" } }`/);
  assert.equal((await connect.audit(record, { map: { moves: "history" } })).winner, 1);
});

test("typed arrays and big integers are read as numbers", async () => {
  assert.equal(
    (await connect.judge([Uint8Array.of(0, 0), Int8Array.of(2, 2)], { x: 2n })).outcome,
    "second",
  );
});
