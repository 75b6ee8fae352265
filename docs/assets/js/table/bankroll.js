// Keeps the bankroll's entries in the browser. casino/storage/browser.py makes their text.

const PREFIX = `blackjack-table:${new URL("../../../", import.meta.url).pathname}:`;

function keys() {
  return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
}

/** One game's access to the entries: it reads them all, and writes only its own. */
export class Bankroll {
  #key = PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");

  /** Whether the browser has refused the latest read or write. */
  refused = false;

  entries() {
    try {
      return keys().map((key) => localStorage.getItem(key) ?? "");
    } catch {
      this.refused = true;
      return [];
    }
  }

  /** @param {string} entry */
  save(entry) {
    try {
      localStorage.setItem(this.#key, entry);
      this.refused = false;
    } catch {
      this.refused = true;
    }
  }
}

export function forgetBankroll() {
  for (const key of keys()) localStorage.removeItem(key);
}
