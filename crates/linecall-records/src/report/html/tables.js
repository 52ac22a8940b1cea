// The standings and the cross-table. One with nothing in it is left out.

import { addressOf } from "./address.js";
import { byId, html, row, show } from "./dom.js";
import { overview } from "./run.js";

function playerLink(name, text) {
  return html("a", { href: addressOf({ about: name }), class: "name" }, text);
}

function sortableTable({ headings, rows }) {
  const body = html("tbody", {});
  const line = ([[name], ...cells]) =>
    row(
      playerLink(name, name),
      cells.map(([text]) => text),
    );
  const heads = headings.map((heading, column) => {
    const cell = html("th", { scope: "col" }, html("button", { type: "button" }, heading));
    cell.addEventListener("click", () => {
      const was = cell.getAttribute("aria-sort");
      const ascends = was === null ? column === 0 : was === "descending";
      for (const other of heads) other.removeAttribute("aria-sort");
      cell.setAttribute("aria-sort", ascends ? "ascending" : "descending");
      const order = ([text, number], [otherText, other]) =>
        number === null ? text.localeCompare(otherText) : number - other;
      const sorted = [...rows].sort(
        (one, other) => (ascends ? 1 : -1) * order(one[column], other[column]),
      );
      body.replaceChildren(...sorted.map(line));
    });
    return cell;
  });
  body.append(...rows.map(line));
  return [html("thead", {}, html("tr", {}, heads)), body];
}

function crossTable({ crossed, cross_table: table }) {
  const heads = crossed.map((name, index) =>
    html("th", { scope: "col", title: name, "aria-label": name }, `${index + 1}`),
  );
  const line = (cells, index) =>
    row(
      playerLink(crossed[index], `${index + 1}. ${crossed[index]}`),
      cells.map((cell) => cell?.[0] ?? "·"),
    );
  return [
    html("thead", {}, html("tr", {}, html("th", { scope: "col" }, "against"), heads)),
    html("tbody", {}, table.map(line)),
  ];
}

function tableSection(id, heading, parts, legend) {
  const region = { class: "scroll tall", tabindex: 0, role: "region", "aria-label": heading };
  return html(
    "section",
    {},
    html("h2", {}, heading),
    html("div", region, html("table", { id }, parts)),
    html("p", { class: "quiet" }, legend),
  );
}

export function showTables() {
  const sections = overview.standings.map(([id, heading, table]) =>
    tableSection(id, heading, sortableTable(table), table.legend),
  );
  if (overview.crossed.length > 1)
    sections.push(
      tableSection("cross", "Cross-table", crossTable(overview), overview.cross_legend),
    );
  show("tables", sections);

  // These scroll the page and leave its address, which has the filters.
  const link = (section) => {
    const anchor = html("a", { href: "#" }, section.querySelector("h2").textContent);
    anchor.addEventListener("click", (event) => {
      event.preventDefault();
      section.tabIndex = -1;
      section.focus({ preventScroll: true });
      section.scrollIntoView();
    });
    return anchor;
  };
  show("sections", sections.length > 0 ? [...sections, byId("games-section")].map(link) : []);
}
