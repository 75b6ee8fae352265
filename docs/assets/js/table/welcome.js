// The welcome screen's choices.

import { pluginPaths } from "../plugins.js";
import { onChangeElsewhere } from "../work.js";
import { drawCard } from "./cards.js";
import { all, part } from "./dom.js";
import { hasRoundWaiting, onBankrollChange } from "./stores.js";

export const form = /** @type {HTMLFormElement} */ (part("welcome"));
export const mine = /** @type {HTMLInputElement} */ (form.elements.namedItem("mine"));

/** Whether Start plays recorded deals, as a site without the finished game does. */
function isRecorded() {
  return "recorded" in form.dataset && !mine.checked;
}

/** @returns {import("./types.js").Choices & {pace: number}} */
export function choices() {
  const data = new FormData(form);
  return {
    rules: String(data.get("rules")),
    bots: isRecorded() ? 0 : Number(data.get("bots")),
    pace: Number(data.get("pace")),
    mine: mine.checked,
    plugins: data.getAll("plugin").map(String),
  };
}

/** A round that is waiting has rules and players of its own. */
export function showWaitingRound() {
  const { mine, plugins } = choices();
  const isWaiting = !mine && !plugins.length && !isRecorded() && hasRoundWaiting();
  part("waiting").hidden = !isWaiting;
  part("recorded").hidden = !isRecorded();
  for (const choice of all("[data-new-game]")) choice.hidden = isWaiting || isRecorded();
  part("start").textContent = isWaiting ? "Resume the round" : "Start";
}

export function askedPlugins() {
  return new URLSearchParams(location.search).getAll("plugin");
}

/**
 * A ticked file stays even if it is no plugin, so that Start can say what is wrong with it.
 * @param {string[]} ticked
 */
function listPlugins(ticked) {
  const labels = [...new Set([...pluginPaths(), ...ticked])].map((value) => {
    const tick = { type: "checkbox", name: "plugin", value, checked: ticked.includes(value) };
    const label = document.createElement("label");
    label.append(Object.assign(document.createElement("input"), tick), ` Play with ${value}`);
    return label;
  });
  part("plugins").replaceChildren(...labels);
  showWaitingRound();
}

export function offerChoices() {
  listPlugins(askedPlugins());
  onChangeElsewhere(() => listPlugins(choices().plugins));
  onBankrollChange(showWaitingRound);
  form.addEventListener("change", showWaitingRound);
}

form.addEventListener("submit", (event) => event.preventDefault());
part("fan").append(
  ...[
    ["10", "clubs"],
    ["J", "diamonds"],
    ["Q", "clubs"],
    ["K", "hearts"],
    ["A", "spades"],
  ].map(([rank, suit]) => drawCard({ rank, suit, name: "" })),
);
