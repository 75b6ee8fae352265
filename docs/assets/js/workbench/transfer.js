// Work going out and coming in. Each action returns what to tell the student.
import { save, savedFiles } from "../work.js";
import { python } from "./checker.js";
import { noteCopy } from "./copies.js";
import { agreed, offer } from "./dom.js";
import { edit, nameOf, ownWork, submission, workOn } from "./stages.js";
import { pack } from "./zip.js";

const MAX_UPLOAD_MB = 5;
export const UNCHANGED = "Nothing was changed.";

/**
 * Whether these files may go. If so, the student has a copy.
 * @param {string[]} paths
 * @param {"replace" | "remove"} verb
 */
async function mayLose(paths, verb = "replace") {
  if (!paths.length) return true;
  const question = `This ${verb}s your work in ${paths.join(", ")}.`;
  if (!(await agreed(question, `Download a copy, then ${verb}`))) return false;
  const saved = savedFiles();
  offer(`${verb}d-work.zip`, pack(Object.fromEntries(paths.map((path) => [path, saved[path]]))));
  return true;
}

/** This needs no Python, so that work can be taken away whatever else has failed. */
export function download() {
  if (!Object.keys(ownWork()).length) {
    return "There is nothing to hand in yet: no file has been edited.";
  }
  offer("submission.zip", submission());
  noteCopy();
  return "Downloaded submission.zip. That is the file to hand in.";
}

/** @param {File} file */
export async function upload(file) {
  if (file.size > MAX_UPLOAD_MB * 1e6) {
    throw new Error(
      `${file.name} is over the limit of ${MAX_UPLOAD_MB} MB. ` +
        "Upload the zip that Download gave you.",
    );
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  /** @type {{files: Record<string, string>, notes: string[]}} */
  const { files, notes } = await python("unpack", file.name, content);
  const [saved, paths] = [savedFiles(), Object.keys(files)];
  const differing = paths.filter((path) => path in saved && saved[path] !== files[path]);
  if (!(await mayLose(differing))) return UNCHANGED;
  for (const path of paths) edit(path, files[path]);
  if (Object.keys(ownWork()).every((path) => path in files)) noteCopy();
  return [`Took ${paths.map((path) => path.split("/").pop()).join(", ")}.`, ...notes].join(" ");
}

/** @param {import("./stages.js").Stage} stage */
export async function reset(stage) {
  const paths = Object.keys(workOn(stage));
  if (!(await mayLose(paths))) return UNCHANGED;
  for (const path of paths) save(path, null);
  return `${stage.heading} is back to its stubs.`;
}

/** @param {string} path One of the student's own files. */
export async function remove(path) {
  if (!(await mayLose([path], "remove"))) return UNCHANGED;
  save(path, null);
  return `Removed ${nameOf(path)}.`;
}
