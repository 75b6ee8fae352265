// The marks file: downloading it, and loading it back.

import { DATA } from "./data.js";
import { counted, tell } from "./dom.js";
import { isDone, readMark } from "./mark.js";
import { absorb, allMarks, lastDownload, markOf, noteDownload } from "./store.js";

export function download() {
  const marks = allMarks();
  // `course grade` takes the latest file, and another computer's clock may be ahead of this one.
  const saved = Math.max(Date.now(), lastDownload() + 1, ...marks.map((mark) => mark.changed));
  const { format, version, grader, shared } = DATA;
  const file = {
    format,
    version,
    class: DATA.class,
    grader,
    saved: new Date(saved),
    shared,
    marks,
  };
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(file)], { type: "application/json" }));
  link.download = DATA.download;
  link.click();
  noteDownload(saved);
  const left = DATA.works.filter((work) => !isDone(work, markOf(work))).length;
  tell(
    `Downloaded ${DATA.download}. ${left ? `Still to mark: ${left}.` : "Everything is marked."}`,
  );
}

/**
 * Take in a file's marks, or none of them. Return what to tell the grader.
 * @param {any} file
 */
export function takeIn(file) {
  const damaged = "That is not a marks file, or it is damaged. Nothing was loaded.";
  if (!Number.isInteger(file?.version) || !Array.isArray(file.marks)) return damaged;
  if (file.version > DATA.version) return "That file is from a newer page. Load it there.";
  if (file.class !== DATA.class) return "That file is for another class. Nothing was loaded.";
  if (file.grader !== DATA.grader) {
    return `That file has the marks of ${String(file.grader).slice(0, 60)}. Load it in their page.`;
  }
  const marks = file.marks.map(readMark);
  if (marks.includes(null)) return damaged;
  const isAllDownloaded = allMarks().every((mark) => mark.changed <= lastDownload());
  const older = absorb(marks);
  if (isAllDownloaded) noteDownload(new Date(file.saved).getTime() || 0);
  const kept = older ? ` For ${older}, this browser has later changes, and they were kept.` : "";
  return `Loaded marks for ${counted(marks.length, "submission")}.${kept}`;
}

/** @param {File} file */
export async function load(file) {
  if (file.size > DATA.limits.bytes)
    return "That file is too large to be marks. Nothing was loaded.";
  const parsed = await file
    .text()
    .then(JSON.parse)
    .catch(() => null);
  return takeIn(parsed);
}
