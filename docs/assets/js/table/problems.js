// Why a game cannot go on, with a link to the workbench wherever a sentence names a place in it.

import { box, part } from "./dom.js";

const WORKBENCH = new URL("../../../workbench/", import.meta.url);
const PLACE = /(stages\/\w+\/[\w/]+\.py(?::\d+)?|\b(?:stage \d+ in )?the workbench)/;

/** @param {string} path @param {number} [line] */
export function addressOf(path, line) {
  const [, stage, ...file] = path.split("/");
  const query = new URLSearchParams({ stage, file: file.join("/") });
  if (line) query.set("line", String(line));
  return `${WORKBENCH}?${query}`;
}

/** @param {string} words A file, a stage, or the workbench itself. */
function link(words) {
  const [path, line] = words.split(":");
  const stage = words.match(/^stage (\d+)/)?.[1];
  let href = `${WORKBENCH}${stage ? `?stage=${stage}` : ""}`;
  if (words.startsWith("stages/")) href = addressOf(path, Number(line));
  return Object.assign(document.createElement("a"), { href, textContent: words });
}

/** @param {string[]} sentences */
export function showProblems(sentences) {
  /** @param {string} text */
  const linked = (text) => text.split(PLACE).map((piece, n) => (n % 2 ? link(piece) : piece));
  part("problems").replaceChildren(...sentences.map((text) => box("bj-problem", ...linked(text))));
  if (sentences.length) part("problems").scrollIntoView({ block: "nearest" });
}
