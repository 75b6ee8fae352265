// The tabs of the right half. Each tab in the markup names its panel with `aria-controls`.
import { part } from "./dom.js";

const tabs = [...part("tabs").querySelectorAll("button")];

/** @param {string} name */
export function showTab(name) {
  for (const tab of tabs) {
    const isShown = tab === part(`tab-${name}`);
    tab.ariaPressed = String(isShown);
    const panel = document.getElementById(tab.getAttribute("aria-controls") ?? "");
    if (panel) panel.hidden = !isShown;
  }
}

/** @param {string} name @param {() => void} [then] */
export function onTab(name, then) {
  part(`tab-${name}`).onclick = () => {
    showTab(name);
    then?.();
  };
}
