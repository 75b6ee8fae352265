// What the prompt has shown. Text only ever goes in as text.
import { element } from "../workbench/dom.js";
import { showLines } from "../workbench/report.js";

const KEPT = 200_000; // Characters. The oldest go first.

export class Screen {
  #log;
  #open;
  #pending = "";
  #timer = 0;

  /** @param {HTMLElement} log @param {(path: string, line: number) => void} open */
  constructor(log, open) {
    this.#log = log;
    this.#open = open;
  }

  /** A program's output is drawn in batches, so a flood cannot freeze the page. @param {string} text */
  print(text) {
    this.#pending += text;
    this.#timer ||= setTimeout(() => this.#add(), 30);
  }

  /** Draw the last batch now. */
  flush() {
    this.#add();
  }

  /** Show what the student typed. @param {string} text */
  echo(text) {
    this.#add(element("b", text));
  }

  /** @param {string} source A statement with its `>>>`, which begins a line of its own. */
  statement(source) {
    this.#add(element("div", source, { className: "wb-bold" }));
  }

  /** @param {[text: string, style: string][]} lines */
  say(lines) {
    const block = element("div", "");
    showLines(block, lines, this.#open);
    this.#add(block);
  }

  /** Take back the unfinished last line, which is the question that `input()` asks. */
  takeQuestion() {
    this.#add();
    const last = this.#log.lastChild;
    if (!(last instanceof Text)) return "";
    const start = last.data.lastIndexOf("\n") + 1;
    const question = last.data.slice(start);
    last.data = last.data.slice(0, start);
    return question;
  }

  clear() {
    this.#pending = "";
    this.#log.replaceChildren();
  }

  /** @param {...Node} nodes */
  #add(...nodes) {
    const log = this.#log;
    clearTimeout(this.#timer);
    if (log.lastChild instanceof Text) {
      log.lastChild.data = (log.lastChild.data + this.#pending).slice(-KEPT / 2);
    } else if (this.#pending) log.append(this.#pending);
    [this.#pending, this.#timer] = ["", 0];
    log.append(...nodes);
    let size = log.textContent.length;
    while (size > KEPT && log.firstChild !== log.lastChild) {
      size -= log.firstChild?.textContent?.length ?? 0;
      log.firstChild?.remove();
    }
    log.parentElement?.scrollTo(0, log.parentElement.scrollHeight);
  }
}
