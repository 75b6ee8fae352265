// Python as coloured lines. Only the code in sight is coloured, which keeps a large page quick.

import { make } from "./dom.js";

/** @import {SourceFile} from "./data.js" */

const KEYWORDS =
  "False None True and as assert async await break class continue def del elif else except " +
  "finally for from global if import in is lambda nonlocal not or pass raise return try while " +
  "with yield";
const TOKENS = {
  note: /#.*/,
  text: /"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/,
  defined: /(?<=\b(?:def|class) )\w+/,
  keyword: new RegExp(`\\b(?:${KEYWORDS.replaceAll(" ", "|")})\\b|@[\\w.]+`),
  number: /\b\d[\w.]*/,
};
const TOKEN = new RegExp(
  Object.values(TOKENS)
    .map(({ source }) => `(${source})`)
    .join("|"),
  "g",
);

/**
 * Return an element for each line from `first` to `last`, with its number.
 * @param {SourceFile} file
 */
export function listing({ text }, first = 1, last = Number.POSITIVE_INFINITY) {
  /** @type {[string, string][][]} */
  const lines = [[]];
  /** @type {(kind: string, part: string) => void} */
  const add = (kind, part) => {
    for (const [n, piece] of part.split("\n").entries()) {
      if (n) lines.push([]);
      if (piece) lines[lines.length - 1].push([kind, piece]);
    }
  };
  let at = 0;
  for (const match of text.matchAll(TOKEN)) {
    if (lines.length > last) break;
    add("", text.slice(at, match.index));
    add(Object.keys(TOKENS)[match.slice(1).findIndex(Boolean)], match[0]);
    at = match.index + match[0].length;
  }
  add("", text.slice(at));
  return lines.slice(first - 1, last).map((parts, n) => {
    const source = make("span", "source");
    for (const [kind, piece] of parts) source.append(kind ? make("span", kind, piece) : piece);
    const row = make("div", "line", source);
    row.dataset.number = String(first + n);
    return row;
  });
}
