// The Explain tab: the story of the first failing test, and the page that steps through it.
import { element, part } from "./dom.js";
import { showLines } from "./report.js";

/** @typedef {{lines: [text: string, style: string][], html?: string | null}} Explanation */

function sendTheme() {
  const theme = document.body.dataset.mdColorScheme === "slate" ? "dark" : "light";
  part("stepper").querySelector("iframe")?.contentWindow?.postMessage(theme, "*");
}

new MutationObserver(sendTheme).observe(document.body, {
  attributeFilter: ["data-md-color-scheme"],
});

/** @param {Explanation} explanation @param {(path: string, line: number) => void} open */
export function showExplanation({ lines, html }, open) {
  showLines(part("story"), lines, open);
  part("stepper").replaceChildren();
  part("explanation").scrollTop = 0;
  if (!html) return;
  const frame = element("iframe", "", { title: "Your objects, step by step" });
  // With no origin of its own, it cannot reach this page or the work that is stored here.
  frame.setAttribute("sandbox", "allow-scripts");
  // The stepper scrolls to its first line as it loads, so the frame must have its size by then.
  frame.srcdoc = "<!doctype html>";
  frame.addEventListener("load", () => frame.setAttribute("srcdoc", html), { once: true });
  frame.addEventListener("load", sendTheme);
  part("stepper").append(frame);
  part("explanation").scrollIntoView({ block: "nearest" });
}
