// Building the page. Every string becomes a text node, and never markup.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  for (const child of children) element.append(child);
  return element;
}

/**
 * A button for the mouse. A key does the same, so Tab passes over it.
 * @param {string} text
 * @param {boolean} pressed
 * @param {() => void} action
 */
export function choice(text, pressed, action) {
  const button = make("button", `choice ${text.toLowerCase()}`, text);
  button.tabIndex = -1;
  button.setAttribute("aria-pressed", String(pressed));
  button.onclick = (event) => {
    event.stopPropagation();
    action();
  };
  return button;
}

/**
 * Show `words in backticks` as code.
 * @param {string} text
 */
export function prose(text) {
  return text.split(/`([^`\n]+)`/).map((part, n) => (n % 2 ? make("code", "", part) : part));
}

/**
 * Say what a key did, or why it did nothing.
 * @param {string} text
 */
export function tell(text) {
  byId("said").textContent = text;
}

/**
 * Say something that must not be missed. It stays in sight.
 * @param {string} text
 */
export function alarm(text) {
  byId("alarm").textContent = text;
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * @param {number} position
 * @param {number} length
 */
export function within(position, length) {
  return Math.max(0, Math.min(length - 1, position));
}
