// The lines that a terminal would print, with each file and line made a link.
import { element } from "./dom.js";

const PLACE = /(stages\/\w+\/[\w/]+\.py(?::\d+)?)/;

/**
 * A line with `points` is a title, which the page lines up with them at any width.
 * @param {HTMLElement} parent
 * @param {[text: string, style: string, points?: string, note?: string][]} lines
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

  const rows = lines.map(([text, style, points, note = ""]) => {
    const row = element("div", "", { className: style && `wb-${style}` });
    if (points) {
      const after = element("small", "");
      after.append(...linked(note));
      row.classList.add("wb-score");
      row.append(element("span", `${text} `), element("span", points), after);
    } else {
      row.style.paddingLeft = `${Math.max(text.search(/\S/), 0)}ch`;
      row.append(...linked(text.trimStart()));
    }
    return row;
  });
  parent.replaceChildren(...rows);
}
