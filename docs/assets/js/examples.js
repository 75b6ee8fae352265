// On a page with examples: what the copy button copies, and a link that opens each at the prompt.
import { examplesIn, stepsOf } from "./prompt/source.js";
import { available } from "./runtime.js";

const SITE = new URL("../../", import.meta.url);
const blocks = examplesIn(document);

for (const block of blocks.filter((each) => each.matches(".language-pycon"))) {
  // Python's own prompt needs an empty line after a block.
  const sources = stepsOf(block).map(({ source }) => source + (/\n\s/.test(source) ? "\n" : ""));
  block.dataset.copy = sources.join("\n");
}

if (blocks.length && (await available())) {
  const page = location.pathname.slice(SITE.pathname.length).replace(/index\.html$/, "");
  const [, stage] = page.match(/^(?:stages|reference)\/(\w+)\/$/) ?? [];
  for (const [index, block] of blocks.entries()) {
    const query = new URLSearchParams({ ...(stage && { stage }), page, example: `${index + 1}` });
    const link = Object.assign(document.createElement("a"), {
      className: "try-example",
      textContent: "Try it",
      title: "Open this example at the workbench's Python prompt",
      href: new URL(`workbench/?${query}`, SITE).href,
      target: "workbench",
    });
    block.append(link);
  }
}
