// Adding a file of the student's own to a stage, and renaming it.
import { save, unreadable } from "../work.js";
import { part } from "./dom.js";
import { edit, filesOf, nameOf, ownWork, stageOf, stages } from "./stages.js";

/** @typedef {import("./stages.js").Stage} Stage */

// Python cannot import a module that has a keyword's name. The last five are never graded.
const RESERVED = `and as assert async await break class continue def del elif else except false
  finally for from global if import in is lambda none nonlocal not or pass raise return true try
  while with yield conftest setup sitecustomize start usercustomize`.split(/\s+/);

/**
 * Why a module cannot have this name, if it cannot.
 * @param {Stage} stage
 * @param {string} folder
 * @param {string} module
 * @param {string} own The file that is being renamed, which is not in its own way.
 */
function refusal(stage, folder, module, own) {
  const name = `${module}.py`.toLowerCase();
  if (!/^[a-z]\w*$/i.test(module)) {
    return "Start with a letter, and use only a to z, digits and _, as in my_helpers.py.";
  }
  if (RESERVED.includes(module.toLowerCase())) {
    return `"${module}" has a special meaning to Python or to the course. Choose another name.`;
  }
  const taken = Object.keys({ ...filesOf(stage), ...unreadable() }).filter((path) => path !== own);
  if (taken.some((path) => path.toLowerCase() === folder.toLowerCase() + name)) {
    return `This stage already has ${name}. Choose another name.`;
  }
  // The grader finds an exercise by its name, in any folder but a lab's.
  if (stage.name.startsWith("lab_")) return "";
  const isNamedSo = (/** @type {string} */ path) => nameOf(path).toLowerCase() === name;
  const owner = stages.find(({ stubs }) => Object.keys(stubs).some(isNamedSo));
  return owner ? `${name} is an exercise of ${owner.heading}. Choose another name.` : "";
}

/**
 * Ask until the name is a good one, or the student gives up.
 * @param {Stage} stage
 * @param {string} own The file to rename. Without one, the name is for a new file.
 * @param {(path: string) => void} then
 */
function askForName(stage, own, then) {
  const dialog = /** @type {HTMLDialogElement} */ (part("naming"));
  const input = /** @type {HTMLInputElement} */ (part("name"));
  const folder = own ? own.replace(/[^/]*$/, "") : `stages/${stage.name}/`;
  input.value = own.slice(folder.length);
  part("asked").textContent = own ? `New name for ${input.value}` : "Name of the new file";
  part("named").textContent = own ? "Rename" : "Add";
  part("refusal").textContent = "";
  part("cancel").onclick = () => dialog.close();
  dialog.onsubmit = (event) => {
    event.preventDefault();
    const module = input.value.trim().replace(/\.py$/i, "");
    part("refusal").textContent = refusal(stage, folder, module, own);
    if (part("refusal").textContent) return;
    dialog.close();
    if (`${folder}${module}.py` !== own) then(`${folder}${module}.py`);
  };
  dialog.showModal();
  input.setSelectionRange(0, input.value.lastIndexOf("."));
}

/** The name by which any file can import this one. @param {string} path */
const dotted = (path) => path.replace(/\.py$/, "").replaceAll("/", ".");

/** @param {Stage} stage @param {(path: string, line: number) => void} open */
export function askForFile(stage, open) {
  askForName(stage, "", (path) => {
    const example = `from ${dotted(path)} import my_function`;
    edit(path, `# To use a function from here in another file, write:\n# ${example}\n\n`);
    open(path, 4);
  });
}

/** @param {Stage} stage @param {string} path @param {(path: string, outcome: string) => void} done */
export function askToRename(stage, path, done) {
  askForName(stage, path, (renamed) => {
    const text = ownWork()[path];
    if (text === undefined) return done(path, `Another tab has removed ${nameOf(path)}.`);
    save(path, null); // First, so that storage which is nearly full has room.
    edit(renamed, text);
    const notes = followRename(path, renamed);
    done(renamed, [`Renamed ${nameOf(path)} to ${nameOf(renamed)}.`, ...notes].join(" "));
  });
}

/**
 * Change each `from OLD import`. Any other import binds the old name, and is the student's to fix.
 * @param {string} from
 * @param {string} to
 * @returns {string[]} What to tell the student.
 */
function followRename(from, to) {
  const [before, after] = [from, to].map((path) => dotted(path).replace(/.*\./, ""));
  const folder = from.replace(/[^/]*$/, "");
  const [changed, left] = [[], []].map((empty) => /** @type {string[]} */ (empty));
  for (const [path, text] of Object.entries(ownWork())) {
    const isBeside = path.replace(/[^/]*$/, "") === folder;
    const names = [dotted(from), ...(isBeside ? [before, `.${before}`] : [])];
    const lines = text.split("\n").map((line, index) => {
      const [, start, name, rest] = line.match(/^([#\s]*from\s+)(\S+)(\s+import\b.*)/s) ?? [];
      if (names.includes(name)) return start + name.slice(0, -before.length) + after + rest;
      const isImport = /^\s*(from|import)\s/.test(line) && line.split(/\W+/).includes(before);
      const isOurs = line.includes("stages.") ? line.includes(`.${stageOf(from)?.name}`) : isBeside;
      if (isImport && isOurs) left.push(`${nameOf(path)}, line ${index + 1}`);
      return line;
    });
    if (lines.join("\n") === text) continue;
    edit(path, lines.join("\n"));
    if (path !== to) changed.push(nameOf(path));
  }
  return [
    ...(changed.length ? [`Changed the import in ${changed.join(", ")}.`] : []),
    ...(left.length ? [`The old name is still in ${left.join("; ")}.`] : []),
  ];
}
