// Opens the workbench. Without it, the page's own text names the command that is needed.
import { available } from "../runtime.js";
import { python } from "./checker.js";
import { part } from "./dom.js";

part("absent").hidden = true;
try {
  if (!(await available())) throw new Error("This copy of the site has no Python.");
  // Python starts while the editor loads. If it cannot, the first button that needs it tries again
  // and says why. A reader who came for an example needs the prompt's Python first.
  if (!new URLSearchParams(location.search).has("example")) python("warm_up").catch(() => {});
  const { desk } = await import("./actions.js");
  /** @type {HTMLElement} */ (document.getElementById("wb")).hidden = false;
  desk.showLinkedLine();
} catch (error) {
  part("absent").hidden = false;
  console.warn(error);
}
