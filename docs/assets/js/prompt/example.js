// The example that a "Try it" link names. The link carries no code: that is read from this site's
// own page, and is shown before anything runs.
import { element, part } from "../workbench/dom.js";
import { examplesIn, stepsOf, withPrompts } from "./source.js";

/** @typedef {import("./source.js").Step} Step */

const SITE = new URL("../../../", import.meta.url);

/** @param {string} page @param {number} number */
async function find(page, number) {
  if (!/^([\w-]+\/)*$/.test(page)) return null;
  const response = await fetch(new URL(page, SITE));
  const blocks = examplesIn(new DOMParser().parseFromString(await response.text(), "text/html"));
  const block = blocks[number - 1];
  if (!block) return null;
  // A lesson's examples share one namespace. On an API page, each docstring has its own.
  const shares = (/** @type {Element} */ other) =>
    other.closest(".doc-contents") === block.closest(".doc-contents");
  const earlier = blocks.slice(0, number - 1).filter(shares);
  return { steps: stepsOf(block), earlier: earlier.flatMap(stepsOf) };
}

/** @param {Step[]} steps */
function listing(steps) {
  return element("div", steps.map(({ source }) => withPrompts(source)).join(""), {
    className: "wb-listing",
  });
}

/**
 * @param {URLSearchParams} query
 * @param {(steps: Step[], earlier: Step[]) => void} run
 */
export async function offerExample(query, run) {
  const card = part("example");
  const found = await find(query.get("page") ?? "", Number(query.get("example"))).catch(() => null);
  card.hidden = false;
  if (!found) {
    card.textContent = "That example could not be found. Open its page, and press Try it again.";
    return;
  }
  const { steps, earlier } = found;
  const before = element("details", "");
  before.append(element("summary", "The page's earlier examples run first"), listing(earlier));
  const code = element("div", "", { className: "wb-example-code", tabIndex: 0 });
  code.append(...(earlier.length ? [before] : []), listing(steps));
  const button = element("button", "Run the example", { className: "wb-primary" });
  button.onclick = () => {
    code.hidden = true;
    button.textContent = "Run the example again";
    button.className = "";
    run(steps, earlier);
  };
  card.replaceChildren(
    code,
    button,
    " ",
    element("button", "Close", { onclick: () => card.remove() }),
  );
  button.scrollIntoView({ block: "nearest" });
}
