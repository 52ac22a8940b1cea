// Each example prints what the comments after its calls of `console.log` say.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

for (const page of ["docs/javascript.md", "js/README.md"]) {
  test(page, () => {
    const examples = [
      ...readFileSync(`${process.env.LINECALL_CHECKOUT}/${page}`, "utf8").matchAll(
        /```js\n(.*?)```/gs,
      ),
    ];
    assert.ok(examples.length > 0);
    for (const [, input] of examples) {
      const said = [...input.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(
        ([, line]) => `${line}\n`,
      );
      assert.equal(
        execFileSync("node", ["--input-type=module"], { input, encoding: "utf8" }),
        said.join(""),
      );
    }
  });
}
