// `course practice`, at the end of a stage's page. `course site` has worked out every answer.
import { available } from "../runtime.js";
import { Card } from "./card.js";
import { owed, record } from "./owed.js";

/** @typedef {import("./card.js").Variant} Variant */
/** @typedef {{id: string, stage: number, idea: string, variants: Variant[]}} Generator */

const FILES = new URL("../../practice/", import.meta.url);

/** @param {string} stage @returns {Promise<Generator[]>} None, if they cannot be had. */
async function generatorsOf(stage) {
  try {
    const file = new URL(`${encodeURIComponent(stage)}.json`, FILES);
    return (await (await fetch(file, { cache: "no-cache" })).json()).generators;
  } catch {
    return [];
  }
}

/** Choose among the variants that have been missed the least. @param {Generator} generator */
function freshVariant({ id, variants }) {
  const seen = owed()[id] ?? [];
  const times = variants.map((_, at) => seen.filter((each) => each === at).length);
  const fresh = [...times.keys()].filter((at) => times[at] === Math.min(...times));
  return fresh[Math.floor(Math.random() * fresh.length)];
}

/** Ask what is owed, and then the stage's questions. @param {Card} card @param {string} stage */
async function practise(card, stage) {
  const others = new Set(Object.keys(owed()).map((id) => id.split("/")[0]));
  others.delete(stage);
  const [own, ...rest] = await Promise.all([stage, ...others].map(generatorsOf));
  if (!own.length) {
    card.open("The questions could not be loaded. Check your connection, or run the command.");
    return;
  }
  const all = [...rest.flat(), ...own];
  const stillOwed = () => all.filter(({ id }) => id in owed());
  const waiting = [...new Set([...stillOwed(), ...own])];
  for (let next = waiting.shift(); next; next = waiting.shift()) {
    const at = freshVariant(next);
    const variant = next.variants[at];
    const count = waiting.length ? `${waiting.length} more after this` : "the last one";
    const again = next.id in owed() ? ", again" : "";
    card.open(`Stage ${next.stage}${again}: ${next.idea} (${count})`, variant.question);
    const isRight = await (variant.model ? card.onPaper(variant) : card.byLetters(variant));
    if (isRight === null) continue;
    record(next.id, at, isRight);
    if (!isRight) waiting.push(next);
    const after = isRight ? "" : "This idea will come back, in a new question.";
    const notes = [variant.why, after].filter(Boolean).map((each) => `<p>${each}</p>`);
    card.status.insertAdjacentHTML("beforeend", notes.join(""));
    if (card.status.hasChildNodes()) await card.pressed(["Next"]);
  }
  const ideas = [...new Set(stillOwed().map(({ idea }) => idea))].join(", ");
  card.open(`That was every question.${ideas && ` You will be asked again about: ${ideas}.`}`);
}

const place = document.querySelector("div.practice[data-stage]");
if (place instanceof HTMLElement && (await available())) {
  const card = new Card();
  place.append(card.body, card.status, card.buttons);
  /** @param {string} label */
  const invite = async (label) => {
    await card.pressed([label], { focus: false });
    card.status.textContent = "Loading the questions.";
    await practise(card, place.dataset.stage ?? "");
    invite("Start again");
  };
  invite("Answer them here");
}
