// The marking page: what each key does, and which view is in sight.

import { DATA, keyOf } from "./data.js";
import { byId, counted, tell, within } from "./dom.js";
import { GroupView } from "./groups.js";
import { isDone, WHOLE_STAGE } from "./mark.js";
import { countNotDownloaded, draftOf, markOf, openStore, undo } from "./store.js";
import { StudentView } from "./student.js";
import { download, load, takeIn } from "./transfer.js";

const picker = /** @type {HTMLSelectElement} */ (byId("picker"));
const chooser = /** @type {HTMLInputElement} */ (byId("file"));
const groupView = new GroupView(redraw);
/** @type {StudentView} */
let student;
let position = 0;
let inGroups = false;
const view = () => (inGroups ? groupView : student);

/** @param {number} n */
function optionFor(n) {
  const work = DATA.works[n];
  const tick = isDone(work, markOf(work)) ? " ✓" : "";
  const text = `${n + 1}. ${work.label} · ${DATA.stages[work.stage].heading}${tick}`;
  return new Option(text, String(n), false, n === position);
}

function redraw() {
  const done = DATA.works.map((work) => isDone(work, markOf(work)));
  if (document.activeElement !== picker) picker.replaceChildren(optionFor(position));
  const [count, waiting] = [done.filter(Boolean).length, countNotDownloaded()];
  byId("progress").textContent = `${count} of ${done.length} marked`;
  byId("bar").style.width = `${(100 * count) / done.length}%`;
  byId("waiting").textContent = waiting ? `${waiting} not downloaded` : "";
  view().draw();
}

/** @param {boolean} show */
function showGroups(show) {
  inGroups = show;
  document.body.classList.toggle("in-groups", show);
}

/** @param {number} wanted */
function goTo(wanted) {
  showGroups(false);
  position = within(wanted, DATA.works.length);
  student = new StudentView(DATA.works[position], redraw);
  history.replaceState(null, "", `#${keyOf(student.work)}`);
  const draft = draftOf(student.work);
  if (draft) student.code.comment(draft);
}

function nextUnmarked() {
  const open = DATA.works.map((work) => !isDone(work, markOf(work)));
  const next = open.indexOf(true, position + 1);
  if (open.includes(true)) goTo(next < 0 ? open.indexOf(true) : next);
  else tell("Everything is marked. Press S to download your marks.");
}

function undoAndShow() {
  const undone = undo();
  tell(undone.length ? `Undone, for ${counted(undone.length, "submission")}.` : "Nothing to undo.");
  const changed = DATA.works.findIndex((work) => keyOf(work) === undone[0]);
  if (changed >= 0 && !inGroups) goTo(changed);
}

function openMember() {
  const member = groupView.members[groupView.member];
  if (!member) return groupView.selectOpen();
  goTo(DATA.works.indexOf(member.work));
  student.select(student.rows.indexOf(member.finding));
}

/** @type {Record<string, () => unknown>} */
const COMMON_KEYS = {
  a: () => view().setVerdict("poor"),
  p: () => view().setVerdict("partly"),
  r: () => view().setVerdict("rejected"),
  x: () => (inGroups ? groupView.setVerdict(null) : student.setLevel(null)),
  j: () => view().select(view().at + 1),
  k: () => view().select(view().at - 1),
  g: () => showGroups(!inGroups),
  u: undoAndShow,
  s: download,
  l: () => chooser.click(),
  "?": () => /** @type {HTMLDialogElement} */ (byId("help")).showModal(),
};
/** @type {Record<string, () => unknown>} */
const STUDENT_KEYS = {
  1: () => student.setLevel("good"),
  2: () => student.setLevel("partly"),
  3: () => student.setLevel("poor"),
  enter: () => student.finish() && nextUnmarked(),
  y: () => student.confirm(),
  n: nextUnmarked,
  arrowright: () => goTo(position + 1),
  arrowleft: () => goTo(position - 1),
  arrowdown: () => student.code.move(1),
  arrowup: () => student.code.move(-1),
  pagedown: () => student.code.move(20),
  pageup: () => student.code.move(-20),
  f: () => student.code.moveToDefinition(1),
  b: () => student.code.moveToDefinition(-1),
  c: () => student.code.comment(),
  w: () => student.code.comment(WHOLE_STAGE),
  o: () => document.body.classList.toggle("with-docstrings"),
  d: () => document.body.classList.toggle("large-diagram"),
};
/** @type {Record<string, () => unknown>} */
const GROUP_KEYS = {
  n: () => groupView.selectOpen(),
  enter: openMember,
  arrowdown: () => groupView.move(1),
  arrowup: () => groupView.move(-1),
  escape: () => groupView.select(groupView.at),
};

/** @param {string} key */
function press(key) {
  const action = COMMON_KEYS[key] ?? (inGroups ? GROUP_KEYS : STUDENT_KEYS)[key];
  if (!action) return false;
  tell("");
  picker.blur();
  action();
  redraw();
  return true;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]"))
    return;
  if (target === picker && key === "Escape") picker.blur();
  if (target === picker && key.length > 1) return;
  // A keyboard with another alphabet has the same keys in the same places.
  const name = /^[^ -~]$/.test(key) ? event.code.replace(/^(Key|Digit)/, "") : key;
  // A key that is held down must not mark work that no one has seen.
  if (event.repeat && !/^(Arrow|Page|[jkfb]$)/i.test(name)) {
    if (key === "Enter") event.preventDefault(); // It would press a button that has the focus.
    return;
  }
  if (target instanceof HTMLButtonElement && key === "Enter") return;
  if (press(name.toLowerCase())) event.preventDefault();
}

function start() {
  openStore(redraw);
  const handedBack = DATA.works.flatMap((work) => work.handedBack ?? []);
  takeIn({ ...DATA, saved: DATA.lastSaved, marks: handedBack });
  // A browser measures every option whenever one changes, so they are there only while in use.
  picker.onfocus = () => picker.replaceChildren(...DATA.works.map((_, n) => optionFor(n)));
  let isByMouse = false;
  picker.onpointerdown = picker.onkeydown = (/** @type {Event} */ { type }) => {
    isByMouse = type === "pointerdown";
  };
  picker.onchange = () => {
    if (isByMouse) picker.blur();
    goTo(Number(picker.value));
    redraw();
  };
  chooser.onchange = async () => {
    for (const file of chooser.files ?? []) tell(await load(file));
    chooser.value = "";
    redraw();
  };
  for (const button of document.querySelectorAll("button")) {
    // A clicked button would keep the focus, and the next Enter would press it again.
    button.onmousedown = (event) => event.preventDefault();
    const { key } = button.dataset;
    button.onclick = ({ detail }) => {
      if ("close" in button.dataset) button.closest("dialog")?.close();
      // The second click of a double click would mark the next student, unseen.
      else if (key && (key !== "enter" || detail < 2)) press(key);
    };
  }
  addEventListener("keydown", onKey);
  const last = DATA.works.findIndex((work) => `#${keyOf(work)}` === location.hash);
  goTo(last < 0 ? DATA.works.findIndex((work) => !isDone(work, markOf(work))) : last);
  redraw();
}

// If a page from a file asks for storage while it loads, Chromium sometimes gives it an empty one,
// and drops all that it writes there.
if (DATA.works.length) addEventListener("load", start);
