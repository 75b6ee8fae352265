// The lines that a terminal would print, with each file and line made a link.
import { element } from "./dom.js";

const PLACE = /(stages\/\w+\/[\w/]+\.py(?::\d+)?)/;
// A title and its points, which a terminal lines up with spaces and a narrow page cannot.
const SCORE =
  /^((?:Stage \d+|Lab): .*?| {2}[✓✗·-] \d+ .*?) {2,}((?:[\d.]+ \/ \d+|to do|borrowed).*)$/;

/**
 * @param {HTMLElement} parent
 * @param {import("./checker.js").Line[]} lines
 * @param {(path: string, line: number) => void} open
 */
export function showLines(parent, lines, open) {
  /** @param {string} text */
  const linked = (text) =>
    text.split(PLACE).map((piece, index) => {
      if (index % 2 === 0) return piece;
      const [path, line = "1"] = piece.split(":");
      return element("button", piece, { className: "wb-place", onclick: () => open(path, +line) });
    });

  const rows = lines.map(([text, style]) => {
    const row = element("div", "", { className: style && `wb-${style}` });
    const [, title, rest] = text.match(SCORE) ?? [];
    if (title) {
      const [points, ...where] = rest.split(/ {2,}/);
      const after = element("small", "");
      after.append(...linked(where.join(" ")));
      row.classList.add("wb-score");
      row.append(element("span", `${title} `), element("span", points), after);
    } else {
      row.style.paddingLeft = `${Math.max(text.search(/\S/), 0)}ch`;
      row.append(...linked(text.trimStart()));
    }
    return row;
  });
  parent.replaceChildren(...rows);
}
