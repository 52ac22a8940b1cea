// What stands under a hand of dominoes: the review of its move, and the score sheet of its match.

import { head, html, row } from "./dom.js";
import { totalsAt } from "./hand.js";
import { inlineTile } from "./tile.js";

export function handCaption(hand, step) {
  const isRefused = hand.refused !== null && step === hand.remarks.length - 1;
  const kind = hand.choices[step]?.kind;
  return [
    isRefused ? inlineTile(hand.refused, "refused") : null,
    hand.remarks[step],
    kind ? html("strong", {}, ` This move ${kind}.`) : null,
  ];
}

function drawView([heading, sentence, better]) {
  const tile = better && inlineTile(better, "");
  return html("p", { class: "view" }, html("strong", {}, `${heading}: `), `${sentence} `, tile);
}

function drawSheet(hands, sides, current, linkTo) {
  const line = (hand, index) => {
    const link = html("a", { href: linkTo(index, 0) }, `Hand ${index + 1}`);
    const fault = hand.faults.map((code) => html("span", { class: "fault" }, ` ✗ ${code}`));
    return html(
      "tbody",
      hand === current ? { "aria-current": "true" } : {},
      row(link, totalsAt(hand, hand.remarks.length)),
      html("tr", {}, html("td", { colspan: sides.length + 1 }, hand.result, fault)),
    );
  };
  const table = html("table", { class: "sheet" }, head(["Total after", ...sides]), hands.map(line));
  return html("div", { class: "scroll" }, table);
}

export function handNotes({ hands, seats, is_match: isMatch }, sides, hand, step, linkTo) {
  const moments = Object.entries(hand.choices)
    .filter(([, { kind }]) => kind !== null)
    .map(([at, { seat, kind }]) =>
      html("a", { href: linkTo(hands.indexOf(hand), at) }, `Move ${at} by ${seats[seat]} ${kind}`),
    );
  const doubt =
    "The record does not say which end a dotted tile went on. This is one layout that fits its moves.";
  return [
    hand.layout.some(({ unsure, from }) => unsure && from <= step)
      ? html("p", { class: "fault" }, doubt)
      : null,
    hand.choices[step]?.views.map(drawView) ?? null,
    html("p", { class: "moments" }, moments),
    hand.layout.length > 0
      ? html("p", { class: "quiet" }, "The ends that count are shaded.")
      : null,
    isMatch ? drawSheet(hands, sides, hand, linkTo) : null,
  ];
}
