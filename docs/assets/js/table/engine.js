// The line to casino/web/api.py, which runs in a worker.

import { Runtime } from "../runtime.js";
import { savedFiles } from "../work.js";

/** How long a student's code may take. Sitting down also imports every stage. */
const SECONDS = { sit: 20, act: 5 };

/** Something that ends the game, in sentences for the player. */
export class Problems extends Error {
  /** @param {string[]} sentences */
  constructor(sentences) {
    super(sentences.join(" "));
    this.sentences = sentences;
  }
}

export class Engine {
  #runtime = new Runtime();
  /** Whose classes the worker has imported. @type {"" | "reference" | "mine"} */
  #loaded = "";

  /**
   * This also waits for Python to start.
   * @returns {Promise<boolean>}
   */
  hasReference() {
    return this.#runtime.call("casino.web", "has_reference");
  }

  /**
   * @param {import("./types.js").Choices} choices
   * @param {string[]} saved
   */
  async sit(choices, saved) {
    if (this.#loaded === "mine" || (this.#loaded && choices.mine)) this.restart();
    this.#loaded = choices.mine ? "mine" : "reference";
    if (choices.mine)
      await this.#runtime.call("coursekit.browser.workbench", "place", await savedFiles());
    const query = Object.fromEntries(new URLSearchParams(location.search));
    return this.#ask("sit", choices, query, saved);
  }

  /** @param {string} action */
  act(action) {
    return this.#ask("act", action);
  }

  restart() {
    this.#runtime.stop();
    this.#loaded = "";
  }

  /**
   * @param {keyof typeof SECONDS} name
   * @param {...unknown} args
   * @returns {Promise<import("./types.js").Answer>}
   */
  async #ask(name, ...args) {
    const call = this.#runtime.call("casino.web", name, ...args);
    const answer = await (this.#loaded === "mine" ? this.#inTime(call, SECONDS[name]) : call);
    if (answer.problems) throw new Problems(answer.problems);
    return answer;
  }

  /**
   * @template T
   * @param {Promise<T>} call
   * @param {number} seconds
   * @returns {Promise<T>}
   */
  #inTime(call, seconds) {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        const sentence =
          `Your stages ran for ${seconds} seconds without answering, and were stopped. ` +
          "Look for a loop that never ends: check them in the workbench.";
        reject(new Problems([sentence]));
        this.restart();
      }, seconds * 1000);
      call.then(resolve, reject).finally(() => clearTimeout(timer));
    });
  }
}
