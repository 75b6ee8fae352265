// Whatever the student must know about the safety of their work.
import { canStore, dropUnreadable, hasUnsaved, load, save, unreadable } from "../work.js";
import { element, offer, part } from "./dom.js";

/** @typedef {[text: string, label?: string, action?: () => void]} Warning */

/** @param {import("./stages.js").Stage} stage @returns {Generator<Warning>} */
function* warnings(stage) {
  const stuck = unreadable();
  if (Object.keys(stuck).length) {
    yield [
      `What is saved for ${Object.keys(stuck).join(", ")} is damaged, or comes from a newer ` +
        "version of this site. It has been left alone, so edits there are not saved. Try reloading.",
      "Download it, and save over it",
      () => {
        offer("unreadable-work.json", JSON.stringify(stuck, null, 1));
        dropUnreadable();
      },
    ];
  } else if (hasUnsaved() || !canStore()) {
    yield [
      "Your work is not being saved: this browser's storage is switched off or full. " +
        "Press Download before you close the page.",
    ];
  }
  for (const [path, stub] of Object.entries(stage.stubs)) {
    const saved = load(path);
    if (saved?.stub === undefined || saved.stub === stub) continue;
    yield [
      `The stub of ${path} has changed since you began. Your work is untouched.`,
      "Download the new stub",
      () => {
        offer(`${path.split("/").pop()}.new`, stub);
        save(path, { ...(load(path) ?? saved), stub });
      },
    ];
  }
}

let shown = "";

/** @param {import("./stages.js").Stage} stage */
export function showWarnings(stage) {
  const found = [...warnings(stage)];
  const texts = found.map(([text]) => text).join();
  if (texts === shown) return; // A screen reader would repeat them at every key.
  shown = texts;
  const rows = found.map(([text, label, action]) => {
    const row = element("p", `${text} `);
    const onclick = () => {
      action?.();
      showWarnings(stage);
    };
    if (label) row.append(element("button", label, { onclick }));
    return row;
  });
  part("warnings").replaceChildren(...rows);
}
