// Work going out and coming in. Each action returns what to tell the student.
import { save, savedFiles } from "../work.js";
import { python } from "./checker.js";
import { agreed, offer } from "./dom.js";
import { edit, workOn } from "./stages.js";

const MAX_UPLOAD_MB = 5;
const UNCHANGED = "Nothing was changed.";

/** @param {string} name @param {string} base64 */
function offerZip(name, base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  offer(name, bytes);
}

/** Whether these files may go. If so, the student has a copy. @param {string[]} paths */
async function mayReplace(paths) {
  if (!paths.length) return true;
  if (!(await agreed(`This replaces your work in ${paths.join(", ")}.`))) return false;
  const saved = savedFiles();
  const files = Object.fromEntries(paths.map((path) => [path, saved[path]]));
  offerZip("replaced-work.zip", await python("backup", files));
  return true;
}

export async function download() {
  offerZip("submission.zip", await python("submission", savedFiles()));
  return "Downloaded submission.zip. That is the file to hand in.";
}

/** @param {File} file */
export async function upload(file) {
  if (file.size > MAX_UPLOAD_MB * 1e6) {
    throw new Error(
      `${file.name} is over the limit of ${MAX_UPLOAD_MB} MB. ` +
        "Upload the zip that Download or `course submit` gave you.",
    );
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  /** @type {{files: Record<string, string>, notes: string[]}} */
  const { files, notes } = await python("unpack", file.name, content);
  const [saved, paths] = [savedFiles(), Object.keys(files)];
  const differing = paths.filter((path) => path in saved && saved[path] !== files[path]);
  if (!(await mayReplace(differing))) return UNCHANGED;
  for (const path of paths) edit(path, files[path]);
  return [`Took ${paths.map((path) => path.split("/").pop()).join(", ")}.`, ...notes].join(" ");
}

/** @param {import("./stages.js").Stage} stage */
export async function reset(stage) {
  const paths = Object.keys(workOn(stage));
  if (!(await mayReplace(paths))) return UNCHANGED;
  for (const path of paths) save(path, null);
  return `${stage.heading} is back to its stubs.`;
}
