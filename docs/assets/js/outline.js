// A diagram for `mkdocs serve`, which has no Mermaid: the classes as boxes, and the arrows in words.

const ARROW = /^\s*(\S+) (\S*(?:--|\.\.)\S*) (\S+?)(?: ?: (.*))?$/gm;
const STYLE = `
  section { display: flex; flex-wrap: wrap; gap: 0.8em; align-items: start; }
  pre { margin: 0; padding: 0.5em 0.8em; font-size: 0.8em; text-align: left; white-space: pre-wrap;
        border: 1px solid var(--md-accent-fg-color); background: var(--md-code-bg-color); }
  pre::first-line { font-weight: bold; }
  ul, small { display: block; text-align: left; }`;

/** @param {string} tag @param {...(Node | string)} children */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @param {string} from @param {string} arrow @param {string} to @param {string} [label] */
function sentence(from, arrow, to, label) {
  const aside = label ? ` (${label})` : "";
  if (arrow === "..>") return `${from} ${label ?? "uses"} ${to}`;
  if (arrow === "<|..") return `${to} fits ${from}`;
  if (arrow === "<|--") return `${to} inherits from ${from}${aside}`;
  if (arrow === "--|>") return `${from} inherits from ${to}${aside}`;
  return `${from.replace("[*]", "Start")} ${arrow.replace("-->", "→")} ${to}${aside}`;
}

/** @param {string} source Mermaid. @returns {string} HTML. */
export function outline(source) {
  const boxes = [...source.matchAll(/^\s*class (\w+)(?: \{\n([^}]*)\})?/gm)].map(([, name, body]) =>
    element("pre", `${name}\n${(body ?? "").replace(/^ +/gm, "")}`.trim()),
  );
  const arrows = [...source.matchAll(ARROW)].map(([, from, arrow, to, label]) =>
    element("li", sentence(from, arrow, to, label)),
  );
  // What this cannot read is shown as it was written.
  if (!boxes.length && !arrows.length) boxes.push(element("pre", source));
  return element(
    "div",
    element("style", STYLE),
    element("section", ...boxes),
    element("ul", ...arrows),
    element("small", element("code", "course site"), " draws the arrows."),
  ).outerHTML;
}
