// The box for writing a comment, with the grader's earlier comments to choose from.

import { DATA } from "./data.js";
import { byId, choice, make, prose } from "./dom.js";
import { isAt, isSuggested } from "./mark.js";
import { allMarks, change, keepDraft, markOf } from "./store.js";

/** @import {Work} from "./data.js" */
/** @import {Draft} from "./store.js" */

const MOST_OFFERED = 8;

/**
 * Those of this stage come first, and then the commonest.
 * @param {Work} work
 */
function earlierComments(work) {
  /** @type {Map<string, number>} */
  const uses = new Map();
  for (const mark of allMarks()) {
    for (const { text } of mark.comments.filter((comment) => !comment.finding)) {
      uses.set(text, (uses.get(text) ?? 0) + (mark.stage === work.stage ? 1000 : 1));
    }
  }
  return [...uses].sort((a, b) => b[1] - a[1]).map(([text]) => text);
}

/**
 * Write the grader's comment at a place, change it, or remove it by leaving it empty.
 * @param {Work} work
 * @param {Draft} place With `text`, that one of the comments there.
 * @param {() => void} onSaved
 */
export function editComment(work, place, onSaved) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("commenting"));
  const box = /** @type {HTMLTextAreaElement} */ (byId("comment"));
  const earlier = earlierComments(work);
  const here = markOf(work).comments.filter((c) => !isSuggested(work, c) && isAt(c, place));
  const old = "text" in place ? here.find(({ text }) => text === place.text) : here[0];
  /** @type {string[]} */
  let offered = [];
  let picked = -1;

  /** @param {string} typed */
  function save(typed) {
    // Half of an emoji cannot be written to a file.
    const text = new TextDecoder().decode(new TextEncoder().encode(typed.trim()));
    change([work], (mark) => {
      mark.comments = mark.comments.filter(
        (each) => isSuggested(work, each) || !isAt(each, place) || each.text !== old?.text,
      );
      if (text) mark.comments.push({ file: place.file, line: place.line, text });
    });
    keepDraft(work, null);
    dialog.close();
    onSaved();
  }

  function offer() {
    const words = box.value.toLowerCase().split(/\s+/);
    const fitting = earlier.filter((text) => words.every((w) => text.toLowerCase().includes(w)));
    offered = fitting.filter((text) => text !== box.value).slice(0, MOST_OFFERED);
    const items = offered.map((text, n) => {
      const item = make("li", n === picked ? "current" : "", make("span", "", ...prose(text)));
      item.classList.add("split");
      item.append(choice("Change", false, () => type(text)));
      item.onclick = () => save(text);
      return item;
    });
    byId("earlier").replaceChildren(...items);
    items[picked]?.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} typed */
  function type(typed) {
    if (box.value !== typed) box.value = typed;
    picked = -1;
    keepDraft(work, { file: place.file, line: place.line, text: old?.text ?? "", typed });
    offer();
    box.focus();
  }

  box.oninput = () => type(box.value);
  dialog.onclose = () => dialog.open || keepDraft(work, null);
  box.onkeydown = (event) => {
    // The box keeps the focus for a moment after it closes.
    if (event.isComposing || !dialog.open) return;
    if (event.key === "Enter" && !event.shiftKey) save(offered[picked] ?? box.value);
    else if (event.key === "ArrowDown" && picked + 1 < offered.length) picked += 1;
    else if (event.key === "ArrowUp" && picked >= 0) picked -= 1;
    else if (event.key === "ArrowRight" && picked >= 0) type(offered[picked]);
    else return;
    event.preventDefault();
    event.stopPropagation();
    offer();
  };
  byId("save-comment").onclick = () => save(offered[picked] ?? box.value);
  byId("remove-comment").onclick = () => save("");
  byId("comment-on").textContent =
    `Comment on ${place.file ? `line ${place.line}` : "the whole stage"}`;
  box.maxLength = DATA.limits.comment;
  box.value = place.typed ?? old?.text ?? "";
  offer();
  dialog.showModal();
}
