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
   * A diagram shrinks to fit the page only while it stays readable. After that it scrolls, and
   * says so, because a phone shows no scroll bar.
   * @param {{svg: string}} drawn
   */
  const readable = (drawn) => {
    const [limit, width] = drawn.svg.match(/max-width: ([\d.]+)px;/) ?? [];
    if (!limit) return drawn;
    const least = Math.floor(Number(width) * 0.6);
    const notice = `
      <style>
        :host { container-type: inline-size; }
        .scrolls { display: none; position: sticky; left: 0; margin: 0 0 0.5em; font-size: 0.8em;
                   background: var(--md-code-bg-color); }
        @container (width < ${least}px) { .scrolls { display: block; } }
      </style>
      <p class="scrolls">← Scroll sideways to see the whole diagram →</p>`;
    return { ...drawn, svg: notice + drawn.svg.replace(limit, `$& min-width: ${least}px;`) };
  };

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
