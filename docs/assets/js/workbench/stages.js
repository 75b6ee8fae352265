// The released stages, and the student's work laid over their stubs.
import { load, save, savedFiles } from "../work.js";
import { pack } from "./zip.js";

/**
 * @typedef {object} Stage
 * @property {string} name
 * @property {string} heading
 * @property {Record<string, string>} stubs
 * @property {Record<string, string>} given
 * @property {{title: string, page: string, part: number}[]} tasks
 */

const BORROWED = ".course/borrowed.json";

const response = await fetch(new URL("../../vendor/stages.json", import.meta.url), {
  cache: "no-cache",
});
/**
 * `lends` says of every released stage, even a skipped one, whether the site has its reference.
 * @type {{stages: Stage[], testSeconds: number, lends: Record<string, boolean>}}
 */
export const { stages, testSeconds, lends } = await response.json();

/** @param {string} path */
export function stageOf(path) {
  return stages.find((stage) => path.startsWith(`stages/${stage.name}/`));
}

/** A file's name within its stage. @param {string} path */
export function nameOf(path) {
  return path.split("/").slice(2).join("/");
}

/** @param {Stage} stage @returns {Record<string, string>} */
export function workOn(stage) {
  const saved = Object.entries(savedFiles());
  return Object.fromEntries(saved.filter(([path]) => stageOf(path) === stage));
}

/** Every file that the student has edited or added, in any stage. */
export function ownWork() {
  const saved = Object.entries(savedFiles());
  return Object.fromEntries(saved.filter(([path]) => path.startsWith("stages/")));
}

/** The zip to hand in: that work, and the other exercises of its stages. */
export function submission() {
  const work = ownWork();
  const stubs = Object.keys(work).flatMap((path) => Object.entries(stageOf(path)?.stubs ?? {}));
  return pack({ ...Object.fromEntries(stubs), ...work });
}

/** Exercises, then the student's own modules, then given files. @param {Stage} stage */
export function filesOf(stage) {
  const { [firstPart(stage)]: _, ...own } = workOn(stage);
  return { ...stage.stubs, ...own, ...stage.given };
}

/** Where the copy is kept that opens a second part. @param {Stage} stage */
export function firstPart(stage) {
  return `stages/${stage.name}/first_part.json`;
}

/** The tasks that the student may read. @param {Stage} stage */
export function openTasks(stage) {
  return stage.tasks.filter(({ part }) => part === 1 || load(firstPart(stage)));
}

/** Keep an edit. An untouched file is not kept, so that it follows a new release. */
export function edit(/** @type {string} */ path, /** @type {string} */ text) {
  const stub = stageOf(path)?.stubs[path];
  save(path, text === stub ? null : { text, stub: load(path)?.stub ?? stub });
}

/** @returns {string[]} */
export function borrowed() {
  try {
    return [...JSON.parse(load(BORROWED)?.text ?? "").stages];
  } catch {
    return [];
  }
}

/** @param {Stage} stage @param {boolean} lent */
export function setBorrowed(stage, lent) {
  const names = borrowed().filter((name) => name !== stage.name);
  if (lent) names.push(stage.name);
  save(BORROWED, names.length ? { text: JSON.stringify({ version: 1, stages: names }) } : null);
}
