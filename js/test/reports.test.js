// The package's reports are the command's, and have the types that it declares.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { connect, dominoes } from "linecall";
import { games, matches, trains } from "./records.js";

function command(call, input) {
  const program = `${process.env.LINECALL_CHECKOUT}/target/debug/linecall`;
  return spawnSync(program, call.split(" "), { input, encoding: "utf8", maxBuffer: 2 ** 28 })
    .stdout;
}

const CALLS = [
  ["connect judge", "Verdict", {}, games(200)],
  ["connect audit", "Audit", {}, games(200)],
  ["connect solve", "Solution", { all: true }, games(80)],
  ["connect solve", "Solution", { weak: true }, games(80)],
  ["connect review", "Review", {}, games(20)],
  ["dominoes judge", "Verdict", {}, trains(200)],
  ["dominoes audit", "Audit", {}, matches(60, 200)],
  ["dominoes solve", "Solution", { all: true }, matches(40, 12)],
  ["dominoes deduce", "Deduction", { seat: 1 }, matches(40, 12)],
  ["dominoes review", "Review", { samples: 4, seed: 7 }, matches(12, 12)],
];

for (const [name, type, options, records] of CALLS) {
  test(`${name} with ${JSON.stringify(options)}`, async () => {
    const [game, verb] = name.split(" ");
    const flags = Object.entries(options).map(([key, value]) =>
      value === true ? ` --${key}` : ` --${key}=${value}`,
    );
    const lines = command(
      `${name} --from jsonl --to jsonl${flags.join("")}`,
      records.map((it) => JSON.stringify(it)).join("\n"),
    );
    const expected = lines
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    assert.equal(expected.length, records.length);

    const reports = [];
    for (const [index, { source, record, source_line, error, ...fields }] of expected.entries()) {
      const report = { connect, dominoes }[game][verb](records[index], options);
      if (error) {
        await assert.rejects(report, { name: "LinecallError", code: error.code });
      } else {
        assert.deepEqual(await report, fields, JSON.stringify(records[index]));
        reports.push(fields);
      }
    }
    assert.ok(2 * reports.length >= records.length, `only ${reports.length} were read`);

    const file = `${game}-${verb}.ts`;
    writeFileSync(
      file,
      `import type { ${game} } from "linecall";\nexport const all: ${game}.${type}[] = ${JSON.stringify(reports)};`,
    );
    const checked = spawnSync("tsc", ["--noEmit", "--strict", "--module", "nodenext", file], {
      encoding: "utf8",
    });
    assert.equal(checked.status, 0, checked.stdout?.slice(0, 1000));
  });
}

test("a string is read as the command reads its argument, and drawn alike", async () => {
  for (const [verb, call, text] of [
    [connect.judge, "connect judge --board", "++1/+12/122"],
    [connect.audit, "connect audit --moves", "12121212"],
    [connect.solve, "connect solve --moves", "4455"],
    [dominoes.judge, "dominoes judge --tiles", "6-6,6-4,1-2"],
  ]) {
    const { svg } = await verb(text, { svg: true });
    assert.equal(svg, command(`${call} ${text} --to svg`));
  }
});
