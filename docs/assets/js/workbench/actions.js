// What the workbench's buttons do. Python does one thing at a time.
import { hasUnsaved, load, save, savedFiles } from "../work.js";
import { check, diagram, explain, review, stop } from "./checker.js";
import { keepCopies, noteScore } from "./copies.js";
import { showDiagram, showReview } from "./design.js";
import { createDesk } from "./desk.js";
import { part } from "./dom.js";
import { showExplanation } from "./explanation.js";
import { askForFile, askToRename } from "./helpers.js";
import { hideHint, nextHint, shownHint } from "./hints.js";
import { addPlugin } from "./plugin.js";
import { showLines } from "./report.js";
import { offerRunning } from "./running.js";
import { firstPart, testSeconds } from "./stages.js";
import { onTab, showTab } from "./tabs.js";
import { followCheck } from "./task.js";
import { download, remove, reset, UNCHANGED, upload } from "./transfer.js";

export const desk = await createDesk({ onCheck: () => perform(runCheck), onStage: clearReport });
let busy = false;
/** Counts each change that outdates a result, so that one which arrives late can be dropped. */
let changes = 0;

/** The tabs that ask Python about the work when they are opened. */
const views = {
  explain: { ask: explain, show: showExplanation, does: "replay the first test that fails" },
  review: { ask: review, show: showReview, does: "get comments on your design" },
  diagram: { ask: diagram, show: showDiagram, does: "draw your classes" },
};
/** The stage and the work that each of those tabs is about. @type {Map<string, string>} */
const subjects = new Map();

/** @param {string} text */
function say(text) {
  part("status").textContent = text;
}

/** Follow a link in a report, which stays to be read. @param {string} path @param {number} line */
function follow(path, line) {
  const from = desk.stage();
  desk.open(path, line);
  if (desk.stage() === from) return;
  changes++;
  say(`You are now in ${desk.stage().heading}. The report is from before.`);
}

/** @param {"true" | "false"} state */
function setBusy(state) {
  const tabs = Object.keys(views).map((name) => `tab-${name}`);
  for (const name of ["check", "hint", ...tabs]) part(name).ariaDisabled = state;
}

function showHint() {
  showLines(part("hints"), shownHint(desk.stage().name)?.lines ?? [], follow);
}

function clearReport() {
  changes++;
  say("");
  showLines(part("report"), [["Press Check to run this stage's tests.", ""]], follow);
  showHint();
  subjects.clear();
  for (const [name, { show, does }] of Object.entries(views)) {
    show({ lines: [[`Press ${part(`tab-${name}`).textContent} to ${does}.`, ""]] }, follow);
  }
}

/**
 * Do something that needs Python, and say what it returns.
 * @param {(isLate: () => boolean) => Promise<string>} action Once `isLate()`, it shows nothing.
 */
async function perform(action) {
  if (busy) return;
  busy = true;
  const began = changes;
  const isLate = () => changes !== began;
  setBusy("true");
  // A quick action shows neither of these, and so does not flicker.
  say("");
  const slow = setTimeout(() => {
    if (!part("status").textContent) say("Starting Python…");
    part("stop").hidden = false;
  }, 500);
  try {
    say(await action(isLate));
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    if (!isLate()) {
      showLines(part("report"), [[message, "red"]], follow);
      showTab("results");
    }
    say(isLate() ? message : "That did not finish.");
  }
  clearTimeout(slow);
  part("stop").hidden = true;
  setBusy("false");
  busy = false;
  desk.refresh();
}

/** @param {() => boolean} isLate */
async function runCheck(isLate, { hint = false } = {}) {
  const stage = desk.stage();
  const { name } = stage;
  showTab("results");
  const { lines, score, kept } = await check(name, savedFiles(), testSeconds, say);
  noteScore(name, score.score);
  if (isLate()) return "";
  if (kept && !load(firstPart(stage))) save(firstPart(stage), { text: kept });
  showLines(part("report"), lines, follow);
  part("output").scrollTop = 0;
  const read = score.tests.filter(({ task }) => task === shownHint(name)?.task);
  if (read.length && read.every(({ status }) => status === "passed")) hideHint(name);
  const failing = score.tests
    .filter(({ status }) => status === "failed" || status === "todo")
    .map(({ task }) => task);
  followCheck(stage, failing);
  if (hint && failing.length) await nextHint(name, failing[0]);
  if (isLate()) return "";
  showHint();
  if (hint && !failing.length) return "No test fails, so there is nothing to hint at.";
  if (hint) part("hints").scrollIntoView({ block: "nearest" });
  return scoreInWords(score);
}

/** A site without the hidden tests cannot give every point. @param {import("./checker.js").Score} score */
function scoreInWords({ score, max_score: most, checked_at_grading: withheld }) {
  const words = `Score: ${score} / ${most}`;
  if (!withheld || score + withheld < most) return words;
  return `${words}. Every test here passes. The other ${withheld} points are checked only at grading.`;
}

/** @param {string} tab @param {(typeof views)[keyof typeof views]} view @param {() => boolean} isLate */
async function openView(tab, { ask, show }, isLate) {
  showTab(tab);
  const [{ name }, files] = [desk.stage(), savedFiles()];
  const subject = JSON.stringify([name, files]);
  if (subject === subjects.get(tab)) return "";
  subjects.delete(tab);
  show({ lines: [] }, follow);
  const answer = await ask(name, files, testSeconds, say);
  if (isLate()) return "";
  show(answer, follow);
  subjects.set(tab, subject);
  return "";
}

/** Finish an action that may have replaced some work. @param {string} outcome */
function replaced(outcome) {
  if (outcome !== UNCHANGED) clearReport();
  desk.refresh();
  return outcome;
}

const chooser = /** @type {HTMLInputElement} */ (part("file"));
chooser.onchange = () => {
  const [file] = chooser.files ?? [];
  chooser.value = "";
  if (file) perform(() => upload(file).then(replaced));
};
part("upload").onclick = () => busy || chooser.click();
part("check").onclick = () => perform(runCheck);
part("hint").onclick = () => perform((isLate) => runCheck(isLate, { hint: true }));
part("download").onclick = () => say(download());
part("reset").onclick = () => reset(desk.stage()).then(replaced).then(say);
part("add").onclick = () => askForFile(desk.stage(), desk.open);
part("plugin").onclick = () => addPlugin(desk.stage(), desk.open);
part("rename").onclick = () =>
  askToRename(desk.stage(), desk.path(), (path, outcome) => {
    desk.open(path);
    say(replaced(outcome));
  });
part("remove").onclick = () => remove(desk.path()).then(replaced).then(say);
part("stop").onclick = stop;
onTab("results");
// During a check, these tabs would show older work.
for (const [tab, view] of Object.entries(views)) {
  part(`tab-${tab}`).onclick = () => perform((isLate) => openView(tab, view, isLate));
}
offerRunning({ ...desk, open: follow });
keepCopies();
addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());

clearReport();
