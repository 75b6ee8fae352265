// The bet, which the player can type. Python reads what is typed, with the next action.

import { part } from "./dom.js";

export const field = /** @type {HTMLInputElement} */ (part("bet"));
let isTyped = false;

field.addEventListener("input", () => {
  isTyped = true;
  field.ariaInvalid = "false";
});
field.addEventListener("focus", () => field.select());

export function hasTyped() {
  return isTyped;
}

/** Hand over what has been typed since the last call, if anything. */
export function takeTyped() {
  const typed = isTyped ? field.value : null;
  isTyped = false;
  return typed;
}

/** @param {string} bet What the player is still typing is left alone. */
export function showBet(bet) {
  if (isTyped || field.value === bet) return;
  field.value = bet;
  field.ariaInvalid = "false";
  if (document.activeElement === field) field.select();
}

/** Keep a bet that Python has refused, for the player to correct. @param {string} typed */
export function refuseBet(typed) {
  field.value = typed;
  field.ariaInvalid = "true";
  isTyped = true;
  field.focus({ preventScroll: true });
  field.select();
}
