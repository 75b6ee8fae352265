// One student's stage: the code, the diagram, and the list of suggestions and criteria.

import { CodePane } from "./code.js";
import { criteriaOf, DATA } from "./data.js";
import { byId, choice, make, prose, tell, within } from "./dom.js";
import { chooseLevel, decide, isDone, LEVELS, levelOf, markRestGood } from "./mark.js";
import { change, markOf } from "./store.js";

/** @import {Criterion, Finding, Work} from "./data.js" */
/** @import {Level, Verdict} from "./mark.js" */

/**
 * @param {Verdict | undefined} given
 * @param {(verdict: Verdict | null) => void} onChoice
 */
export function verdictButtons(given, onChoice) {
  /** @type {[string, Verdict][]} */
  const verdicts = [
    ["Accept", "poor"],
    ["Partly", "partly"],
    ["Reject", "rejected"],
  ];
  const buttons = verdicts.map(([text, verdict]) =>
    choice(text, verdict === given, () => onChoice(verdict === given ? null : verdict)),
  );
  return make("span", "choices", ...buttons);
}

export class StudentView {
  /**
   * @param {Work} work
   * @param {() => void} redraw
   */
  constructor(work, redraw) {
    this.work = work;
    this.redraw = redraw;
    /** @type {(Finding | Criterion)[]} */
    this.rows = [...work.findings, ...criteriaOf(work)];
    this.at = 0;
    this.code = new CodePane(work, redraw);
    byId("picture").innerHTML = work.diagram;
    byId("notes").replaceChildren(...work.notes.map((note) => make("p", "soft", note)));
    byId("cost").hidden = !work.cost.length;
    byId("cost-text").replaceChildren(...work.cost.map((text) => make("p", "", ...prose(text))));
    byId("rows").scrollTop = 0;
    this.code.draw();
    this.select(Math.max(0, this.firstOpen()));
  }

  /** The position of the first suggestion or criterion that waits for a decision, or -1. */
  firstOpen(from = 0) {
    const mark = markOf(this.work);
    return this.rows.findIndex((row, n) => {
      if (n < from) return false;
      if ("name" in row) return !levelOf(mark, row.name);
      return !mark.findings[row.id] && !mark.chosen.includes(row.criterion);
    });
  }

  /** @param {number} position */
  select(position) {
    this.at = within(position, this.rows.length);
    const row = this.rows[this.at];
    if ("id" in row) this.code.point(row, "center");
  }

  advance() {
    const next = this.firstOpen(this.at + 1);
    this.select(next < 0 ? this.at + 1 : next);
  }

  /** @param {Level | null} level */
  setLevel(level) {
    const row = this.rows[this.at];
    if ("id" in row) return this.setVerdict(level === "good" ? "rejected" : level);
    change([this.work], (mark) => chooseLevel(mark, row.name, level));
    if (level) this.advance();
  }

  /** @param {Verdict | null} verdict */
  setVerdict(verdict) {
    const row = this.rows[this.at];
    if ("name" in row)
      return tell("That key is for a suggestion. For a criterion, press 1, 2 or 3.");
    change([this.work], (mark) => decide(this.work, mark, row, verdict));
    if (markOf(this.work).chosen.includes(row.criterion)) {
      tell(`${row.criterion} keeps the level that you chose for it.`);
    }
    if (verdict) this.advance();
  }

  confirm() {
    if (!markOf(this.work).unconfirmed) return tell("There are no old marks to confirm.");
    change([this.work], (mark) => delete mark.unconfirmed);
    tell("The marks are confirmed for this code.");
  }

  drawChange() {
    const { unconfirmed, from = "" } = markOf(this.work);
    byId("changed").hidden = !unconfirmed;
    if (!unconfirmed) return;
    /** @type {Record<string, string>} */
    const kinds = { "+": "good", "-": "bad", "@": "soft" };
    const diff = this.work.changes[from]?.diff ?? ["The code that was marked is not kept."];
    const lines = diff.length ? diff : ["The change is in a part that this page does not show."];
    byId("diff").replaceChildren(...lines.map((line) => make("div", kinds[line[0]] ?? "", line)));
  }

  /** Mark what is left as good. Return false if something needs a decision first. */
  finish() {
    if (markOf(this.work).unconfirmed) {
      tell("These marks are from other code. Check them, then press Y to confirm them.");
      return false;
    }
    const open = this.firstOpen();
    if (open >= 0 && ("id" in this.rows[open] || this.work.disputes)) {
      this.select(open);
      tell(`Decide this first: press ${this.work.disputes ? "1, 2 or 3" : "A, P or R"}.`);
      return false;
    }
    change([this.work], (mark) => markRestGood(this.work, mark));
    return true;
  }

  /**
   * @param {number} position
   * @param {() => void} action
   */
  clicked(position, action = () => {}) {
    this.select(position);
    action();
    this.redraw();
  }

  /**
   * @param {Finding} finding
   * @param {number} n
   */
  findingRow({ id, criterion, line, message }, n) {
    const buttons = verdictButtons(markOf(this.work).findings[id]?.verdict, (verdict) =>
      this.clicked(n, () => this.setVerdict(verdict)),
    );
    const title = make("b", "", criterion, make("small", "", ` line ${line}`));
    return make(
      "li",
      "finding",
      make("div", "split", title, buttons),
      make("p", "", ...prose(message)),
    );
  }

  /**
   * @param {Criterion} criterion
   * @param {number} n
   */
  criterionRow({ name, good, poor, worth }, n) {
    const given = levelOf(markOf(this.work), name);
    const buttons = LEVELS.map((level) =>
      choice(level, level === given, () =>
        this.clicked(n, () => this.setLevel(level === given ? null : level)),
      ),
    );
    const title = make("b", "", name, make("small", "", ` worth ${worth}`));
    return make(
      "li",
      "criterion",
      make("div", "split", title, make("span", "choices", ...buttons)),
      make("p", "", make("span", "good", "Good: "), ...prose(good)),
      make("p", "", make("span", "bad", "Poor: "), ...prose(poor)),
      this.work.disputes ? make("p", "dispute", this.work.disputes[name]) : "",
    );
  }

  draw() {
    const { work } = this;
    const mark = markOf(work);
    const items = this.rows.map((row, n) => {
      const item = "id" in row ? this.findingRow(row, n) : this.criterionRow(row, n);
      item.onclick = () => this.clicked(n);
      return item;
    });
    const current = items[this.at];
    current.classList.add("current");
    current.setAttribute("aria-current", "true");
    items.splice(work.findings.length, 0, make("li", "heading", "Criteria"));
    if (work.findings.length) items.unshift(make("li", "heading", "Suggestions"));
    byId("rows").replaceChildren(...items);
    current.scrollIntoView({ block: "nearest" });
    byId("who").textContent = `${work.label} · ${DATA.stages[work.stage].heading}`;
    byId("state").textContent = isDone(work, mark) ? "Marked" : "To mark";
    byId("state").className = `tag ${isDone(work, mark) ? "good" : "soft"}`;
    this.drawChange();
    this.code.draw();
  }
}
