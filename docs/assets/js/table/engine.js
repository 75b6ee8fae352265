// The line to casino/web/api.py, which runs in a worker.

import { Runtime } from "../runtime.js";
import { savedFiles } from "../work.js";
import { showPrinted } from "./printed.js";

/** How long a student's code may take. Sitting down also imports every stage. */
const SECONDS = { sit: 20, act: 5, locate: 180 };

/** Something that ends the game, in sentences for the player. */
export class Problems extends Error {
  /**
   * @param {string[]} sentences
   * @param {boolean} [unlocated] Whether `Engine.locate` can say where the fault is.
   */
  constructor(sentences, unlocated = false) {
    super(sentences.join(" "));
    this.sentences = sentences;
    this.unlocated = unlocated;
  }
}

/** @param {boolean} mine */
function newRuntime(mine) {
  const runtime = new Runtime({ pytest: mine });
  runtime.onProgress = ({ printed }) => printed !== undefined && showPrinted(printed);
  return runtime;
}

export class Engine {
  #runtime;
  /** Whether the worker is for the student's stages. It then has pytest, to locate a fault. */
  #mine;
  /** Whose code it has run besides the reference, as an error would name it. */
  #ownCode = "";

  /** @param {boolean} mine Which engine the first game is likely to use. */
  constructor(mine) {
    this.#mine = mine;
    this.#runtime = newRuntime(mine);
  }

  /** Wait for Python to start. */
  start() {
    return this.#runtime.call("casino.web.api", "warm_up");
  }

  /** Whether the saved work has all that this stage's game needs. @param {string} stage */
  async isWritten(stage) {
    const { problems } = await this.#runtime.call("casino.web.api", "lacking", savedFiles(), stage);
    return !problems.length;
  }

  /**
   * @param {import("./types.js").Choices} choices
   * @param {import("./types.js").Entries} saved
   * @param {string | null} practiceRound
   */
  async sit(choices, saved, practiceRound) {
    // The student's code may have changed anything in that Python.
    if (this.#ownCode || choices.mine !== this.#mine) this.restart(choices.mine);
    this.#ownCode = [...(choices.mine ? ["your stages"] : []), ...choices.plugins].join(" and ");
    if (this.#ownCode) {
      await this.#runtime.call("coursekit.browser.workbench", "place", savedFiles());
    }
    const query = Object.fromEntries(new URLSearchParams(location.search));
    return this.#ask("sit", choices, query, saved, practiceRound);
  }

  /**
   * @param {string} action
   * @param {import("./types.js").Entries | null} saved
   * @param {string | null} typedBet
   */
  act(action, saved, typedBet) {
    return this.#ask("act", action, saved, typedBet);
  }

  /** @returns {Promise<string[]>} The latest problems again, with the line to blame. */
  async locate() {
    return (await this.#call("locate")).problems;
  }

  restart(mine = this.#mine) {
    this.#runtime.stop();
    [this.#runtime, this.#mine, this.#ownCode] = [newRuntime(mine), mine, ""];
  }

  /**
   * @param {"sit" | "act"} name
   * @param {...unknown} args
   * @returns {Promise<import("./types.js").Answer>}
   */
  async #ask(name, ...args) {
    const answer = await this.#call(name, ...args);
    if (answer.problems) throw new Problems(answer.problems, answer.unlocated);
    return answer;
  }

  /**
   * @param {keyof typeof SECONDS} name
   * @param {...unknown} args
   * @returns {Promise<any>}
   */
  #call(name, ...args) {
    const call = this.#runtime.call("casino.web.api", name, ...args);
    if (!this.#ownCode) return call;
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        const sentence =
          `The game ran for ${SECONDS[name]} seconds without answering, and was stopped. ` +
          `Look for a loop that never ends in ${this.#ownCode}, and fix it in the workbench.`;
        reject(new Problems([sentence]));
        this.restart();
      }, SECONDS[name] * 1000);
      call.then(resolve, reject).finally(() => clearTimeout(timer));
    });
  }
}
