// The hints given so far. They are kept in the browser, as Python forgets when it restarts.
import { python } from "./checker.js";

/** @typedef {{task: number, lines: import("./checker.js").Line[]}} Shown */
/** @typedef {{seen: Record<string, number>, shown: Record<string, Shown | undefined>}} Hints */

const VERSION = 1;
const KEY = `course:${new URL("../../../", import.meta.url).pathname}:hints`;

/** What could not be stored. It lasts as long as the page. @type {Hints | null} */
let unsaved = null;

/** A damaged value is forgotten: asking again brings each hint back. @returns {Hints} */
function load() {
  if (unsaved) return unsaved;
  try {
    const { version, seen, shown } = JSON.parse(localStorage.getItem(KEY) ?? "");
    const whole = Object.values(shown).every(({ lines }) =>
      lines.every((/** @type {unknown[]} */ [text]) => typeof text === "string"),
    );
    if (version === VERSION && whole) return { seen: { ...seen }, shown: { ...shown } };
  } catch {
    // Nothing is stored yet, or it cannot be read.
  }
  return { seen: {}, shown: {} };
}

/** @param {Hints} hints */
function save(hints) {
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...hints }));
    unsaved = null;
  } catch {
    unsaved = hints;
  }
}

/** @param {string} stage */
export function shownHint(stage) {
  return load().shown[stage];
}

/** @param {string} stage */
export function hideHint(stage) {
  const { seen, shown } = load();
  save({ seen, shown: { ...shown, [stage]: undefined } });
}

/** @param {string} stage @param {number} task */
export async function nextHint(stage, task) {
  const { lines, seen } = await python("hint", stage, task, load().seen);
  save({ seen, shown: { ...load().shown, [stage]: { task, lines } } });
}
