// The place to type: statements, with history and several lines, or the answer to an input().
import { part } from "../workbench/dom.js";
import { isUnfinished, nextIndent } from "./source.js";

export class Line {
  #box = /** @type {HTMLTextAreaElement} */ (part("line"));
  /** @type {string[]} */
  #history = [];
  #recalled = 0;
  #draft = "";
  /** @type {{resolve: (answer: string | null) => void, reject: (why: Error) => void} | null} */
  #asking = null;
  #busy = false;
  #onEnter;

  /** @param {(source: string) => void} onEnter @param {() => void} onInterrupt */
  constructor(onEnter, onInterrupt) {
    const box = this.#box;
    this.#onEnter = onEnter;
    box.oninput = () => this.#draw();
    box.onkeydown = (event) => {
      if (event.isComposing) return;
      const isCopying = box.selectionStart !== box.selectionEnd;
      if (event.ctrlKey && event.key === "c" && this.#busy && !isCopying) onInterrupt();
      else if (!this.#press(event)) return;
      event.preventDefault();
    };
    this.#draw();
  }

  /** While code runs, what is typed waits in the box. @param {boolean} busy */
  setBusy(busy) {
    this.#busy = busy;
    this.#draw();
  }

  focus() {
    this.#box.focus({ preventScroll: true });
    this.#box.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} question @returns {Promise<string | null>} null is the end of the input. */
  async ask(question) {
    try {
      return await new Promise((resolve, reject) => {
        this.#asking = { resolve, reject };
        this.#draw(question);
      });
    } finally {
      this.#asking = null;
      this.#draw();
    }
  }

  /** Give up a question. @param {Error} why @returns {boolean} Whether there was one. */
  cancel(why) {
    this.#asking?.reject(why);
    return Boolean(this.#asking);
  }

  /** @param {KeyboardEvent} event @returns {boolean} Whether the key was used. */
  #press({ key, shiftKey, ctrlKey }) {
    const { value, selectionStart } = this.#box;
    const [before, after] = [value.slice(0, selectionStart), value.slice(selectionStart)];
    if (this.#asking) {
      if (key !== "Enter" && !(ctrlKey && key === "d" && !value)) return false;
      const [answer, ...rest] = value.split("\n");
      this.#asking.resolve(key === "Enter" ? answer : null);
      return this.#set(rest.join("\n"));
    }
    if (key === "Enter") {
      const isInside = value.includes("\n") && after.includes("\n");
      if (shiftKey || (!ctrlKey && (isInside || isUnfinished(value)))) {
        return this.#insert(`\n${nextIndent(before)}`);
      }
      return this.#busy || this.#submit(value.trimEnd());
    }
    if (key === "ArrowUp" && !before.includes("\n")) return this.#recall(-1);
    if (key === "ArrowDown" && !after.includes("\n")) return this.#recall(1);
    // Anywhere but in a line's indentation, Tab moves the focus as usual.
    if (key === "Tab" && !shiftKey && /\n *$/.test(before)) return this.#insert("    ");
    if (
      key === "Backspace" &&
      /\n( {4})+$/.test(before) &&
      this.#box.selectionEnd === selectionStart
    ) {
      this.#box.selectionStart -= 4;
      return this.#insert("");
    }
    return false;
  }

  /** @param {string} source */
  remember(source) {
    if (source !== this.#history.at(-1)) this.#history.push(source);
    this.#recalled = this.#history.length;
  }

  /** @param {string} source */
  #submit(source) {
    this.#set("");
    if (source) this.#onEnter(source);
    return true;
  }

  /** @param {number} step */
  #recall(step) {
    const wanted = this.#recalled + step;
    if (wanted < 0 || wanted > this.#history.length) return false;
    if (this.#recalled === this.#history.length) this.#draft = this.#box.value;
    this.#recalled = wanted;
    return this.#set(this.#history[wanted] ?? this.#draft);
  }

  /** @param {string} text */
  #insert(text) {
    this.#box.setRangeText(text, this.#box.selectionStart, this.#box.selectionEnd, "end");
    this.#draw();
    return true;
  }

  /** @param {string} text */
  #set(text) {
    this.#box.value = text;
    this.#draw();
    return true;
  }

  /** @param {string} [question] */
  #draw(question) {
    const box = this.#box;
    box.rows = box.value.split("\n").length;
    const prompts = this.#busy ? "" : `>>> ${"\n... ".repeat(box.rows - 1)}`;
    if (question !== undefined || !this.#asking) part("sign").textContent = question ?? prompts;
    box.ariaLabel = this.#asking ? `Your answer to: ${part("sign").textContent}` : "Python prompt";
    box.placeholder = this.#asking ? "type your answer" : "";
    part("python").dataset.state = this.#asking ? "asking" : this.#busy ? "running" : "ready";
    // A long line wraps, and so needs more height than its rows.
    box.style.height = "";
    if (box.scrollHeight > box.clientHeight) box.style.height = `${box.scrollHeight}px`;
    part("terminal").scrollTop = part("terminal").scrollHeight;
  }
}
