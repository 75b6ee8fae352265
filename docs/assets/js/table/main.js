// Which game this site can offer, and the way to and from the table.

import { available } from "../runtime.js";
import { drawCard } from "./cards.js";
import { onPress } from "./controls.js";
import { all, enable, isEnabled, part, root } from "./dom.js";
import { Engine, Problems } from "./engine.js";
import { Game } from "./game.js";
import { listenToKeys } from "./keys.js";
import { clearPrinted } from "./printed.js";
import { showProblems } from "./problems.js";
import { forgetBankroll, onBankrollChange } from "./stores.js";
import { askedPlugins, choices, form, mine, offerChoices, showWaitingRound } from "./welcome.js";

const [CLASSIC, CASINO] = ["s05_game", "s12_strategy"];
const LOCATING = "Running your stages' tests, to find the line…";
const NOT_LOCATED = "Check your stages in the workbench.";

/** @type {Game | undefined} */
let game;

/** @param {string[]} problems */
function showWelcome(problems = []) {
  const hadFocus = root.contains(document.activeElement);
  game?.close();
  game = undefined;
  part("game").hidden = true;
  form.hidden = false;
  part("status").textContent = mine.disabled ? "This site's table runs on your own stages." : "";
  showWaitingRound();
  enable(part("start"), true);
  if (hadFocus) part("start").focus();
  showProblems(problems);
}

function showTable() {
  form.hidden = true;
  part("game").hidden = false;
  root.focus({ preventScroll: true });
  root.scrollIntoView();
}

/** @param {Engine} engine */
async function openCasino(engine) {
  let games = 0;

  /** @param {Problems} problems */
  async function explain({ sentences, unlocated }) {
    showWelcome(unlocated ? [`${sentences} ${LOCATING}`] : sentences);
    if (!unlocated) return;
    const failed = games;
    const located = await engine.locate().catch(() => [`${sentences} ${NOT_LOCATED}`]);
    if (failed === games) showProblems(located);
  }

  /** @param {(game: Game) => Promise<void>} use */
  function withGame(use) {
    const used = game;
    if (!used) return;
    use(used).catch((error) => {
      // A worker that was stopped rejects its other calls too; the first reason is the real one.
      if (used !== game) return;
      if (error instanceof Problems) return explain(error);
      engine.restart();
      showWelcome([`The game stopped (${error}). Try again.`]);
    });
  }

  form.addEventListener("submit", () => {
    if (!isEnabled(part("start"))) return;
    enable(part("start"), false);
    part("status").textContent = "Opening the table…";
    showProblems([]);
    clearPrinted();
    const { pace, ...chosen } = choices();
    games++;
    game = new Game(engine, pace);
    withGame((game) => game.open(chosen, showTable));
  });
  onPress((action, isSecondClick) => {
    if (action !== "leave") withGame((game) => game.press(action, isSecondClick));
    else if (isEnabled(part("leave"))) showWelcome();
  });
  listenToKeys();
  onBankrollChange(() => withGame((game) => game.catchUp()));
  part("forget").addEventListener("click", () => {
    forgetBankroll();
    showWelcome();
  });

  offerChoices();
  part("status").textContent = "Starting Python…";
  await engine.start();
  showWelcome();
}

/** @param {Engine} engine The game of stage 5 runs in the prompt's Python, so this one is stopped. */
async function openClassic(engine) {
  engine.restart();
  for (const choice of all(".bj-options")) choice.hidden = true;
  part("status").textContent = "";
  part("only-classic").hidden = false;
  showProblems(askedPlugins().map((path) => `${path} is left out: plugins need the casino.`));
  (await import("./classic.js")).offerClassic(CLASSIC);
}

async function openDoors() {
  const { lends } = await import("../workbench/stages.js");
  const engine = new Engine(mine.checked);
  if (lends[CASINO]) return openCasino(engine);
  part("status").textContent = "Starting Python…";
  for (const choice of all("[data-new-game]")) choice.hidden = true;
  const own = [CASINO, CLASSIC].find((name) => name in lends);
  const isWritten = Boolean(own && (await engine.isWritten(own)));
  if (isWritten && own === CLASSIC) return openClassic(engine);
  mine.checked = mine.disabled = isWritten;
  part("mine").hidden = own !== CASINO;
  form.dataset.recorded = "";
  return openCasino(engine);
}

part("shoe").append(drawCard(null));

// Otherwise the page's own text stays, and names the command that makes the table work.
if (await available()) {
  await openDoors().catch((error) => {
    part("status").textContent = `Python could not start (${error}). Reload the page to try again.`;
  });
}
