// Where a game keeps its chips and its round. casino/storage/browser.py makes the text.

const SITE = new URL("../../../", import.meta.url).pathname;
const PREFIX = `blackjack-table:${SITE}:`;
/** In this tab's own storage: the entry that it last wrote. */
const LATEST = `blackjack-latest:${SITE}`;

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

/** The entries of the saved bankroll. A game reads them all, and writes only its own. */
export class Bankroll {
  #key = PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
  /** What this game's entry should hold. @type {string | null} */
  #written = null;
  /** The keys and entries that the game began with. @type {string[][]} */
  #found = [];

  /** Whether the browser has refused the latest write. */
  refused = false;

  /** Read every entry. This tab's comes first, so that a reload resumes its round and no other. */
  open() {
    const latest = attempt(() => sessionStorage.getItem(LATEST));
    this.#found = this.#read().sort(([a], [b]) => Number(b === latest) - Number(a === latest));
    return this.#found.map(([, entry]) => entry);
  }

  /** Make one of those entries this game's own. @param {number} index */
  take(index) {
    [this.#key, this.#written] = this.#found[index];
  }

  others() {
    return this.#read().flatMap(([key, entry]) => (key === this.#key ? [] : [entry]));
  }

  /** Whether another tab has written or deleted this game's entry. */
  isTakenOver() {
    return (attempt(() => localStorage.getItem(this.#key)) ?? null) !== this.#written;
  }

  /** @param {string} entry */
  save(entry) {
    if (entry === this.#written) return;
    attempt(() => {
      localStorage.setItem(this.#key, entry);
      this.#written = entry;
      sessionStorage.setItem(LATEST, this.#key);
    });
    this.refused = this.#written !== entry;
  }

  #read() {
    const found = attempt(() => keys().map((key) => [key, localStorage.getItem(key) ?? ""]));
    this.refused ||= !found;
    return found ?? [];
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
  return new Bankroll().open().some((entry) => attempt(() => "round" in JSON.parse(entry)));
}
