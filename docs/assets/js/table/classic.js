// Until stage 12 is released, the page plays a student's finished game of stage 5, in words.

import { Line } from "../prompt/line.js";
import { Screen } from "../prompt/screen.js";
import { runtime, Session } from "../prompt/session.js";
import { savedFiles } from "../work.js";
import { part as promptPart } from "../workbench/dom.js";
import { enable, isEnabled, part, root } from "./dom.js";
import { isForOthers } from "./keys.js";
import { addressOf, showProblems } from "./problems.js";
import { form } from "./welcome.js";

const STOPPED = "Stopped.";

/** @param {string} stage */
export function offerClassic(stage) {
  const screen = new Screen(promptPart("screen"), (...place) => {
    location.href = addressOf(...place);
  });
  const line = new Line(() => {}, stop);
  runtime.onProgress = ({ text, lines }) => (lines ? screen.say(lines) : screen.print(text));

  function stop() {
    if (!line.cancel(new Error(STOPPED))) runtime.stop(STOPPED);
  }

  async function ask() {
    const question = screen.takeQuestion();
    const asked = line.ask(question);
    line.focus();
    const answer = await asked.finally(() => screen.print(question));
    screen.echo(`${answer ?? ""}\n`);
    return answer;
  }

  async function play() {
    const files = savedFiles();
    const { problems } = await runtime.call("casino.web.api", "lacking", files, stage);
    showProblems(problems);
    form.hidden = !problems.length;
    part("classic").hidden = !form.hidden;
    if (problems.length) return;
    root.scrollIntoView();
    screen.clear();
    line.setBusy(true);
    await new Session(stage, files).enter("program", [`stages/${stage}/__main__.py`], ask);
  }

  async function start() {
    if (!isEnabled(part("start"))) return;
    enable(part("start"), false);
    part("status").textContent = "Starting Python…";
    await play().catch(({ message }) =>
      form.hidden ? screen.say([[`\n${message}`, "yellow"]]) : showProblems([message]),
    );
    screen.flush();
    line.setBusy(false);
    part("status").textContent = "";
    enable(part("start"), true);
    if (form.hidden) part("again").focus();
  }

  /** A letter is an answer, and not one of the theme's shortcuts. @param {KeyboardEvent} event */
  function hear(event) {
    const isPlaying = form.hidden && !isEnabled(part("start"));
    if (!isPlaying || isForOthers(event) || !/^\S$/.test(event.key)) return;
    event.stopPropagation();
    line.focus();
  }

  addEventListener("keydown", hear, { capture: true });
  form.addEventListener("submit", start);
  part("again").onclick = start;
  promptPart("halt").onclick = stop;
  promptPart("terminal").onclick = () => getSelection()?.isCollapsed && line.focus();
  part("start").textContent = "Play my stage 5 game";
  enable(part("start"), true);
}
