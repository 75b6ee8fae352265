// Gets the work out of the browser's storage, which may be cleared without notice: into a folder
// where the browser allows that, and otherwise by asking for a download.
import { onChangeElsewhere, onChangeHere } from "../work.js";
import { element, part } from "./dom.js";
import {
  canUseFolder,
  chooseFolder,
  folderName,
  recalled,
  reopenFolder,
  writeToFolder,
} from "./folder.js";
import { ownWork, submission } from "./stages.js";
import { crc32 } from "./zip.js";

const VERSION = 1;
const KEY = `course:${new URL("../../../", import.meta.url).pathname}:copy`;
const PAUSE_MS = 1000;
const PATIENCE_MS = 10 * 60_000;

/** The checksum of the work in the last copy, for a browser that cannot store it. */
let copied = 0;
/** Whether to ask, if the work has no copy. Asking at every key would teach nobody to read it. */
let isDue = false;
let reminder = 0;
let pause = 0;
let trouble = "";
let shown = "";
/** The best score of each stage since the page was opened. @type {Map<string, number>} */
const best = new Map();

/** @param {Record<string, string>} work */
const checksum = (work) => crc32(new TextEncoder().encode(JSON.stringify(work)));

function lastCopy() {
  try {
    const { version, checksum } = JSON.parse(localStorage.getItem(KEY) ?? "");
    return version === VERSION ? checksum : copied;
  } catch {
    return copied;
  }
}

function needsCopy() {
  const work = ownWork();
  return Object.keys(work).length > 0 && ![copied, lastCopy()].includes(checksum(work));
}

/** Note that the student has this work in a file. */
export function noteCopy(work = ownWork()) {
  copied = checksum(work);
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, checksum: copied }));
  } catch {
    // The next visit asks again.
  }
  show();
}

/** A better score is progress that is worth a copy. @param {string} stage @param {number} score */
export function noteScore(stage, score) {
  if (score <= (best.get(stage) ?? 0)) return;
  best.set(stage, score);
  remind();
}

async function remind() {
  if (!(await saveToFolder())) isDue = true;
  show();
}

/** Return whether a copy was made. A new folder gets one even of work that has another. */
async function saveToFolder({ isNew = false } = {}) {
  const work = ownWork();
  const isWanted = isNew ? Object.keys(work).length > 0 : needsCopy();
  try {
    if (!isWanted || !(await writeToFolder(submission()))) return false;
  } catch {
    trouble = `Your work could not be saved in the folder "${folderName()}". `;
    isDue = true;
    show();
    return false;
  }
  trouble = "";
  noteCopy(work);
  return true;
}

/** @param {() => Promise<boolean>} open Must be called during a click. */
async function useFolder(open) {
  if (await open()) await saveToFolder({ isNew: true });
  show();
}

function show() {
  if (!needsCopy()) {
    isDue = false;
    clearTimeout(reminder);
    reminder = 0;
  }
  const name = folderName();
  part("folder").textContent = name ? "Change folder" : "Save to a folder";
  part("folder").title = name ? `Copies go to "${name}"` : "Keep copies there as you type";
  const state = isDue ? JSON.stringify([trouble, name]) : "";
  if (state === shown) return; // A screen reader would repeat it at every key.
  shown = state;
  part("copy").replaceChildren(...(isDue ? request(name) : []));
}

/** @param {string} name The folder's, if one has been chosen. */
function request(name) {
  const words = `${trouble}Your latest work is only in this browser, which may clear it.`;
  const download = element("button", "Download", { onclick: () => part("download").click() });
  if (!canUseFolder) return [element("span", words), download];
  const isOnlyClosed = name && !trouble;
  const label = isOnlyClosed ? `Keep saving to "${name}"` : "Save to a folder";
  const onclick = () => useFolder(isOnlyClosed ? reopenFolder : chooseFolder);
  return [element("span", words), element("button", label, { onclick }), download];
}

export function keepCopies() {
  let hasAskedToKeep = false;
  onChangeHere(() => {
    // Firefox puts this to the student, so it waits until there is something to keep.
    if (!hasAskedToKeep) navigator.storage?.persist?.().catch(() => {});
    hasAskedToKeep = true;
    clearTimeout(pause);
    pause = setTimeout(saveToFolder, PAUSE_MS);
    reminder ||= setTimeout(remind, PATIENCE_MS);
    show();
  });
  onChangeElsewhere(show);
  document.addEventListener("visibilitychange", () => document.hidden && remind());
  part("folder").hidden = !canUseFolder;
  part("folder").onclick = () => useFolder(chooseFolder);
  recalled.then(remind);
}
