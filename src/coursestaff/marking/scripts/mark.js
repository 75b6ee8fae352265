// A grader's mark for one student's stage, and the rules for changing it.

import { criteriaOf, DATA } from "./data.js";

/** @import {EarlierMark, Finding, Place, Work} from "./data.js" */
/** @typedef {"good" | "partly" | "poor"} Level */
/** @typedef {"poor" | "partly" | "rejected"} Verdict */
/** @typedef {Place & {text: string, finding?: string}} Remark */

/**
 * @typedef {object} Mark
 * @property {string} student
 * @property {string} stage
 * @property {string} code The digest of the code that was marked.
 * @property {Record<string, Level>} levels
 * @property {Remark[]} comments
 * @property {string[]} chosen The criteria whose level was chosen one by one.
 * @property {Record<string, {verdict: Verdict, inGroup: boolean}>} findings
 * @property {boolean} [unconfirmed] Whether it is carried over, and does not count yet.
 * @property {string} [from] The code that it is carried over from.
 * @property {number} begun
 * @property {number} changed
 */

/** @type {Level[]} */
export const LEVELS = ["good", "partly", "poor"];
export const WHOLE_STAGE = { file: "", line: 0 };

/**
 * @param {{student: string, stage: string, code: string}} work
 * @returns {Mark}
 */
export function blankMark({ student, stage, code }) {
  const nothing = { levels: {}, comments: [], chosen: [], findings: {}, begun: 0, changed: 0 };
  return { student, stage, code, ...nothing };
}

/**
 * Offer the marks of other code for this code. Each comment moves with its line, if that is kept.
 * @param {Work} work
 * @param {EarlierMark} earlier
 * @returns {Mark}
 */
export function carriedOver(work, { code, levels, comments }) {
  const mark = { ...blankMark(work), levels: { ...levels }, chosen: Object.keys(levels) };
  for (const { file, line, text } of comments) {
    const runs = work.changes[code]?.kept[file] ?? [];
    const run = runs.find(([old, , length]) => old < line && line <= old + length);
    const place = run ? { file, line: line - run[0] + run[1] } : WHOLE_STAGE;
    const finding = work.findings.find((each) => isAt(each, place) && each.message === text);
    if (!finding) mark.comments.push({ ...place, text });
    else decide(work, mark, finding, levels[finding.criterion] === "poor" ? "poor" : "partly");
  }
  return { ...mark, unconfirmed: true, from: code };
}

/**
 * Whether a comment goes when one of this work's suggestions is rejected. Any other can be edited.
 * @param {Work} work
 * @param {Remark} comment
 */
export function isSuggested(work, comment) {
  return work.findings.some(({ id }) => id === comment.finding);
}

/**
 * Check a mark from storage or from a file.
 * @param {any} value
 * @returns {Mark | null}
 */
export function readMark(value) {
  try {
    /** @type {Mark} */
    const mark = { ...blankMark(value), levels: null, comments: null, ...value };
    const texts = [mark.student, mark.stage, mark.code, ...mark.chosen.slice()];
    const numbers = [mark.begun, mark.changed];
    for (const { file, line, text } of mark.comments) {
      if (text.length > DATA.limits.comment) return null;
      texts.push(file, text);
      numbers.push(line);
    }
    const isSound =
      texts.every((text) => typeof text === "string") &&
      numbers.every((number) => Number.isInteger(number) && number >= 0 && number < 1e14) &&
      [mark.chosen, mark.comments].every(Array.isArray) &&
      [mark.levels, mark.findings].every(
        (each) => Object.getPrototypeOf(each) === Object.prototype,
      ) &&
      Object.values(mark.levels).every((level) => LEVELS.includes(level)) &&
      Object.values(mark.findings).every((decision) => typeof decision.verdict === "string");
    return isSound ? mark : null;
  } catch {
    return null;
  }
}

/**
 * @param {Mark} mark
 * @param {string} criterion
 */
export function levelOf(mark, criterion) {
  return Object.hasOwn(mark.levels, criterion) ? mark.levels[criterion] : undefined;
}

/**
 * @param {Work} work
 * @param {Mark} mark
 */
export function isDone(work, mark) {
  return !mark.unconfirmed && criteriaOf(work).every(({ name }) => levelOf(mark, name));
}

/**
 * @param {Mark} mark
 * @param {string} criterion
 * @param {Level | null} level
 */
export function chooseLevel(mark, criterion, level) {
  mark.chosen = mark.chosen.filter((name) => name !== criterion);
  delete mark.levels[criterion];
  if (level) {
    mark.levels[criterion] = level;
    mark.chosen.push(criterion);
  }
}

/**
 * An accepted finding becomes a comment, and sets its criterion's level unless that was chosen.
 * @param {Work} work
 * @param {Mark} mark
 * @param {Finding} finding
 * @param {Verdict | null} verdict
 */
export function decide(work, mark, finding, verdict, inGroup = false) {
  const { id, criterion, file, line, message } = finding;
  if (verdict) mark.findings[id] = { verdict, inGroup };
  else delete mark.findings[id];
  mark.comments = mark.comments.filter((comment) => comment.finding !== id);
  if (verdict && verdict !== "rejected") {
    mark.comments.push({ file, line, text: message, finding: id });
  }
  if (mark.chosen.includes(criterion)) return;
  const related = work.findings.filter((each) => each.criterion === criterion);
  const verdicts = related.map((each) => mark.findings[each.id]?.verdict);
  if (verdicts.includes("poor")) mark.levels[criterion] = "poor";
  else if (verdicts.includes("partly")) mark.levels[criterion] = "partly";
  else if (levelOf(mark, criterion) !== "good") delete mark.levels[criterion];
}

/**
 * Whether the grader has judged this finding, or its criterion, on the student's own page.
 * @param {Mark} mark
 * @param {Finding} finding
 */
export function isOwnDecision(mark, { id, criterion }) {
  return mark.findings[id] ? !mark.findings[id].inGroup : mark.chosen.includes(criterion);
}

/**
 * @param {Work} work
 * @param {Mark} mark
 */
export function markRestGood(work, mark) {
  for (const { name } of criteriaOf(work)) mark.levels[name] = levelOf(mark, name) ?? "good";
}

/**
 * Of two versions of one mark, the later wins. Marks that were begun apart, as on two computers,
 * are joined, and the later wins only where they differ.
 * @param {Mark} here
 * @param {Mark} arriving
 * @returns {Mark}
 */
export function merged(here, arriving) {
  const [older, newer] = here.changed < arriving.changed ? [here, arriving] : [arriving, here];
  if (here.begun === arriving.begun) return newer;
  if (!older.unconfirmed !== !newer.unconfirmed) return newer.unconfirmed ? older : newer;
  /** @param {Remark} comment */
  const isNew = (comment) =>
    !(comment.finding && newer.findings[comment.finding]) &&
    !newer.comments.some((each) => isAt(each, comment) && each.text === comment.text);
  return {
    ...newer,
    levels: { ...older.levels, ...newer.levels },
    comments: [...older.comments.filter(isNew), ...newer.comments],
    chosen: [...new Set([...older.chosen, ...newer.chosen])],
    findings: { ...older.findings, ...newer.findings },
    begun: arriving.begun,
    changed: newer.changed + 1,
  };
}

/**
 * @param {Place} one
 * @param {Place} other
 */
export function isAt(one, other) {
  return one.file === other.file && one.line === other.line;
}
