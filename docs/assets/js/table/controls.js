// The buttons and keys. Python names the actions and their keys, and says which are on offer.

import { all, enable, isEnabled, part, root } from "./dom.js";

/** @type {import("./types.js").Action[]} */
let controls = [];

/**
 * Take the table of actions, and fill every row but the bet's, whose chips are in the page.
 * @param {import("./types.js").Action[]} actions
 */
export function build(actions) {
  controls = actions;
  for (const row of all('[data-phase]:not([data-phase="betting"])')) {
    // Leaving has a button of its own, above the felt.
    const own = actions.filter((a) => a.situation === row.dataset.phase && a.name !== "leave");
    row.replaceChildren(...own.map((action) => makeButton(action, own.length === 1)));
  }
}

/**
 * @param {import("./types.js").Action} action
 * @param {boolean} isDefault Whether Enter presses it.
 */
function makeButton({ name, label, keys }, isDefault) {
  const button = document.createElement("button");
  button.className = isDefault ? "bj-button bj-primary" : "bj-button";
  button.dataset.action = name;
  button.toggleAttribute("data-default", isDefault);
  button.textContent = label;
  if (keys.length) button.setAttribute("aria-keyshortcuts", keys[0].toUpperCase());
  const place = keys.length ? label.toLowerCase().indexOf(keys[0]) : -1;
  if (place >= 0) {
    const letter = document.createElement("u");
    letter.textContent = label[place];
    button.replaceChildren(label.slice(0, place), letter, label.slice(place + 1));
  }
  return button;
}

/**
 * Only the chips are meant to be pressed several times in a row.
 * @param {string | undefined} action
 */
export function isChip(action) {
  return action === "raise" || action === "lower";
}

/** @param {string[]} actions */
export function allow(actions) {
  for (const button of all("[data-action]")) {
    enable(button, actions.includes(button.dataset.action ?? ""));
  }
}

/** @param {import("./types.js").Answer} answer */
export function offer({ phase, actions, bet }) {
  const hadFocus = root.contains(document.activeElement);
  allow(actions);
  if (part("bet").textContent !== bet) part("bet").textContent = bet;
  for (const row of all("[data-phase]")) {
    const appears = row.hidden && row.dataset.phase === phase;
    row.hidden = row.dataset.phase !== phase;
    if (appears && hadFocus) focusOn(row);
  }
}

/**
 * A row of moves takes the focus itself, so that a stray Enter plays none of them.
 * @param {HTMLElement} row
 */
function focusOn(row) {
  const usual = /** @type {HTMLElement | null} */ (row.querySelector("[data-default]"));
  (usual ?? row).focus({ preventScroll: true });
}

/** Hide every row, so that the next one offered takes the focus. */
export function withdraw() {
  for (const row of all("[data-phase]")) row.hidden = true;
  allow([]);
}

/** @param {KeyboardEvent} event */
function buttonFor(event) {
  const key = event.key === " " ? "space" : event.key.toLowerCase().replace(/^arrow/, "");
  const focused = event.target instanceof HTMLButtonElement ? event.target : undefined;
  if (key === "enter") return focused ?? all("[data-phase]:not([hidden]) [data-default]")[0];
  if (key === "space" && focused) return undefined; // The browser presses it.
  const buttons = controls
    .filter((action) => action.keys.includes(key))
    .flatMap((action) => all(`[data-phase] [data-action="${action.name}"]`));
  return buttons.find(isEnabled) ?? buttons[0];
}

/** @param {(action: string) => void} act */
export function listen(act) {
  root.addEventListener("click", (event) => {
    const button = event.target instanceof Element && event.target.closest("[data-action]");
    if (!(button instanceof HTMLElement)) return;
    const action = button.dataset.action ?? "";
    // The second click of a double click can land after a quick round is over.
    if (isEnabled(button) && (event.detail < 2 || isChip(action))) act(action);
  });
  root.addEventListener("keydown", (event) => {
    if (part("game").hidden || event.ctrlKey || event.metaKey || event.altKey) return;
    const button = buttonFor(event);
    if (!button) return;
    // The site has shortcuts of its own on S, P and N.
    event.stopPropagation();
    event.preventDefault();
    if (!event.repeat || isChip(button.dataset.action)) button.click();
  });
}
