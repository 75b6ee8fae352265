// The page's handle on Python, which runs in a web worker so that it can never freeze the page.

/** @typedef {Record<"course" | "libraries" | "pytest" | "stdlib", string>} Archives */
/** @typedef {{resolve: (value: any) => void, reject: (error: Error) => void}} Waiting */

const ASSETS = new URL("../", import.meta.url);

/** Python itself has gone: it was stopped, or it crashed. The next call starts it afresh. */
export class Ended extends Error {}

/** @returns {Promise<Archives | null>} `course site` fills these in; plain MkDocs does not. */
async function archives() {
  const response = await fetch(new URL("runtime.json", ASSETS), { cache: "no-cache" });
  return response.ok ? (await response.json()).archives : null;
}

/** Whether this copy of the site carries Python. */
export async function available() {
  return Boolean(await archives().catch(() => null));
}

export class Runtime {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Map<number, Waiting>} */
  #waiting = new Map();
  #calls = 0;
  #pytest;

  /** Hears the progress that a call reports. @type {(event: any) => void} */
  onProgress = () => {};

  /** @param {{pytest?: boolean}} [options] */
  constructor({ pytest = false } = {}) {
    this.#pytest = pytest;
  }

  /**
   * Run a Python function. Calls run in order, and a Python exception rejects with its message.
   * @param {string} module
   * @param {string} func
   * @param {...unknown} args
   * @returns {Promise<any>}
   */
  async call(module, func, ...args) {
    this.#worker ??= this.#start();
    const id = ++this.#calls;
    this.#worker.postMessage({ id, module, func, args: JSON.stringify(args) });
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  /** End Python, whatever it is doing. Calls in progress reject with `Ended`. */
  stop(reason = "Python was stopped.") {
    this.#worker?.terminate();
    this.#worker = null;
    for (const { reject } of this.#waiting.values()) reject(new Ended(reason));
    this.#waiting.clear();
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.postMessage({ pytest: this.#pytest });
    worker.onmessage = ({ data }) => worker === this.#worker && this.#receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      if (worker === this.#worker) this.stop(event.message || "Python could not be loaded.");
    };
    return worker;
  }

  /** @param {{id: number, answer: string, progress?: string, ended?: string}} message */
  #receive({ id, answer, progress, ended }) {
    if (ended) this.stop(ended);
    else if (progress) this.onProgress(JSON.parse(progress));
    else {
      const { value, error } = JSON.parse(answer);
      if (error === undefined) this.#waiting.get(id)?.resolve(value);
      else this.#waiting.get(id)?.reject(new Error(error));
      this.#waiting.delete(id);
    }
  }
}
