// The practice questions that the reader has missed, and has not yet got right.

/** @typedef {Record<string, number[]>} Owed The variants that were missed, by generator's id. */

const VERSION = 1;
const KEY = `course:${new URL("../../../", import.meta.url).pathname}:practice`;

/** What could not be stored. It lasts as long as the page. @type {Owed | null} */
let unsaved = null;

/** A damaged value is forgotten. @returns {Owed} */
export function owed() {
  if (unsaved) return unsaved;
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? "");
    const whole = Object.values(stored.owed).every(Array.isArray);
    if (stored.version === VERSION && whole) return { ...stored.owed };
  } catch {
    // Nothing is stored yet, or it cannot be read.
  }
  return {};
}

/** @param {string} id @param {number} variant @param {boolean} isRight */
export function record(id, variant, isRight) {
  const { [id]: seen = [], ...others } = owed();
  const now = isRight ? others : { ...others, [id]: [...seen, variant] };
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, owed: now }));
    unsaved = null;
  } catch {
    unsaved = now;
  }
}
