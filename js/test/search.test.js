import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { connect, Searcher } from "linecall";
import { matches } from "./records.js";

// John Tromp's scores for the columns of the empty 7×6 board.
const OPENING = [-2, -1, 0, 1, 0, -1, -2];
const ENDLESS = [{ rows: 8, columns: 10, moves: [] }, { budget: 1e15 }];

test("the book is fetched once, when a search first needs it, and again after a failure", async (t) => {
  const [bytes, asked] = [readFileSync("node_modules/linecall/dist/7x6.book"), []];
  const server = createServer(({ url }, response) => {
    response.statusCode = asked.push(url) === 1 ? 503 : 200;
    response.end(asked.length === 2 ? bytes.subarray(0, 1000) : bytes);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => server.close().closeAllConnections());
  const book = `http://127.0.0.1:${server.address().port}/book`;

  // The position and its score are the first of Pascal Pons' easy middle games.
  assert.equal((await connect.solve("5554224333234511764415115", { book })).score, 4);
  await connect.solve("", { book, rows: 4, columns: 4 });
  assert.equal((await connect.solve("", { book: false, budget: 1000 })).result, "undecided");
  assert.deepEqual(asked, []);

  await assert.rejects(connect.solve("", { book }), { code: "io" });
  await assert.rejects(connect.solve("", { book: new URL(book) }), { code: "corrupt" });
  assert.deepEqual((await connect.solve("", { book, all: true })).scores, OPENING);
  assert.equal((await connect.solve("4", { book, budget: 0 })).score, -1);
  assert.equal((await connect.solve("4", { book: false, budget: 0 })).score, null);
  assert.deepEqual(asked, ["/book", "/book", "/book"]);
});

test("a search that is out of time still suggests a move", async () => {
  const { result, suggestion, legal } = await connect.solve(ENDLESS[0], { seconds: 0.05 });
  assert.deepEqual([result, legal.includes(suggestion)], ["undecided", true]);
});

test("a searcher answers in order, can be cancelled, and then goes on", async () => {
  const searcher = new Searcher();
  const [opening, bad, deduced] = await Promise.allSettled([
    searcher.connect.solve("", { all: true }),
    searcher.connect.review("44?"),
    searcher.dominoes.deduce(matches(1, 1)[0]),
  ]);
  assert.deepEqual(
    [opening.value.scores, bad.reason.code, deduced.value.seat],
    [OPENING, "bad_move", null],
  );

  const endless = [searcher.connect.solve(...ENDLESS), searcher.connect.solve(...ENDLESS)];
  setTimeout(() => searcher.cancel(), 100);
  await Promise.all(endless.map((call) => assert.rejects(call, { code: "cancelled" })));
  // It is not closed, since an idle worker must not keep Node from ending.
  assert.equal((await searcher.connect.solve("4")).score, -1);
});
