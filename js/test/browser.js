import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** Serves a folder as a plain host would, until the test ends. */
export async function serve(t, folder) {
  const server = createServer(async ({ url }, response) => {
    const body = await readFile(folder + url).catch(() => null);
    response.writeHead(body ? 200 : 404, {
      "content-type": TYPES[extname(url)] ?? "application/octet-stream",
    });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** A page that must meet no error, and the addresses that it asks for. */
export async function open(t, options) {
  const executablePath = execSync("command -v chromium || command -v google-chrome", {
    encoding: "utf8",
  }).trim();
  const browser = await chromium.launch({ executablePath });
  const [page, errors, requests] = [await browser.newPage(options), [], []];
  page.on("pageerror", (error) => errors.push(error));
  page.context().on("request", (request) => requests.push(request.url()));
  t.after(async () => {
    await browser.close();
    assert.deepEqual(errors, []);
  });
  return { page, requests };
}
