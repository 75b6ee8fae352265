// One game at the table: pass on an action, save, show what happened, offer what comes next.

import { refuseBet, takeTyped } from "./bet.js";
import { allow, build, isChip, isOnOffer, offer, withdraw } from "./controls.js";
import { part } from "./dom.js";
import { drawView } from "./felt.js";
import { fit, fitAfresh, letter } from "./fit.js";
import { clearRound, play, say, shuffle } from "./playback.js";
import { Bankroll, keepPracticeRound, practiceRound } from "./stores.js";

/** @typedef {import("./types.js").Answer} Answer */
/** @typedef {import("./types.js").Entries} Entries */
/** @typedef {{action: string, turn: string}} Press */

const NO_STORAGE =
  "This browser is not letting the page store anything, so your chips are not being saved.";
/** No action has this name, so Python only looks at the table again. */
const LOOK = "";

export class Game {
  #bankroll = new Bankroll();
  #engine;
  #pace;
  #busy = true;
  #closed = false;
  /** Whether another tab has changed the chips since Python last heard of them. */
  #outdated = false;
  /** What the player was last asked. @type {Answer | undefined} */
  #asked;
  /** @type {Press | undefined} */
  #lastPress;
  /** Moves that were pressed while cards were moving. @type {Press[]} */
  #queue = [];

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
    const saved = this.#bankroll.read();
    const answer = await this.#engine.sit(choices, saved, practiceRound());
    this.#save(answer, saved);
    takeTyped();
    build(answer.controls);
    withdraw();
    part("practice").hidden = !answer.practice;
    show();
    this.#drawAnew(answer);
    if (answer.resumed) await play(answer, this.#pace, () => this.#closed);
    else {
      say("The dealer shuffles.");
      await shuffle(this.#pace);
    }
    await this.#rest(answer, saved);
  }

  /** Stop drawing and saving. */
  close() {
    this.#closed = true;
  }

  /**
   * @param {string} action
   * @param {boolean} isSecondClick
   */
  async press(action, isSecondClick) {
    if (!this.#asked || !isOnOffer(action, this.#asked.actions)) return;
    const { turn, phase } = this.#asked;
    if (isSecondClick && !isChip(action)) {
      // By now the pointer may be over another button, another hand or another round.
      const isSame = this.#lastPress?.action === action && this.#lastPress.turn === turn;
      // A player who has not asked for speed is more likely to double-click by habit.
      if (!isSame || phase !== "playing" || (this.#busy && this.#pace >= 1)) return;
    }
    this.#lastPress = { action, turn };
    if (!this.#busy) await this.#act(action);
    else if (phase === "playing") this.#queue.push(this.#lastPress);
  }

  /** Another tab has changed the bankroll. */
  async catchUp() {
    if (this.#asked?.practice) return;
    this.#outdated = this.#busy;
    if (!this.#busy) await this.#act(LOOK);
  }

  /** @param {string} action @returns {Promise<void>} */
  async #act(action) {
    const isQuiet = isChip(action);
    if (!isQuiet) {
      this.#busy = true;
      allow([]);
    }
    if (!isQuiet && action !== LOOK) part("notice").textContent = "";
    const typed = action === LOOK ? null : takeTyped();
    const saved = this.#bankroll.read();
    const answer = await this.#engine.act(action, isQuiet ? null : saved, typed);
    // Deal may have been pressed while a chip's answer was on its way.
    if (this.#closed || (isQuiet && this.#busy)) return;
    // Before any card is shown, so that leaving the page cannot undo what it says.
    if (!this.#save(answer, saved)) return this.#act(LOOK);
    if (answer.notice !== undefined) this.#drawAnew(answer);
    else if (action === "refill" || (action === "deal" && answer.frames.length)) {
      clearRound();
      drawView(answer.frames[0]?.view ?? answer.view);
      fitAfresh();
    }
    await play(answer, this.#pace, () => this.#closed);
    await this.#rest(answer, saved);
    if (answer.refusal && typed !== null) refuseBet(typed);
  }

  /** Draw a table that has just opened, or that another tab has changed. @param {Answer} answer */
  #drawAnew({ view, notice, lettering }) {
    clearRound();
    drawView(view);
    part("standings").textContent = "";
    part("notice").textContent = notice ?? "";
    letter(lettering);
    fitAfresh();
  }

  /**
   * @param {Answer} answer
   * @param {Entries} saved The bankroll that the answer was worked out from.
   * @returns {boolean} Whether the answer counts. It does not if another tab has moved first.
   */
  #save({ entries, round, warning, practice }, saved) {
    if (Object.keys(entries).length && !this.#bankroll.replace(saved, entries)) return false;
    if (round !== null) keepPracticeRound(round);
    const text = warning || (this.#bankroll.refused && !practice ? NO_STORAGE : "");
    if (part("warning-text").textContent !== text) part("warning-text").textContent = text;
    part("warning").hidden = !text;
    part("forget").hidden = !warning;
    return true;
  }

  /** @param {Answer} answer @param {Entries} saved */
  async #rest(answer, saved) {
    if (this.#closed) return;
    // The result has been shown, so the round need not be kept.
    if (answer.closing) {
      this.#save({ ...answer, ...answer.closing }, { ...saved, ...answer.entries });
    }
    const words = answer.refusal ?? answer.prompt;
    const isNews = this.#busy || words !== part("caption").textContent;
    [this.#busy, this.#asked] = [false, answer];
    drawView(answer.view);
    if (answer.standings) part("standings").textContent = `Standings: ${answer.standings}`;
    if (isNews) say(words);
    offer(answer);
    fit();

    const next = this.#queue.shift();
    if (next?.turn === answer.turn && answer.actions.includes(next.action)) {
      return this.#act(next.action);
    }
    this.#queue = [];
    if (this.#outdated) await this.catchUp();
  }
}
