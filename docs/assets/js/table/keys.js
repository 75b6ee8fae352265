// The keyboard, while a game is on.

import { field } from "./bet.js";
import { buttonsFor, isChip } from "./controls.js";
import { all, part, root } from "./dom.js";

const TYPING = `textarea, select, [contenteditable], [data-md-component="search"] *,
  input:not([type="radio"], [type="checkbox"], [type="button"])`;

/** Whether a key is for the browser, or for a field such as search. @param {KeyboardEvent} event */
export function isForOthers({ target, ctrlKey, metaKey, altKey }) {
  const isTyping = target instanceof Element && target !== field && target.matches(TYPING);
  return isTyping || ctrlKey || metaKey || altKey;
}

/**
 * Return the button that a key presses. A key that is not the table's just now has none.
 * @param {string} key
 * @param {Element} focused
 */
function buttonFor(key, focused) {
  if (key.length > 1 && !root.contains(focused)) {
    // Elsewhere, these keys scroll the page and follow its links.
    if (key !== "enter" || focused !== document.body) return undefined;
  }
  if (focused === field && !["enter", "up", "down"].includes(key)) return undefined;
  const pressable = focused instanceof HTMLButtonElement ? focused : undefined;
  if (key === "enter") return pressable ?? all("[data-phase]:not([hidden]) [data-default]")[0];
  if (key === "space" && pressable) return undefined; // The browser presses it.
  return buttonsFor(key)[0];
}

/** @param {KeyboardEvent} event */
function hear(event) {
  const focused = event.target instanceof Element ? event.target : document.body;
  if (part("game").hidden || isForOthers(event)) return;
  const key = event.key === " " ? "space" : event.key.toLowerCase().replace(/^arrow/, "");
  if (/^[0-9$]$/.test(key) && !field.readOnly) return field.focus({ preventScroll: true });
  const button = buttonFor(key, focused);
  if (!button) return;
  event.stopPropagation();
  event.preventDefault();
  if (!event.repeat || isChip(button.dataset.action)) button.click();
}

/** The theme has shortcuts on S, P and N for the whole window, so the table hears each key first. */
export function listenToKeys() {
  addEventListener("keydown", hear, { capture: true });
}
