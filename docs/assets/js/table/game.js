// One game at the table: pass on an action, save, show what happened, offer what comes next.

import { Bankroll } from "./bankroll.js";
import { allow, build, isChip, offer, withdraw } from "./controls.js";
import { part } from "./dom.js";
import { drawView } from "./felt.js";
import { clearRound, play, say, shuffle } from "./playback.js";

const NO_STORAGE =
  "This browser is not letting the page store anything, so your chips are not being saved.";

export class Game {
  #bankroll = new Bankroll();
  #engine;
  #pace;
  #busy = false;

  /**
   * @param {import("./engine.js").Engine} engine
   * @param {number} pace
   */
  constructor(engine, pace) {
    this.#engine = engine;
    this.#pace = pace;
  }

  /**
   * @param {import("./types.js").Choices} choices
   * @param {() => void} show Puts the table on the screen, once there is one.
   */
  async open(choices, show) {
    const answer = await this.#engine.sit(choices, this.#bankroll.entries());
    clearRound();
    build(answer.controls);
    withdraw();
    drawView(answer.view);
    [part("pays").textContent, part("terms").textContent] = answer.lettering;
    part("practice").hidden = !answer.practice;
    part("standings").textContent = "";
    this.#save(answer);
    show();
    say("The dealer shuffles.");
    await shuffle(this.#pace);
    this.#rest(answer);
  }

  /** @param {string} action */
  async act(action) {
    if (isChip(action)) {
      const answer = await this.#engine.act(action);
      // Deal may have been pressed while the answer was on its way.
      if (!this.#busy) offer(answer);
      return;
    }
    this.#busy = true;
    allow([]);
    const answer = await this.#engine.act(action);
    // Before any card is shown, so that closing the tab cannot undo what it says.
    this.#save(answer);
    if (action === "deal" || action === "refill") clearRound();
    await play(answer, this.#pace);
    this.#rest(answer);
  }

  /** @param {import("./types.js").Answer} answer */
  #save({ entry, warning, practice }) {
    if (entry) this.#bankroll.save(entry);
    const text = warning || (this.#bankroll.refused && !practice ? NO_STORAGE : "");
    if (part("warning-text").textContent !== text) part("warning-text").textContent = text;
    part("warning").hidden = !text;
    part("forget").hidden = !warning;
  }

  /** @param {import("./types.js").Answer} answer */
  #rest(answer) {
    this.#busy = false;
    drawView(answer.view);
    if (answer.standings) part("standings").textContent = `Standings: ${answer.standings}`;
    say(answer.prompt);
    offer(answer);
  }
}
