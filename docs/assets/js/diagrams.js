// The theme fetches Mermaid from another host unless a global `mermaid` exists. This stand-in is
// that global: it loads the site's own copy, and only once a page has a diagram to draw.
{
  const assets = new URL("../", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  const globals = /** @type {any} */ (window);
  /** @type {Promise<any> | undefined} */
  let loading;
  let settings = {};
  // The theme's rules miss this Mermaid's arrowheads, which would vanish on a dark page.
  const arrowheads = `
    defs marker[id] path { stroke: var(--md-mermaid-edge-color) !important; }
    defs marker:is(.dependency, .composition)[id] path {
      fill: var(--md-mermaid-edge-color) !important;
    }`;

  const load = async () => {
    const { available } = await import(new URL("js/runtime.js", assets).href);
    if (!(await available())) throw new Error("This copy of the site has no Mermaid.");
    await new Promise((onload, onerror) => {
      const src = new URL("vendor/mermaid.js", assets).href;
      document.head.append(
        Object.assign(document.createElement("script"), { src, onload, onerror }),
      );
    });
    globals.mermaid.initialize(settings);
    return globals.mermaid;
  };

  /**
   * A diagram shrinks to fit the page only while it stays readable. After that it scrolls.
   * @param {{svg: string}} drawn
   */
  const readable = (drawn) => ({
    ...drawn,
    svg: drawn.svg.replace(/max-width: ([\d.]+px);/, "$& min-width: calc($1 * 0.6);"),
  });

  /** @param {string} source */
  const inWords = async (source) => {
    const { outline } = await import(new URL("js/outline.js", assets).href);
    return { svg: outline(source) };
  };

  globals.mermaid = {
    /** @param {{themeCSS: string}} given */
    initialize(given) {
      settings = { ...given, themeCSS: given.themeCSS + arrowheads };
    },
    /** @param {string} id @param {string} source */
    render(id, source) {
      loading ??= load();
      return loading
        .then((mermaid) => mermaid.render(id, source))
        .then(readable, () => inWords(source));
    },
  };
}
