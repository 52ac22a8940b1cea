// The example page, as it comes in the package.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open, serve } from "./browser.js";

const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true };

async function example(t, address, options) {
  const [host, opened] = [await serve(t, "node_modules/linecall"), await open(t, options)];
  await opened.page.goto(`${host}/example/index.html${address}`);
  return { host, ...opened };
}

const says = (page, text) => page.locator("#verdict", { hasText: text }).waitFor();
const scores = (page) => page.locator("#board b").allTextContents();

test("a game is played on a phone, taken back, and kept in the address", async (t) => {
  const { page, requests, host } = await example(t, "", PHONE);
  await says(page, "Player 1 wins");
  assert.deepEqual(await scores(page), ["-2", "-1", "0", "+1", "0", "-1", "-2"]);
  for (const column of [3, 3, 4, 4, 5, 5, 6]) await page.locator("#board button").nth(column).tap();
  await says(page, "over");
  assert.equal(await page.locator("#board .player1.line").count(), 4);
  await page.locator("#undo").tap();
  await says(page, "Player 1 wins");
  assert.equal(new URL(page.url()).hash, "#rows=6&columns=7&x=4&moves=3,3,4,4,5,5");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  assert.deepEqual(requests.filter((url) => !url.endsWith(".js")).sort(), [
    `${host}/dist/7x6.book`,
    `${host}/dist/linecall.wasm`,
    `${host}/example/index.html`,
    `${host}/example/style.css`,
  ]);
});

test("a board of another size is played by keyboard, with no book", async (t) => {
  const { page, requests } = await example(t, "#rows=2&columns=3&x=2&moves=0");
  await says(page, "Player 2 is to move. Player 1 wins");
  await page.locator("#size button").focus();
  for (const key of ["Tab", "ArrowRight", "Enter", "ArrowLeft", "Space"])
    await page.keyboard.press(key);
  await says(page, "over");
  assert.deepEqual(await page.locator("#board i").allTextContents(), ["1", "1", "", "2", "", ""]);
  assert.ok(!requests.some((url) => url.endsWith(".book")));
  await page.evaluate(() => location.assign("#moves=9"));
  await says(page, "The address holds no position");
});

test("a match of dominoes is played to its end by keyboard", async (t) => {
  const { page } = await example(t, "#rows=1");
  await page.locator("#held :enabled").first().focus();
  const score = () => page.locator("#score").textContent();
  for (let presses = 0; presses < 2000 && !(await score()).includes("wins the match"); presses++) {
    await page.keyboard.press("Enter");
  }
  const [, ...numbers] = (await score()).match(
    /score is (\d+) to (\d+)\. Player (\d) wins the match/,
  );
  assert.ok(Number(numbers[numbers[2] - 1]) >= 100);
});
