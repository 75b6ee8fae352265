// The left half of the workbench: which stage and file are open.
import { isPlugin } from "../plugins.js";
import { onChangeElsewhere } from "../work.js";
import { element, part } from "./dom.js";
import { createEditor } from "./editor.js";
import { canPlayPlugins, takesPlugin } from "./plugin.js";
import {
  borrowed,
  edit,
  filesOf,
  lends,
  nameOf,
  setBorrowed,
  stageOf,
  stages,
  workOn,
} from "./stages.js";
import { showTask } from "./task.js";
import { showWarnings } from "./warnings.js";

/**
 * @param {object} listeners
 * @param {() => void} listeners.onCheck
 * @param {() => void} listeners.onStage Called when a stage is chosen, or borrowed, or given back.
 */
export async function createDesk({ onCheck, onStage }) {
  const menu = /** @type {HTMLSelectElement} */ (part("stage"));
  const borrow = /** @type {HTMLInputElement} */ (part("borrow"));
  const address = new URLSearchParams(location.search);
  const asked = address.get("stage");
  const latest = stages.findLast((each) => Object.keys(workOn(each)).length);
  const first = stages.find((each) => !each.name.startsWith("lab_")) ?? stages[0];
  // A link names a stage in full, by its number, or by one of its further pages.
  const prefix = `s${asked?.padStart(2, "0")}_`;
  const linked =
    stages.find(({ name }) => name === asked || name.startsWith(prefix)) ??
    stages.find(({ name }) => asked?.startsWith(`${name}_`));
  let stage = linked ?? latest ?? first;
  let path = `stages/${stage.name}/${address.get("file")}`;
  if (asked && !linked) {
    part("astray").textContent =
      `Your link is to the stage "${asked.slice(0, 40)}", which has not been released on this ` +
      `site. This is ${stage.heading}.`;
  }

  const editor = await createEditor(part("editor"), {
    onCheck,
    onEdit(edited, text) {
      edit(edited, text);
      offerTable();
      showWarnings(stage);
    },
  });

  /** @param {string} file */
  function tab(file) {
    const button = element("button", nameOf(file), { ariaPressed: String(file === path) });
    if (file in stage.given) button.append(element("small", " read only"));
    button.onclick = () => {
      open(file);
      /** @type {HTMLElement} */ (part("files").querySelector("[aria-pressed=true]")).focus();
    };
    return button;
  }

  function offerTable() {
    part("play").hidden = !(isPlugin(path) && canPlayPlugins);
    part("play").setAttribute("href", `../play/?${new URLSearchParams({ plugin: path })}`);
  }

  function refresh() {
    const files = filesOf(stage);
    if (!(path in files)) path = Object.keys(files)[0];
    menu.value = stage.name;
    borrow.checked = borrowed().includes(stage.name);
    part("lend").hidden = !lends[stage.name];
    showTask(stage);
    part("files").replaceChildren(...Object.keys(files).map(tab));
    const isHandedOut = path in stage.stubs || path in stage.given;
    part("rename").hidden = part("remove").hidden = isHandedOut;
    part("plugin").hidden = !takesPlugin(stage);
    offerTable();
    editor.show(path, files[path], path in stage.given);
    showWarnings(stage);
  }

  /** @param {string} file @param {number} [line] */
  function open(file, line) {
    stage = stageOf(file) ?? stage;
    path = file;
    refresh();
    part("astray").textContent = "";
    const query = new URLSearchParams({ stage: stage.name, file: nameOf(path) });
    history.replaceState(null, "", `?${query}`);
    const tabs = part("files");
    const shown = /** @type {HTMLElement} */ (tabs.querySelector("[aria-pressed=true]"));
    tabs.scrollLeft =
      shown.offsetLeft - tabs.offsetLeft - (tabs.clientWidth - shown.offsetWidth) / 2;
    if (line) editor.goTo(line);
  }

  menu.append(...stages.map(({ heading, name }) => new Option(heading, name)));
  menu.onchange = () => {
    open(`stages/${menu.value}/`);
    onStage();
  };
  borrow.onchange = () => {
    setBorrowed(stage, borrow.checked);
    onStage();
  };
  onChangeElsewhere(refresh);
  refresh();

  /** Go to the line that the page's address names, once the editor is in sight. */
  function showLinkedLine() {
    const line = Number.parseInt(address.get("line") ?? "", 10);
    if (linked && line) editor.goTo(line);
  }

  return { open, refresh, showLinkedLine, stage: () => stage, path: () => path };
}
