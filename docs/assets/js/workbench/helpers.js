// Adding a file of the student's own to a stage.
import { part } from "./dom.js";
import { edit, filesOf, nameOf, stages } from "./stages.js";

/** @typedef {import("./stages.js").Stage} Stage */

// Python cannot import a module that has a keyword's name. The last five are never graded.
const RESERVED = `and as assert async await break class continue def del elif else except false
  finally for from global if import in is lambda none nonlocal not or pass raise return true try
  while with yield conftest setup sitecustomize start usercustomize`.split(/\s+/);

/** Why a module cannot have this name, if it cannot. @param {Stage} stage @param {string} module */
function refusal(stage, module) {
  const name = `${module}.py`.toLowerCase();
  /** @param {Record<string, string>} files */
  const isIn = (files) => Object.keys(files).some((path) => nameOf(path).toLowerCase() === name);
  if (!/^[a-z]\w*$/i.test(module)) {
    return "Start with a letter, and use only a to z, digits and _, as in my_helpers.py.";
  }
  if (RESERVED.includes(module.toLowerCase())) {
    return `"${module}" has a special meaning to Python or to the course. Choose another name.`;
  }
  if (isIn(filesOf(stage))) return `This stage already has ${name}. Choose another name.`;
  // The grader finds an exercise by its name, in any folder but a lab's.
  if (stage.name.startsWith("lab_")) return "";
  const owner = stages.find(({ stubs }) => isIn(stubs));
  return owner ? `${name} is an exercise of ${owner.heading}. Choose another name.` : "";
}

/** @param {Stage} stage @param {(path: string, line: number) => void} open */
export function askForFile(stage, open) {
  const dialog = /** @type {HTMLDialogElement} */ (part("naming"));
  const input = /** @type {HTMLInputElement} */ (part("name"));
  input.value = part("refusal").textContent = "";
  part("cancel").onclick = () => dialog.close();
  dialog.onsubmit = (event) => {
    event.preventDefault();
    const module = input.value.trim().replace(/\.py$/i, "");
    part("refusal").textContent = refusal(stage, module);
    if (part("refusal").textContent) return;
    dialog.close();
    const path = `stages/${stage.name}/${module}.py`;
    const example = `from stages.${stage.name}.${module} import my_function`;
    edit(path, `# To use a function from here in another file, write:\n# ${example}\n\n`);
    open(path, 4);
  };
  dialog.showModal();
}
