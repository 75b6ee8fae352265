// The buttons and keys. Python says which actions are on offer.

import { all, enable, isEnabled, part, root } from "./dom.js";

/** @type {Record<string, string>} */
const KEYS = {
  arrowup: "raise",
  "+": "raise",
  "=": "raise",
  arrowdown: "lower",
  "-": "lower",
  h: "hit",
  s: "stand",
  d: "double",
  p: "split",
  r: "surrender",
  y: "insure",
  n: "decline",
};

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
  if (event.key !== "Enter") return all(`[data-action="${KEYS[event.key.toLowerCase()]}"]`)[0];
  if (event.target instanceof HTMLButtonElement) return event.target;
  return all("[data-phase]:not([hidden]) [data-default]")[0];
}

/** @param {(action: string) => void} act */
export function listen(act) {
  for (const button of all("[data-action]")) {
    button.addEventListener("click", (event) => {
      const action = button.dataset.action ?? "";
      // The second click of a double click can land after a quick round is over.
      if (isEnabled(button) && (event.detail < 2 || isChip(action))) act(action);
    });
  }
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
