// The Review and Diagram tabs, which are about a stage's design and not its tests.
import { element, offer, part } from "./dom.js";
import { showLines } from "./report.js";

/** @typedef {import("./checker.js").Line} Line */
/** @typedef {(path: string, line: number) => void} Open */

/** @param {{lines: Line[]}} review @param {Open} open */
export function showReview({ lines }, open) {
  showLines(part("comments"), lines, open);
  part("review").scrollTop = 0;
}

/** @param {{lines: Line[], html?: string | null}} diagram @param {Open} open */
export function showDiagram({ lines, html }, open) {
  showLines(part("remarks"), lines, open);
  part("picture").replaceChildren();
  part("keep").hidden = !html;
  if (!html) return;
  const frame = element("iframe", "", { title: "Your class diagram" });
  // The page needs no script, so the frame allows none.
  frame.setAttribute("sandbox", "");
  frame.srcdoc = html;
  part("picture").append(frame);
  part("save-diagram").onclick = () => offer("diagram.html", html);
}
