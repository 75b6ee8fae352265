// CodeMirror, set up for Python in the theme's colours.

/** @typedef {typeof import("../../../../src/coursekit/publishing/vendor/editor.js")} CodeMirror */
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
      if (docChanged) onEdit(shown, state.doc.toString());
    }),
  ];

  return {
    /** @param {string} path @param {string} text @param {boolean} readOnly */
    show(path, text, readOnly) {
      if (path === shown && view.state.doc.toString() === text) return;
      states.set(shown, view.state);
      shown = path;
      const label = EditorView.contentAttributes.of({ "aria-label": path });
      const extensions = [shared, label, EditorState.readOnly.of(readOnly)];
      const kept = states.get(path);
      view.setState(
        kept?.doc.toString() === text ? kept : EditorState.create({ doc: text, extensions }),
      );
      view.dispatch({ scrollIntoView: true });
    },

    /** @param {number} line */
    goTo(line) {
      const { doc } = view.state;
      const anchor = doc.line(Math.min(Math.max(line, 1), doc.lines)).to;
      const effects = EditorView.scrollIntoView(anchor, { y: "center" });
      view.dispatch({ selection: { anchor }, effects });
      view.focus();
    },
  };
}
