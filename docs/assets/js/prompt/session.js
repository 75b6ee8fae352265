// What has been entered since Python started. The page keeps it, so Python can be ended at any
// time, and is brought back to the same state by running it all again, unseen.
import { Runtime } from "../runtime.js";

/** @typedef {"names" | "program" | "typed" | "earlier"} Kind */
/** @typedef {{kind: Kind, arguments: unknown[], answers: (string | null)[]}} Entry */

// Not the Python that checks: neither can then disturb the other. Stage 6's demo needs pytest.
export const runtime = new Runtime({ pytest: true });

export class Session {
  /** @type {Entry[]} */
  entries = [];
  #seed = Math.floor(Math.random() * 2 ** 48);

  /** @param {string} stage @param {Record<string, string>} files */
  constructor(stage, files) {
    this.stage = stage;
    this.files = files;
  }

  /**
   * Run one entry to its end. One that is stopped is forgotten.
   * @param {Kind} kind
   * @param {unknown[]} given
   * @param {() => Promise<string | null>} ask Gets the answer to an `input()`.
   * @returns {Promise<"failed" | "silent" | "printed">}
   */
  async enter(kind, given, ask) {
    /** @type {Entry} */
    const entry = { kind, arguments: given, answers: [] };
    const args = [this.stage, this.files, this.#seed, [...this.entries, entry]];
    for (;;) {
      const ending = await runtime.call("coursekit.browser.prompt.session", "enter", ...args);
      if (ending !== "asking") {
        this.entries.push(entry);
        return ending;
      }
      entry.answers.push(await ask());
    }
  }
}
