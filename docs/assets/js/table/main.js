// The welcome screen, and the way to and from the table.

import { available } from "../runtime.js";
import { forgetBankroll } from "./bankroll.js";
import { drawCard } from "./cards.js";
import { listen } from "./controls.js";
import { box, enable, isEnabled, part, root } from "./dom.js";
import { Engine, Problems } from "./engine.js";
import { Game } from "./game.js";

const form = /** @type {HTMLFormElement} */ (part("welcome"));
const mine = /** @type {HTMLInputElement} */ (form.elements.namedItem("mine"));

/** @param {string[]} problems */
function showWelcome(problems = []) {
  const hadFocus = root.contains(document.activeElement);
  part("game").hidden = true;
  form.hidden = false;
  part("status").textContent = mine.disabled ? "This site's table runs on your own stages." : "";
  part("problems").replaceChildren(...problems.map((text) => box("bj-problem", text)));
  enable(part("start"), true);
  if (hadFocus) part("start").focus();
  if (problems.length) part("problems").scrollIntoView({ block: "nearest" });
}

function showTable() {
  form.hidden = true;
  part("game").hidden = false;
  root.focus({ preventScroll: true });
  root.scrollIntoView();
}

async function openDoors() {
  const engine = new Engine();
  /** @type {Game | undefined} */
  let game;

  /** @param {unknown} error */
  function fail(error) {
    if (error instanceof Problems) return showWelcome(error.sentences);
    // A worker that was stopped rejects its other calls too; the first reason is the real one.
    if (form.hidden || !isEnabled(part("start"))) {
      engine.restart();
      showWelcome([`The game stopped (${error}). Press Start to try again.`]);
    }
  }

  form.addEventListener("submit", () => {
    if (!isEnabled(part("start"))) return;
    enable(part("start"), false);
    part("status").textContent = "Opening the table…";
    part("problems").replaceChildren();
    const data = new FormData(form);
    const rules = String(data.get("rules"));
    game = new Game(engine, Number(data.get("pace")));
    game.open({ rules, bots: Number(data.get("bots")), mine: mine.checked }, showTable).catch(fail);
  });
  listen((action) => (action === "leave" ? showWelcome() : game?.act(action).catch(fail)));
  part("forget").addEventListener("click", () => {
    if (!isEnabled(part("leave"))) return;
    forgetBankroll();
    showWelcome();
  });

  part("status").textContent = "Starting Python…";
  if (!(await engine.hasReference())) mine.checked = mine.disabled = true;
  showWelcome();
}

form.addEventListener("submit", (event) => event.preventDefault());
part("shoe").append(drawCard(null));
part("fan").append(
  ...[
    ["10", "clubs"],
    ["J", "diamonds"],
    ["Q", "clubs"],
    ["K", "hearts"],
    ["A", "spades"],
  ].map(([rank, suit]) => drawCard({ rank, suit, name: "" })),
);

// Otherwise the page's own text stays, and names the command that makes the table work.
if (await available()) {
  await openDoors().catch((error) => {
    part("status").textContent = `Python could not start (${error}). Reload the page to try again.`;
  });
}
