import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { test } from "node:test";

const PROGRAM = `
import { connect, dominoes, Searcher } from "linecall";
interface Own { moves: number[]; players: string[]; first: number; venue: string }
declare const own: Own, round: dominoes.Round, match: dominoes.Match;
connect.audit(own);
connect.audit({ moves: [3], venue: "home" });
connect.judge([[0, 1], [2, 1]]);
new Searcher().connect.solve(new connect.Game(new connect.Game()), { seconds: 1 });
for (const record of [round, round.toJSON(), match, match.toJSON()]) dominoes.audit(record);
match.apply((await dominoes.solve(match)).legal[0]);
// @ts-expect-error
connect.solve("44", { second: 1 });
// @ts-expect-error
connect.audit({ moves: true });
`;

test("the types take what users write, and refuse a slip", () => {
  writeFileSync("own.ts", PROGRAM);
  const { status, stdout } = spawnSync(
    "tsc",
    ["--noEmit", "--strict", "--module", "nodenext", "own.ts"],
    { encoding: "utf8" },
  );
  assert.equal(status, 0, stdout);
});
