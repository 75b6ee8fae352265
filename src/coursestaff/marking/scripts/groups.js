// The submissions that have the same finding, together, so that one decision serves them all.

import { DATA } from "./data.js";
import { byId, counted, make, prose, tell, within } from "./dom.js";
import { listing } from "./listing.js";
import { decide, isOwnDecision } from "./mark.js";
import { change, markOf } from "./store.js";
import { verdictButtons } from "./student.js";

/** @import {Finding, Work} from "./data.js" */
/** @import {Verdict} from "./mark.js" */
/** @typedef {{work: Work, finding: Finding, excerpt?: HTMLElement}} Member */

const [LINES_BEFORE, LINES_AFTER] = [3, 4];

function findGroups() {
  /** @type {Map<string, Member[]>} */
  const groups = new Map();
  for (const work of DATA.works) {
    for (const finding of work.findings) {
      if (!groups.has(finding.kind)) groups.set(finding.kind, []);
      groups.get(finding.kind)?.push({ work, finding });
    }
  }
  return [...groups.values()].sort((a, b) => b.length - a.length);
}

/** @param {Member} member */
function isOpen({ work, finding }) {
  return !markOf(work).findings[finding.id] && !isOwnDecision(markOf(work), finding);
}

/** @param {Member} member */
function excerptOf({ work, finding }) {
  const file = work.files.find(({ path }) => path === finding.file);
  const given = new Set(file?.given);
  const rows = (
    file ? listing(file, Math.max(1, finding.line - 40), finding.line + 40) : []
  ).filter(
    (row) => Number(row.dataset.number) === finding.line || !given.has(Number(row.dataset.number)),
  );
  const at = rows.findIndex((row) => Number(row.dataset.number) === finding.line);
  if (at < 0) return make("p", "soft", "That line is not on this page.");
  rows[at].classList.add("current");
  return make("div", "", ...rows.slice(Math.max(0, at - LINES_BEFORE), at + LINES_AFTER + 1));
}

export class GroupView {
  groups = findGroups();
  at = 0;
  /** The member that a key decides for, or -1 for them all. */
  member = -1;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
  }

  get members() {
    return this.groups[this.at] ?? [];
  }

  /** @param {number} position */
  select(position) {
    this.at = within(position, this.groups.length);
    this.member = -1;
    byId("members").scrollTop = 0;
  }

  /** @param {number} by */
  move(by) {
    this.member = within(this.member + 1 + by, this.members.length + 1) - 1;
  }

  selectOpen() {
    const open = this.groups.map((group) => group.some(isOpen));
    const next = Math.max(open.indexOf(true, this.at + 1), -1);
    if (open.includes(true)) this.select(next < 0 ? open.indexOf(true) : next);
    else tell("Every suggestion is decided. Press G to go back to the students.");
  }

  /** @param {Verdict | null} verdict */
  setVerdict(verdict) {
    if (this.member >= 0) {
      const { work, finding } = this.members[this.member];
      return change([work], (mark) => decide(work, mark, finding, verdict));
    }
    let kept = 0;
    change(
      this.members.map(({ work }) => work),
      (mark, work) => {
        for (const { finding } of this.members.filter((each) => each.work === work)) {
          if (isOwnDecision(mark, finding)) kept += 1;
          else decide(work, mark, finding, verdict, true);
        }
      },
    );
    const done = { poor: "Accepted", partly: "Partly accepted", rejected: "Rejected" };
    const others = kept ? ` Kept ${counted(kept, "decision")} that you made one by one.` : "";
    const count = counted(this.members.length - kept, "suggestion");
    tell(`${verdict ? done[verdict] : "Cleared"} ${count}.${others} U undoes this.`);
  }

  /**
   * @param {number} member
   * @param {Verdict | undefined} given
   */
  buttons(member, given) {
    return verdictButtons(given, (verdict) => {
      this.member = member;
      this.setVerdict(verdict);
      this.redraw();
    });
  }

  /**
   * @param {Member} member
   * @param {number} n
   */
  card(member, n) {
    const { work, finding } = member;
    const mark = markOf(work);
    member.excerpt ??= excerptOf(member);
    const own = isOwnDecision(mark, finding) ? make("span", "tag", "own decision") : "";
    const buttons = this.buttons(n, mark.findings[finding.id]?.verdict);
    const isLikeFirst = finding.message === this.members[0].finding.message;
    return make(
      "li",
      "card",
      make("div", "split", make("b", "", `${work.label} `, own), buttons),
      isLikeFirst ? "" : make("p", "soft", ...prose(finding.message)),
      member.excerpt,
    );
  }

  draw() {
    const list = this.groups.map((group, n) => {
      const { work, finding } = group[0];
      const open = group.filter(isOpen).length;
      const state = make(
        "small",
        open ? "" : "good",
        open ? `${open} of ${group.length} open` : `${group.length} decided`,
      );
      const title = make("div", "split", make("b", "", finding.criterion), state);
      const about = [`${DATA.stages[work.stage].heading}. `, ...prose(finding.message)];
      const item = make("li", n === this.at ? "current" : "", title, make("p", "", ...about));
      item.onclick = () => {
        this.select(n);
        this.redraw();
      };
      return item;
    });
    byId("group-list").replaceChildren(...list);
    list[this.at]?.scrollIntoView({ block: "nearest" });
    byId("who").textContent = "The same finding, together";
    byId("state").textContent = counted(this.groups.length, "group");
    byId("state").className = "tag soft";
    if (!list.length) {
      return byId("members").replaceChildren(make("li", "card", "This page has no suggestions."));
    }
    const students = new Set(this.members.map(({ work }) => work)).size;
    const title = make("b", "", `The whole group: ${counted(students, "submission")}`);
    const whole = make("div", "split", title, this.buttons(-1, undefined));
    const cards = [
      make("li", "card whole", whole, make("p", "", ...prose(this.members[0].finding.message))),
      ...this.members.map((member, n) => this.card(member, n)),
    ];
    cards[this.member + 1].classList.add("current");
    byId("members").replaceChildren(...cards);
    cards[this.member + 1].scrollIntoView({ block: "nearest" });
  }
}
