// What the workbench's buttons do. One thing runs at a time.
import { hasUnsaved, savedFiles } from "../work.js";
import { check, python, stop } from "./checker.js";
import { createDesk } from "./desk.js";
import { part } from "./dom.js";
import { showLines } from "./report.js";
import { testSeconds } from "./stages.js";
import { download, reset, upload } from "./transfer.js";

const desk = await createDesk({ onCheck: () => perform(runCheck), onStage: clearReport });
let busy = false;

/** @param {string} text */
function say(text) {
  part("status").textContent = text;
}

function clearReport() {
  showLines(part("report"), [["Press Check to run this stage's tests.", ""]], desk.open);
  part("hints").replaceChildren();
}

/** @param {() => Promise<string>} action */
async function perform(action) {
  if (busy) return;
  busy = true;
  part("check").ariaDisabled = part("hint").ariaDisabled = "true";
  // A quick action shows neither of these, and so does not flicker.
  say("");
  const slow = setTimeout(() => {
    if (!part("status").textContent) say("Starting Python…");
    part("stop").hidden = false;
  }, 500);
  try {
    say(await action());
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    showLines(part("report"), [[message, "red"]], desk.open);
    part("hints").replaceChildren();
    say("That did not finish.");
  }
  clearTimeout(slow);
  part("stop").hidden = true;
  part("check").ariaDisabled = part("hint").ariaDisabled = "false";
  busy = false;
  desk.refresh();
}

async function runCheck({ hint = false } = {}) {
  const { name } = desk.stage();
  const { lines, score } = await check(name, savedFiles(), testSeconds, say);
  showLines(part("report"), lines, desk.open);
  part("hints").replaceChildren();
  part("output").scrollTop = 0;
  const failing = score.tests.find(({ status }) => status === "failed" || status === "todo");
  if (hint && !failing) return "No test fails, so there is nothing to hint at.";
  if (hint && failing) {
    showLines(part("hints"), await python("hint", name, failing.task), desk.open);
    part("hints").scrollIntoView({ block: "nearest" });
  }
  return `Score: ${score.score} / ${score.max_score}`;
}

const chooser = /** @type {HTMLInputElement} */ (part("file"));
chooser.onchange = () => {
  const [file] = chooser.files ?? [];
  chooser.value = "";
  if (file) perform(() => upload(file));
};
part("upload").onclick = () => busy || chooser.click();
part("check").onclick = () => perform(runCheck);
part("hint").onclick = () => perform(() => runCheck({ hint: true }));
part("download").onclick = () => perform(download);
part("reset").onclick = () => perform(() => reset(desk.stage()));
part("stop").onclick = stop;
addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());

clearReport();
// If Python cannot start, the first button that needs it tries again and says why.
python("warm_up").catch(() => {});
