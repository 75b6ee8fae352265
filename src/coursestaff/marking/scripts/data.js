// What `course mark` put in the page.

/** @import {Mark} from "./mark.js" */
/** @typedef {{name: string, good: string, poor: string, worth: number}} Criterion */
/** @typedef {{file: string, line: number}} Place With no file, the whole stage. */
/** @typedef {Place & {id: string, kind: string, criterion: string, message: string}} Finding */
/** @typedef {{path: string, title: string, text: string, given: number[]}} SourceFile */
/** @typedef {Pick<Mark, "code" | "levels" | "comments" | "changed">} EarlierMark */
/** @typedef {[old: number, now: number, length: number]} Run Lines that both codes have, from 0. */

/**
 * @typedef {object} Work One student's stage.
 * @property {string} student
 * @property {string} label
 * @property {string} stage
 * @property {string} code A digest of the files.
 * @property {SourceFile[]} files
 * @property {string} diagram SVG, in which the student's words are already escaped.
 * @property {string[]} notes
 * @property {string[]} cost What a change request cost, in the words that the student reads.
 * @property {Finding[]} findings
 * @property {Record<string, string> | null} disputes Who gave what, on the page of conflicts.
 * @property {unknown} handedBack This grader's mark, if the instructor has it.
 * @property {EarlierMark | null} earlier What counted for the student's other code.
 * @property {Record<string, {diff: string[], kept: Record<string, Run[]>}>} changes By other code.
 */

/**
 * @type {{
 *   format: string, version: number, limits: {bytes: number, comment: number},
 *   class: string, grader: string, download: string, lastSaved: number,
 *   shared: Record<string, string>,
 *   stages: Record<string, {heading: string, criteria: Criterion[]}>, works: Work[],
 * }}
 */
export const DATA = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @param {Work} work */
export function criteriaOf({ stage, disputes }) {
  return DATA.stages[stage].criteria.filter(
    ({ name }) => !disputes || Object.hasOwn(disputes, name),
  );
}

/** @param {{student: string, stage: string, code: string}} work Or its mark. */
export function keyOf({ student, stage, code }) {
  return `${student}/${stage}/${code}`;
}
