// An application under Vite with no settings: on its page, in a `Searcher` and in a worker of its own.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { build, createServer } from "vite";
import { open, serve } from "./browser.js";

const FILES = {
  "index.html": `<script type="module" src="./main.js"></script>`,
  "main.js": `
    import { connect, Searcher } from "linecall";
    const worker = new Worker(new URL("./own.js", import.meta.url), { type: "module" });
    worker.postMessage("4");
    const own = new Promise((resolve) => { worker.onmessage = ({ data }) => resolve(data); });
    Promise.all([connect.solve(""), new Searcher().connect.solve("1"), own]).then(
      (all) => { document.body.textContent = "scores " + all.map((it) => it.score); },
      (error) => { document.body.textContent = "scores " + error; },
    );`,
  "own.js": `
    import { connect } from "linecall";
    onmessage = async ({ data }) => postMessage(await connect.solve(data));`,
};

mkdirSync("app");
for (const [name, text] of Object.entries(FILES)) writeFileSync(`app/${name}`, text);
const settings = { root: "app", logLevel: "warn" };

async function check(t, address) {
  const { page } = await open(t);
  await page.goto(`${address}/index.html`);
  assert.equal(await page.locator("body", { hasText: "scores" }).textContent(), "scores 1,2,-1");
}

test("it works once it is built", async (t) => {
  await build(settings);
  await check(t, await serve(t, "app/dist"));
});

test("it works from the development server", async (t) => {
  const server = await (
    await createServer({ ...settings, server: { host: "127.0.0.1", port: 0 } })
  ).listen();
  t.after(() => server.close());
  await check(t, `http://127.0.0.1:${server.httpServer.address().port}`);
});
