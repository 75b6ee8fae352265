// What the student's own code prints. It stays when the game stops, beside the error.

import { part } from "./dom.js";

const MOST_LINES = 200;

/** @param {string} line */
export function showPrinted(line) {
  const lines = part("printed");
  if (lines.childNodes.length === MOST_LINES) lines.firstChild?.remove();
  lines.append(`${line}\n`);
  part("printing").hidden = false;
  requestAnimationFrame(() => (lines.scrollTop = lines.scrollHeight));
}

export function clearPrinted() {
  part("printed").replaceChildren();
  part("printing").hidden = true;
}
