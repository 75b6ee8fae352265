// Where a game keeps its chips and its round. casino/storage/browser.py makes the text.

const SITE = new URL("../../../", import.meta.url).pathname;
const PREFIX = `blackjack-table:${SITE}:`;

/** @typedef {import("./types.js").Entries} Entries */

function keys() {
  return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
}

/**
 * A browser can refuse any use of its storage.
 * @template T
 * @param {() => T} use
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @returns {Entries} */
function storedEntries() {
  return Object.fromEntries(
    keys().map((key) => [key.slice(PREFIX.length), localStorage.getItem(key) ?? ""]),
  );
}

/** @param {Entries} entries */
function store(entries) {
  for (const [name, entry] of Object.entries(entries)) localStorage.setItem(PREFIX + name, entry);
  return true;
}

/** The saved bankroll, which every tab reads and writes. */
export class Bankroll {
  /** What the game plays on, once the browser has refused its storage. @type {Entries | null} */
  #unsaved = null;

  get refused() {
    return this.#unsaved !== null;
  }

  /** @returns {Entries} */
  read() {
    const entries = this.#unsaved ?? attempt(storedEntries);
    if (!entries) this.#unsaved = {};
    return entries ?? {};
  }

  /**
   * Store some entries, unless another tab has changed those that they were worked out from.
   * @param {Entries} before
   * @param {Entries} entries
   * @returns {boolean} Whether the entries stand.
   */
  replace(before, entries) {
    const now = this.read();
    const names = Object.keys({ ...before, ...now });
    if (names.some((name) => before[name] !== now[name])) return false;
    if (this.refused || !attempt(() => store(entries))) this.#unsaved = { ...now, ...entries };
    return true;
  }
}

export function forgetBankroll() {
  for (const key of keys()) localStorage.removeItem(key);
}

/** @param {() => void} listener Called when another tab may have changed the bankroll. */
export function onBankrollChange(listener) {
  addEventListener("storage", ({ key }) => (key ?? PREFIX).startsWith(PREFIX) && listener());
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
}

/** A practice round belongs to one tab and one address. No address, no key. */
function practiceKey() {
  const query = new URLSearchParams(location.search);
  const values = ["cards", "seed", "money"].map((name) => query.get(name));
  const isArranged = values.some((value) => value !== null);
  return isArranged ? `blackjack-practice:${SITE}:${JSON.stringify(values)}` : "";
}

export function practiceRound() {
  return attempt(() => sessionStorage.getItem(practiceKey())) ?? null;
}

/** @param {string} round An empty one is forgotten. */
export function keepPracticeRound(round) {
  const key = practiceKey();
  attempt(() => (round ? sessionStorage.setItem(key, round) : sessionStorage.removeItem(key)));
}

/** Whether Start, with none of the student's own code, would go back to a round. */
export function hasRoundWaiting() {
  if (practiceKey()) return practiceRound() !== null;
  const entries = Object.values(new Bankroll().read());
  return entries.some((entry) => attempt(() => "round" in JSON.parse(entry)));
}
