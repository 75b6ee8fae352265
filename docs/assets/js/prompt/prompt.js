// The Python tab: Run, Demo, the prompt and a page's examples all share one screen.
import { onChangeElsewhere, onChangeHere, savedFiles } from "../work.js";
import { part } from "../workbench/dom.js";
import { Line } from "./line.js";
import { Screen } from "./screen.js";
import { runtime, Session } from "./session.js";
import { statements, withPrompts } from "./source.js";

/** @typedef {{name: string, heading: string}} Stage */
/** @typedef {{stage: () => Stage, open: (path: string, line: number) => void}} Desk */
/** @typedef {import("./source.js").Step} Step */

const STOPPED = "Stopped.";
const SILENT =
  "It printed nothing. A class does nothing until you use it: try it at the prompt below, " +
  "or add a print() at the end of the file.";

/** @param {Desk} desk */
export function createPrompt(desk) {
  const screen = new Screen(part("screen"), desk.open);
  const line = new Line((source) => perform(() => type(source)), stop);
  let session = new Session("", {});
  /** @type {Promise<void> | null} */
  let running = null;

  runtime.onProgress = ({ text, lines }) => (lines ? screen.say(lines) : screen.print(text));

  function stop() {
    if (!line.cancel(new Error(STOPPED))) runtime.stop(STOPPED);
  }

  /** Whatever was running gives way. @param {() => Promise<void>} action */
  async function perform(action) {
    while (running) {
      stop();
      await running;
    }
    line.setBusy(true);
    running = action()
      .catch((error) => screen.say([[error.message, error.message === STOPPED ? "yellow" : "red"]]))
      .finally(() => {
        running = null;
        screen.flush();
        line.setBusy(false);
        refresh();
      });
  }

  async function ask() {
    const question = screen.takeQuestion();
    const asked = line.ask(question);
    if (!document.activeElement?.closest("#wb-editor")) line.focus();
    const answer = await asked.finally(() => screen.print(question));
    screen.echo(`${answer ?? ""}\n`);
    return answer;
  }

  /** @param {import("./session.js").Kind} kind @param {...unknown} given */
  function enter(kind, ...given) {
    return session.enter(kind, given, ask);
  }

  /** @param {string} title */
  function begin(title) {
    session = new Session(desk.stage().name, savedFiles());
    screen.clear();
    screen.say([[title, "faint"]]);
    refresh();
  }

  async function restart() {
    begin(`${desk.stage().heading}. Its names are imported, with those of earlier stages.`);
    await enter("names");
  }

  /** A pasted transcript is taken without its `>>>` and output. @param {string} text */
  async function type(text) {
    if (session.stage !== desk.stage().name) await restart();
    else if (!session.entries.length) {
      session = new Session(session.stage, savedFiles());
      await enter("names");
    }
    const sources = text.startsWith(">>> ") ? statements(text).map((s) => s.source) : [text];
    for (const source of sources) await statement(source);
  }

  /** @param {string} source */
  function statement(source) {
    line.remember(source);
    screen.statement(withPrompts(source).trimEnd());
    return enter("typed", source.includes("\n") ? source : source.trimStart());
  }

  /** Say so if the code in the editor is no longer the code that Python has. */
  function refresh() {
    const isSame = JSON.stringify(session.files) === JSON.stringify(savedFiles());
    part("changed").hidden = isSame || !session.entries.length;
  }

  part("halt").onclick = () => {
    stop();
    line.focus();
  };
  part("restart").onclick = () => {
    perform(restart);
    line.focus();
  };
  part("terminal").onclick = ({ target }) => {
    const isLink = target instanceof HTMLButtonElement;
    if (!isLink && getSelection()?.isCollapsed) line.focus();
  };
  onChangeHere(refresh);
  onChangeElsewhere(refresh);

  return {
    /** The student has opened the tab. */
    show() {
      if (!running && session.stage !== desk.stage().name) perform(restart);
      line.focus();
    },

    /** @param {string} path @param {string} title */
    run(path, title) {
      perform(async () => {
        begin(`Running ${title}`);
        const ending = await enter("program", path);
        await enter("names", true);
        if (ending !== "failed")
          screen.say([[ending === "silent" ? SILENT : "Finished.", "faint"]]);
      });
    },

    /** @param {Step[]} steps @param {Step[]} earlier */
    example(steps, earlier) {
      perform(async () => {
        await restart();
        await enter("earlier", earlier);
        for (const { source, raises } of steps) {
          // After an error that the page does not show, the later lines could only confuse.
          if ((await statement(source)) === "failed" && !raises) break;
        }
      });
      line.focus();
    },
  };
}
