// The left half of the workbench: which stage and file are open.
import { onChangeElsewhere } from "../work.js";
import { element, part } from "./dom.js";
import { createEditor } from "./editor.js";
import { borrowed, edit, filesOf, setBorrowed, stageOf, stages, workOn } from "./stages.js";
import { showWarnings } from "./warnings.js";

/** @param {{onCheck: () => void, onStage: () => void}} listeners */
export async function createDesk({ onCheck, onStage }) {
  const menu = /** @type {HTMLSelectElement} */ (part("stage"));
  const borrow = /** @type {HTMLInputElement} */ (part("borrow"));
  const asked = new URLSearchParams(location.search).get("stage");
  const latest = stages.findLast((each) => Object.keys(workOn(each)).length);
  let stage = stages.find((each) => each.name === asked) ?? latest ?? stages[0];
  let path = "";

  const editor = await createEditor(part("editor"), {
    onCheck,
    onEdit(edited, text) {
      edit(edited, text);
      showWarnings(stage);
    },
  });

  /** @param {string} file */
  function tab(file) {
    const name = file.split("/").slice(2).join("/");
    const button = element("button", name, { ariaPressed: String(file === path) });
    if (file in stage.given) button.append(element("small", " read only"));
    button.onclick = () => {
      open(file);
      /** @type {HTMLElement} */ (part("files").querySelector("[aria-pressed=true]")).focus();
    };
    return button;
  }

  function refresh() {
    const files = filesOf(stage);
    if (!(path in files)) path = Object.keys(files)[0];
    menu.value = stage.name;
    borrow.checked = borrowed().includes(stage.name);
    part("lend").hidden = !stage.lends;
    part("lesson").setAttribute("href", `../stages/${stage.name}/`);
    part("files").replaceChildren(...Object.keys(files).map(tab));
    editor.show(path, files[path], path in stage.given);
    showWarnings(stage);
  }

  /** @param {string} file @param {number} [line] */
  function open(file, line) {
    stage = stageOf(file) ?? stage;
    path = file;
    history.replaceState(null, "", `?stage=${stage.name}`);
    refresh();
    if (line) editor.goTo(line);
  }

  menu.append(...stages.map(({ heading, name }) => new Option(heading, name)));
  menu.onchange = () => {
    open(`stages/${menu.value}/`);
    onStage();
  };
  borrow.onchange = () => setBorrowed(stage, borrow.checked);
  onChangeElsewhere(refresh);
  refresh();
  return { open, refresh, stage: () => stage };
}
