// The buttons. Python names the actions and their keys, and says which are on offer.

import { field, hasTyped, showBet } from "./bet.js";
import { all, enable, root } from "./dom.js";

/** A longer row shows only the buttons that are on offer. */
const MOST_BUTTONS = 7;

/** @type {import("./types.js").Action[]} */
let controls = [];
/** @type {string[]} */
let allowed = [];

field.addEventListener("input", () => allow(allowed));

/**
 * Take the table of actions, and fill every row but the bet's, whose chips are in the page.
 * @param {import("./types.js").Action[]} actions
 */
export function build(actions) {
  if (JSON.stringify(actions) === JSON.stringify(controls)) return;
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
function makeButton({ name, label, keys: [key] }, isDefault) {
  const button = document.createElement("button");
  button.className = isDefault ? "bj-button bj-primary" : "bj-button";
  button.dataset.action = name;
  button.toggleAttribute("data-default", isDefault);
  button.textContent = label;
  if (!key) return button;
  button.setAttribute("aria-keyshortcuts", key.toUpperCase());
  const place = label.split("").findIndex((character) => character.toLowerCase() === key);
  const letter = document.createElement("u");
  letter.textContent = label[place] ?? key.toUpperCase();
  if (place >= 0) button.replaceChildren(label.slice(0, place), letter, label.slice(place + 1));
  else if (!isDefault) button.append(" (", letter, ")");
  return button;
}

/**
 * Only the chips are meant to be held down, and they deal no card.
 * @param {string | undefined} action
 */
export function isChip(action) {
  return action === "raise" || action === "lower";
}

/**
 * Return the buttons that a key stands for in any phase, those in sight first.
 * @param {string} key As casino/session/actions.py names it.
 */
export function buttonsFor(key) {
  const names = controls.filter(({ keys }) => keys.includes(key)).map(({ name }) => name);
  const inSight = all("[data-phase]:not([hidden]) button:not([hidden])");
  const buttons = [...inSight, ...all("[data-phase] button")];
  return buttons.filter((button) => names.includes(button.dataset.action ?? ""));
}

/**
 * Python has not yet seen a bet that is being typed, so either chip may be able to change it.
 * @param {string} action
 * @param {string[]} actions What Python offers.
 */
export function isOnOffer(action, actions) {
  return actions.includes(isChip(action) && hasTyped() ? "deal" : action);
}

/** @param {string[]} actions */
export function allow(actions) {
  allowed = actions;
  for (const button of all("[data-action]")) {
    enable(button, isOnOffer(button.dataset.action ?? "", actions));
  }
  field.readOnly = !actions.includes("deal");
}

/** @param {import("./types.js").Answer} answer */
export function offer({ phase, actions, bet, controls }) {
  const hadFocus = root.contains(document.activeElement);
  build(controls);
  allow(actions);
  showBet(bet);
  for (const row of all("[data-phase]")) {
    const appears = row.hidden && row.dataset.phase === phase;
    row.hidden = row.dataset.phase !== phase;
    const isShortened = row.dataset.phase === "insurance" || row.children.length > MOST_BUTTONS;
    for (const button of row.querySelectorAll("button")) {
      button.hidden = isShortened && !actions.includes(button.dataset.action ?? "");
    }
    const lostFocus = !row.hidden && !root.contains(document.activeElement);
    if (hadFocus && (appears || lostFocus)) focusOn(row);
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

/** @param {(action: string, isSecondClick: boolean) => void} press Also hears a disabled button. */
export function onPress(press) {
  root.addEventListener("click", (event) => {
    const button = event.target instanceof Element && event.target.closest("[data-action]");
    if (button instanceof HTMLElement) press(button.dataset.action ?? "", event.detail > 1);
  });
}
