// Finding and making the table's elements. Its fixed markup is in play.md.

export const root = /** @type {HTMLElement} */ (document.getElementById("table"));

/** @param {string} name */
export function part(name) {
  return /** @type {HTMLElement} */ (root.querySelector(`[data-part="${name}"]`));
}

/** @param {string} selector */
export function all(selector) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * @param {string} className
 * @param {...(Node | string)} children Strings go in as text.
 */
export function box(className, ...children) {
  const element = document.createElement("div");
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * Unlike `disabled`, this lets a button keep the focus while cards are moving.
 * @param {HTMLElement} button
 * @param {boolean} enabled
 */
export function enable(button, enabled) {
  button.setAttribute("aria-disabled", String(!enabled));
}

/** @param {HTMLElement} button */
export function isEnabled(button) {
  return button.getAttribute("aria-disabled") === "false";
}
