// Marks in the browser's storage. Each student's code for each stage has its own key, and is read
// again before it is changed, so two tabs do not overwrite each other.

import { DATA, keyOf } from "./data.js";
import { alarm } from "./dom.js";
import { blankMark, carriedOver, merged, readMark } from "./mark.js";

/** @import {Place, Work} from "./data.js" */
/** @import {Mark} from "./mark.js" */
/** @typedef {Place & {text?: string, typed?: string}} Draft `text` is the comment that it changes. */

const STORAGE_VERSION = 1;
// Chromium gives every page from file:// the same storage.
const OWNER = `course-marks/${DATA.class}/${encodeURIComponent(DATA.grader)}/`;
const [MARKS, DRAFTS, DOWNLOADED] = [`${OWNER}mark/`, `${OWNER}draft/`, `${OWNER}downloaded`];

/** @type {Map<string, Mark>} */
const known = new Map();
/** @type {Set<string>} The marks that storage would not take. */
const unsaved = new Set();
/** @type {{before: Mark, after: Mark}[][]} */
const steps = [];
let downloaded = 0;

/** @param {() => void} action */
function withStorage(action) {
  try {
    action();
    return true;
  } catch {
    alarm(
      "This browser is NOT saving your marks: its storage is full or switched off. " +
        "Press S to download them before you close or reload this page.",
    );
    return false;
  }
}

/** @param {string | null} text */
function unpack(text) {
  try {
    const value = JSON.parse(text ?? "");
    return value.version === STORAGE_VERSION ? value.value : null;
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
function pack(key, value) {
  const text = JSON.stringify({ version: STORAGE_VERSION, value });
  return withStorage(() => localStorage.setItem(key, text));
}

/** @param {string} key */
function refresh(key) {
  if (unsaved.has(key)) return;
  const isRead = withStorage(() => {
    const text = localStorage.getItem(MARKS + key);
    const mark = readMark(unpack(text));
    // Pages of version 1 leave the code out of the key.
    if (mark && keyOf(mark) !== key) absorb([mark]);
    else if (mark) known.set(key, mark);
    else if (text !== null) {
      localStorage.setItem(`${OWNER}unreadable/${key}`, text);
      alarm(
        "Some saved marks are damaged, or are from a newer page, and are not shown. " +
          "Use your newest page, or press L to load your last download.",
      );
    }
  });
  if (!isRead) unsaved.add(key);
}

/** @param {Mark} mark */
function put(mark) {
  const key = keyOf(mark);
  known.set(key, mark);
  if (pack(MARKS + key, mark)) unsaved.delete(key);
  else unsaved.add(key);
}

function refreshAll() {
  withStorage(() => {
    downloaded = Math.max(downloaded, Number(unpack(localStorage.getItem(DOWNLOADED))) || 0);
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(MARKS)) refresh(key.slice(MARKS.length));
    }
  });
}

/** @param {() => void} onChange Called when another tab changes a mark. */
export function openStore(onChange) {
  refreshAll();
  pack(DOWNLOADED, downloaded); // Shows at once whether storage can be written.
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(MARKS)) refresh(key.slice(MARKS.length));
    else if (key === DOWNLOADED) refreshAll();
    else if (key === null) for (const mark of known.values()) put(mark);
    else return;
    onChange();
  });
  addEventListener("beforeunload", (event) => {
    const isAtRisk = (/** @type {string} */ key) => (known.get(key)?.changed ?? 0) > downloaded;
    if ([...unsaved].some(isAtRisk)) event.preventDefault();
  });
}

/** @param {Work} work */
export function markOf(work) {
  const mark = known.get(keyOf(work));
  if (mark || work.disputes) return mark ?? blankMark(work);
  // The instructor may not have this grader's marks on the other code yet.
  const own = [...known.values()].filter(
    (each) => each.student === work.student && each.stage === work.stage && isMade(each),
  );
  const [earlier] = [...own, ...(work.earlier ? [work.earlier] : [])].sort(
    (a, b) => b.changed - a.changed,
  );
  return earlier ? carriedOver(work, earlier) : blankMark(work);
}

/** @param {Mark} mark */
function isMade({ levels, comments, unconfirmed }) {
  return !unconfirmed && Object.keys(levels).length + comments.length > 0;
}

/**
 * Keep the comment that is being typed, or with null, forget it.
 * @param {Work} work
 * @param {Draft | null} draft
 */
export function keepDraft(work, draft) {
  if (draft) pack(DRAFTS + keyOf(work), draft);
  else withStorage(() => localStorage.removeItem(DRAFTS + keyOf(work)));
}

/** @param {Work} work */
export function draftOf(work) {
  let text = null;
  withStorage(() => {
    text = localStorage.getItem(DRAFTS + keyOf(work));
  });
  return /** @type {Draft | null} */ (unpack(text));
}

/** Every mark of this grader, even for a student who is no longer on the page. */
export function allMarks() {
  refreshAll();
  return [...known.values()];
}

/** @param {Mark} mark */
function stamped(mark) {
  const changed = Math.max(Date.now(), mark.changed + 1, downloaded + 1);
  return { ...mark, changed, begun: mark.begun || changed };
}

/**
 * Change some marks, as one step that can be undone.
 * @param {Work[]} works
 * @param {(mark: Mark, work: Work) => void} edit
 */
export function change(works, edit) {
  const step = [];
  for (const work of new Set(works)) {
    refresh(keyOf(work));
    const before = markOf(work);
    const draft = structuredClone(before);
    edit(draft, work);
    if (JSON.stringify(draft) === JSON.stringify(before)) continue;
    const after = stamped(draft);
    put(after);
    step.push({ before, after });
  }
  if (step.length) steps.push(step);
}

/** Take back the last step, except where a mark has changed since. Return the keys of the rest. */
export function undo() {
  /** @param {Mark | undefined} mark */
  const content = (mark) =>
    JSON.stringify([mark?.levels, mark?.comments, mark?.findings, mark?.unconfirmed]);
  const undone = [];
  for (const { before, after } of steps.pop() ?? []) {
    refresh(keyOf(after));
    const now = known.get(keyOf(after));
    if (!now || content(now) !== content(after)) continue;
    put(stamped({ ...before, begun: now.begun, changed: now.changed }));
    undone.push(keyOf(after));
  }
  return undone;
}

/**
 * Take in the marks of a file. Return how many of them are older than what is here.
 * @param {Mark[]} marks
 */
export function absorb(marks) {
  let older = 0;
  for (const arriving of marks) {
    refresh(keyOf(arriving));
    const here = known.get(keyOf(arriving));
    const mark = here ? merged(here, arriving) : arriving;
    if (mark !== here) put(mark);
    if (here && here.changed > arriving.changed) older += 1;
  }
  return older;
}

/** @param {number} time */
export function noteDownload(time) {
  downloaded = Math.max(downloaded, time);
  pack(DOWNLOADED, downloaded);
}

export function lastDownload() {
  return downloaded;
}

export function countNotDownloaded() {
  return [...known.values()].filter((mark) => mark.changed > downloaded).length;
}
