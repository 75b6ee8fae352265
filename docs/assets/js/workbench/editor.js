// CodeMirror, set up for Python in the theme's colours.

/** @typedef {typeof import("../../../../src/coursekit/site/vendor/editor.js")} CodeMirror */
/** @typedef {Awaited<ReturnType<typeof createEditor>>} Editor */

/** @param {CodeMirror} codeMirror */
function colours({ HighlightStyle, syntaxHighlighting, tags }) {
  const kinds = {
    keyword: [tags.keyword, tags.bool, tags.null],
    string: tags.string,
    number: tags.number,
    comment: tags.comment,
    function: [tags.function(tags.definition(tags.variableName)), tags.className, tags.meta],
  };
  const rules = Object.entries(kinds).map(([kind, tag]) => ({
    tag,
    color: `var(--md-code-hl-${kind}-color)`,
  }));
  return syntaxHighlighting(HighlightStyle.define(rules));
}

/** One change that makes `before` into `after`. @param {string} before @param {string} after */
function difference(before, after) {
  const shortest = Math.min(before.length, after.length);
  let [from, tail] = [0, 0];
  while (from < shortest && before[from] === after[from]) from++;
  while (from + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}

/**
 * @param {HTMLElement} parent
 * @param {{onEdit: (path: string, text: string) => void, onCheck: () => void}} listeners
 */
export async function createEditor(parent, { onEdit, onCheck }) {
  /** @type {CodeMirror} */
  const codeMirror = await import(new URL("../../vendor/editor.js", import.meta.url).href);
  const { EditorState, EditorView, Prec, keymap } = codeMirror;
  const view = new EditorView({ parent });
  /** Each file keeps its cursor and its undo history. @type {Map<string, typeof view.state>} */
  const states = new Map();
  let shown = "";
  let following = false; // Whether a change comes from storage, and not from the keyboard.

  const run = () => {
    onCheck();
    return true;
  };
  const shared = [
    codeMirror.basicSetup,
    codeMirror.python(),
    codeMirror.indentUnit.of("    "),
    colours(codeMirror),
    keymap.of([codeMirror.indentWithTab]),
    Prec.highest(keymap.of(["Mod-Enter", "Ctrl-Enter", "Mod-s"].map((key) => ({ key, run })))),
    EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged && !following) onEdit(shown, state.doc.toString());
    }),
  ];

  return {
    /** @param {string} path @param {string} text @param {boolean} readOnly */
    show(path, text, readOnly) {
      if (path !== shown) {
        states.set(shown, view.state);
        shown = path;
        const label = EditorView.contentAttributes.of({ "aria-label": path });
        const extensions = [shared, label, EditorState.readOnly.of(readOnly)];
        view.setState(states.get(path) ?? EditorState.create({ doc: text, extensions }));
        view.dispatch({ scrollIntoView: true });
      }
      const [before, after] = [view.state.doc, view.state.toText(text)].map(String);
      if (before === after) return;
      // Changing only what differs leaves the cursor beside the same code.
      following = true;
      view.dispatch({ changes: difference(before, after) });
      following = false;
    },

    /** @param {number} line */
    goTo(line) {
      const { doc } = view.state;
      const { from, to: anchor } = doc.line(Math.min(Math.max(line, 1), doc.lines));
      const effects = EditorView.scrollIntoView(from, { y: "center" });
      // The editor does not know that the page's header covers the top of the window.
      parent.parentElement?.scrollIntoView({ block: "nearest" });
      view.dispatch({ selection: { anchor }, effects });
      view.focus();
    },
  };
}
