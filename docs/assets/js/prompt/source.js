// Python source as text: taking it out of a page's examples, and telling when it is unfinished.

/** @typedef {{source: string, raises: boolean}} Step `raises` if the page shows an error for it. */

const STRING_OR_COMMENT = /("""|''')[\s\S]*?\1|(["'])(?!\2\2)(?:\\.|(?!\2)[^\\\n])*\2|#.*/g;

/** A `py` block is a fragment, and does not run. @param {ParentNode} page */
export function examplesIn(page) {
  const found = page.querySelectorAll(".highlight:is(.language-python, .language-pycon)");
  const blocks = /** @type {HTMLElement[]} */ ([...found]);
  return blocks.filter((block) => !block.matches(".doc-signature"));
}

/** @param {HTMLElement} block @returns {Step[]} */
export function stepsOf(block) {
  const text = block.querySelector("code")?.textContent?.trimEnd() ?? "";
  return block.matches(".language-pycon") ? statements(text) : [{ source: text, raises: false }];
}

/** What was typed in a transcript, without the `>>>` and the output. @param {string} transcript */
export function statements(transcript) {
  const found = transcript.matchAll(/^>>> (.*(?:\n\.\.\.(?: .*)?$)*)(\nTraceback)?/gm);
  return [...found].map(([, typed, error]) => ({
    source: typed.replace(/\n\.\.\. ?/g, "\n").trimEnd(),
    raises: Boolean(error),
  }));
}

/** Whether Enter should start another line. An empty line ends a block. @param {string} source */
export function isUnfinished(source) {
  const bare = source.replace(STRING_OR_COMMENT, (found) => (found[0] === "#" ? "" : "s"));
  if (/"""|'''/.test(bare)) return true;
  if (/\n[ \t]*$/.test(source)) return false;
  const isOpen = bare.split(/[([{]/).length > bare.split(/[)\]}]/).length;
  return isOpen || /\\$|:[ \t]*$|^@/m.test(bare);
}

/** The spaces that the next line begins with. @param {string} source */
export function nextIndent(source) {
  const line = source.slice(source.lastIndexOf("\n") + 1);
  return line.replace(/\S.*/, "") + (/:\s*(#.*)?$/.test(line) ? "    " : "");
}

/** Source as Python's prompt shows it. @param {string} source */
export function withPrompts(source) {
  return `>>> ${source.replaceAll("\n", "\n... ")}\n`;
}
