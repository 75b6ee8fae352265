// Opens the workbench. Without it, the page's own text names the command that is needed.
import { available } from "../runtime.js";
import { part } from "./dom.js";

part("absent").hidden = true;
try {
  if (!(await available())) throw new Error("This copy of the site has no Python.");
  const { desk } = await import("./actions.js");
  /** @type {HTMLElement} */ (document.getElementById("wb")).hidden = false;
  desk.showLinkedLine();
} catch (error) {
  part("absent").hidden = false;
  console.warn(error);
}
