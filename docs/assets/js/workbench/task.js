// The Task panel: one task's text from the assignment's page, with the step that teaches it.
import { element, part } from "./dom.js";
import { openTasks } from "./stages.js";

/** @typedef {import("./stages.js").Stage} Stage */

const VERSION = 1;
const KEY = `course:${new URL("../../../", import.meta.url).pathname}:task:`;
const menu = /** @type {HTMLSelectElement} */ (part("tasks"));

/** The task that each stage shows, counted from 1. @type {Map<string, number>} */
const chosen = new Map();
/** The stage and the task whose text is shown, or is on its way. */
let shown = "";
let diagrams = 0;

/** @param {Stage} stage */
function current(stage) {
  let task = chosen.get(stage.name);
  try {
    const stored = JSON.parse(localStorage.getItem(KEY + stage.name) ?? "");
    if (stored.version === VERSION) task ??= stored.task;
  } catch {
    // Nothing is stored yet, or it cannot be read.
  }
  return task && openTasks(stage)[task - 1] ? task : 1;
}

/** @param {Stage} stage @param {number} task */
function choose(stage, task) {
  chosen.set(stage.name, task);
  try {
    localStorage.setItem(KEY + stage.name, JSON.stringify({ version: VERSION, task }));
  } catch {
    // The next visit begins at the first task.
  }
  showTask(stage);
}

/**
 * After a check, go on to the first task that fails, unless the one that is shown still does.
 * @param {Stage} stage
 * @param {number[]} failing
 */
export function followCheck(stage, failing) {
  if (failing.length && !failing.includes(current(stage))) choose(stage, failing[0]);
}

/** @param {Stage} stage */
export async function showTask(stage) {
  const [tasks, number] = [openTasks(stage), current(stage)];
  menu.replaceChildren(...tasks.map(({ title }, n) => new Option(`Task ${n + 1}: ${title}`)));
  menu.selectedIndex = number - 1;
  menu.onchange = () => choose(stage, menu.selectedIndex + 1);
  const page = `../stages/${tasks[number - 1].page}/`;
  part("lesson").setAttribute("href", page);
  const wanted = `${stage.name} ${number}`;
  if (wanted === shown) return;
  shown = wanted;
  /** @type {Element[]} */
  const blocks = await textOf(new URL(page, location.href), number).catch(() => []);
  if (wanted !== shown) return;
  if (!blocks.length) {
    shown = ""; // The next check tries again.
    blocks.push(element("p", 'The text could not be loaded. Try "Read the assignment", above.'));
  }
  part("text").replaceChildren(...blocks);
  part("text").scrollTop = 0;
  for (const source of part("text").querySelectorAll("pre.mermaid")) await draw(source);
}

/**
 * Return what lies between the end of the task before and the end of this one. The last task on a
 * page also gets what follows it.
 * @param {URL} address
 * @param {number} number
 */
async function textOf(address, number) {
  const html = await (await fetch(address)).text();
  const page = new DOMParser().parseFromString(html, "text/html");
  const blocks = [...page.querySelectorAll("article > :not(h1, script, style)")];
  const tasks = blocks.filter((block) => taskOf(block));
  const index = tasks.findIndex((heading) => taskOf(heading) === number);
  if (index < 0) return [];
  /** @param {Element} heading */
  const end = (heading) =>
    blocks.findIndex(
      (block, at) =>
        at > blocks.indexOf(heading) && isHeading(block) && block.tagName <= heading.tagName,
    );
  const isLast = index === tasks.length - 1;
  const own = blocks.slice(index && end(tasks[index - 1]), isLast ? undefined : end(tasks[index]));
  for (const block of own) adapt(block, address);
  return own;
}

/** @param {Element} block */
const isHeading = (block) => /^H\d$/.test(block.tagName);

/** The number in a task's heading, or else 0. @param {Element} block */
const taskOf = (block) =>
  Number(isHeading(block) && block.textContent.match(/^Task (\d+)/)?.[1]) || 0;

/** Make links work from this page, without leaving it. @param {Element} block @param {URL} from */
function adapt(block, from) {
  if (isHeading(block)) block.removeAttribute("id");
  for (const mark of block.querySelectorAll(".headerlink")) mark.remove();
  for (const image of block.querySelectorAll("img")) {
    image.src = new URL(image.getAttribute("src") ?? "", from).href;
  }
  for (const link of block.querySelectorAll("a[href]")) {
    const to = new URL(link.getAttribute("href") ?? "", from);
    if (to.pathname === location.pathname) link.replaceWith(...link.childNodes);
    Object.assign(link, { href: to.href, target: "lesson" });
  }
}

/** The theme draws only the diagrams that a page begins with. @param {Element} source */
async function draw(source) {
  const { mermaid } = /** @type {any} */ (window); // The stand-in of diagrams.js, or what it loaded.
  const { svg } = await mermaid.render(`wb-figure-${diagrams++}`, source.textContent);
  const figure = element("div", "", { className: "wb-figure" });
  figure.attachShadow({ mode: "open" }).innerHTML = svg;
  source.replaceWith(figure);
}

part("fold").onclick = () => {
  part("task").hidden = !part("task").hidden;
  part("fold").textContent = part("task").hidden ? "Show task" : "Hide task";
};
