// Makes elements. Text goes in as text nodes, so no name can become markup.

export function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat(Number.POSITIVE_INFINITY)) {
    if (child !== null) node.append(child);
  }
  return node;
}

export function html(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function byId(id) {
  return document.getElementById(id);
}

export function show(id, ...children) {
  byId(id).replaceChildren();
  filled(byId(id), {}, children);
}

export function paragraphs(sentences) {
  return sentences.map((sentence) => html("p", {}, sentence));
}

export function row(heading, cells, attributes = {}) {
  const data = cells.map((cell) => html("td", {}, cell));
  return html("tr", attributes, html("th", { scope: "row" }, heading), data);
}

export function head(headings) {
  const cells = headings.map((heading) => html("th", { scope: "col" }, heading));
  return html("thead", {}, html("tr", {}, cells));
}
