// Run, Demo and the Python tab, and the example that the address may name.
import { offerExample } from "../prompt/example.js";
import { createPrompt } from "../prompt/prompt.js";
import { part } from "./dom.js";
import { onTab, showTab } from "./tabs.js";

// Read at once, because the desk rewrites the address.
const query = new URLSearchParams(location.search);

/** @param {import("../prompt/prompt.js").Desk & {path: () => string}} desk */
export function offerRunning(desk) {
  const prompt = createPrompt(desk);

  /** @param {string} path @param {string} title */
  function run(path, title) {
    showTab("python");
    prompt.run(path, title);
    part("python").scrollIntoView({ block: "nearest" });
  }

  onTab("python", prompt.show);
  part("run").onclick = () => run(desk.path(), desk.path().replace(/.*\//, ""));
  part("demo").onclick = () => run(`stages/${desk.stage().name}/__main__.py`, "the demo");
  if (query.has("example")) {
    showTab("python");
    offerExample(query, prompt.example);
  }
}
