// Starts Pyodide with the course at /course, and answers runtime.js.

/** @typedef {(module: string, func: string, args: string, tell: Function) => string} Dispatch */

const ASSETS = new URL("../", import.meta.url);
const SET_UP = `
import gc, os, sys
gc.set_threshold(20_000)  # Nearly all that an import makes is kept, so looking for garbage is waste
os.chdir("/course")
sys.path[:] = ["/course/src", "/lib/libraries.zip", "/lib/pytest.zip", *filter(None, sys.path)]
sys.dont_write_bytecode = False  # pytest then rewrites a suite once, not at every check
from coursekit.browser.worker import dispatch
dispatch`;

/** @param {string} path @param {RequestCache} [cache] */
async function download(path, cache = "default") {
  const response = await fetch(new URL(path, ASSETS), { cache });
  if (!response.ok) throw new Error(`${path} gave status ${response.status}`);
  return response;
}

/** @param {boolean} pytest @returns {Promise<Dispatch>} */
async function start(pytest) {
  const { archives } = await (await download("runtime.json", "no-cache")).json();
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(new URL("vendor/pyodide/pyodide.mjs", ASSETS).href);
  /** @param {string} path */
  const bytes = async (path) => (await download(path)).arrayBuffer();
  const libraries = pytest ? ["libraries", "pytest"] : ["libraries"];
  const stdLibURL = new URL(archives.stdlib, ASSETS).href;
  const [python, course, ...zips] = await Promise.all([
    loadPyodide({ stdLibURL, stdin: () => null, stdout() {} }),
    ...["course", ...libraries].map((name) => bytes(archives[name])),
  ]);
  // The bytecode in these was made for the same paths, by coursekit/site/vendor/compile.js.
  python.unpackArchive(course, "zip", { extractDir: "/course" });
  for (const [index, name] of libraries.entries()) {
    python.FS.writeFile(`/lib/${name}.zip`, new Uint8Array(zips[index]));
  }
  return python.runPython(SET_UP);
}

/** @type {Promise<Dispatch> | undefined} */
let started;

/** @param {string} progress */
const tell = (progress) => postMessage({ progress });

// The first message gives the options, and each later one is a call.
addEventListener("message", async ({ data }) => {
  let failure = "Python could not be loaded. Check your connection, and try again.";
  try {
    started ??= start(data.pytest);
    const dispatch = await started;
    failure = "Python crashed.";
    if (data.id) {
      postMessage({ id: data.id, answer: dispatch(data.module, data.func, data.args, tell) });
    }
  } catch (error) {
    postMessage({ ended: `${failure} (${error instanceof Error ? error.message : error})` });
  }
});
