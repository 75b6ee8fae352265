// The student's work, kept in the browser. Each file has a key of its own, so that two tabs on
// different files can never undo each other.

/** @typedef {{text: string, stub?: string}} Saved `stub` is what the file began as. */

const VERSION = 1;
const PREFIX = `course:${new URL("../../", import.meta.url).pathname}:work:`;

/** What could not be stored. It lasts as long as the page. @type {Map<string, Saved | null>} */
const unsaved = new Map();
/** @type {(() => void)[]} */
const listeners = [];

/** @param {string} path */
function raw(path) {
  try {
    return localStorage.getItem(PREFIX + path);
  } catch {
    return null;
  }
}

/** @param {string} path @returns {Saved | null} */
function stored(path) {
  try {
    const value = JSON.parse(raw(path) ?? "");
    return value.version === VERSION && typeof value.text === "string" ? value : null;
  } catch {
    return null;
  }
}

function storedPaths() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** @param {string} path */
export function load(path) {
  return unsaved.has(path) ? (unsaved.get(path) ?? null) : stored(path);
}

/**
 * Keep a file, or forget it. A damaged or newer value is left alone.
 * @param {string} path
 * @param {Saved | null} file
 */
export function save(path, file) {
  unsaved.set(path, file);
  for (const listener of listeners) queueMicrotask(listener);
  if (raw(path) !== null && !stored(path)) return;
  try {
    if (file) localStorage.setItem(PREFIX + path, JSON.stringify({ ...file, version: VERSION }));
    else localStorage.removeItem(PREFIX + path);
    unsaved.delete(path);
  } catch {
    // It stays in `unsaved`, which the page reports.
  }
}

/** @returns {Record<string, string>} The text of each saved file, by its path in the course. */
export function savedFiles() {
  /** @type {Record<string, string>} */
  const files = {};
  for (const path of [...storedPaths(), ...unsaved.keys()].sort()) {
    const file = load(path);
    if (file) files[path] = file.text;
  }
  return files;
}

/** Whether closing the page would lose work. */
export function hasUnsaved() {
  return [...unsaved.values()].some(Boolean);
}

export function canStore() {
  try {
    localStorage.setItem(`probe:${PREFIX}`, "1");
    localStorage.removeItem(`probe:${PREFIX}`);
    return true;
  } catch {
    return false;
  }
}

/** @returns {Record<string, string>} Stored values that are damaged, or from a newer site. */
export function unreadable() {
  const paths = storedPaths().filter((path) => !stored(path));
  return Object.fromEntries(paths.map((path) => [path, raw(path) ?? ""]));
}

/** Give up the unreadable values, and store what has been typed in their place. */
export function dropUnreadable() {
  for (const path of Object.keys(unreadable())) localStorage.removeItem(PREFIX + path);
  for (const [path, file] of [...unsaved]) save(path, file);
}

/** @param {() => void} listener Called when another tab may have changed the work. */
export function onChangeElsewhere(listener) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && listener());
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
}

/** @param {() => void} listener Called after this tab has changed the work. */
export function onChangeHere(listener) {
  listeners.push(listener);
}
