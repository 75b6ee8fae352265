// A student's code, with a cursor, and with comments and suggestions at their lines.

import { editComment } from "./comments.js";
import { byId, make, prose, within } from "./dom.js";
import { listing } from "./listing.js";
import { isAt, isSuggested, WHOLE_STAGE } from "./mark.js";
import { markOf } from "./store.js";

/** @import {Place, Work} from "./data.js" */

export class CodePane {
  /** @type {(Place & {row: HTMLElement})[]} */
  lines = [];
  /** @type {Place} */
  place = WHOLE_STAGE;

  /**
   * @param {Work} work
   * @param {() => void} redraw
   */
  constructor(work, redraw) {
    this.work = work;
    this.redraw = redraw;
    const parts = work.files.map((file) => {
      const [rows, given] = [listing(file), new Set(file.given)];
      for (const [n, row] of rows.entries()) {
        const line = { file: file.path, line: n + 1, row };
        row.classList.toggle("given", given.has(line.line));
        row.onclick = () => this.point(line);
        row.ondblclick = () => this.comment();
        this.lines.push(line);
      }
      return make("section", "", make("h3", "", file.title), ...rows);
    });
    byId("code").replaceChildren(...parts);
    byId("code").scrollTop = 0;
    this.point(this.lines[0] ?? WHOLE_STAGE);
  }

  /** @param {Place} place */
  rowAt(place) {
    return this.lines.find((each) => isAt(each, place))?.row;
  }

  /**
   * @param {Place} place
   * @param {ScrollLogicalPosition} block
   */
  point(place, block = "nearest") {
    const row = this.rowAt(place);
    if (!row) return;
    this.rowAt(this.place)?.classList.remove("current");
    this.place = place;
    row.classList.add("current");
    row.scrollIntoView({ block });
  }

  /** @param {number} by */
  move(by) {
    const shown = this.lines.filter(({ row }) => row.offsetParent);
    const at = shown.findIndex((each) => isAt(each, this.place));
    if (shown.length) this.point(shown[within(at + by, shown.length)]);
  }

  /** @param {1 | -1} by */
  moveToDefinition(by) {
    const lines = by > 0 ? this.lines : this.lines.toReversed();
    const ahead = lines.slice(lines.findIndex((each) => isAt(each, this.place)) + 1);
    const found = ahead.find(({ row }) => row.querySelector(".defined"));
    if (found) this.point(found, "center");
  }

  /** @param {import("./store.js").Draft} place */
  comment(place = this.place) {
    editComment(this.work, place, this.redraw);
  }

  draw() {
    const mark = markOf(this.work);
    for (const old of byId("code").querySelectorAll(".aside")) old.remove();
    /** @type {(place: Place, kind: string, text: string) => HTMLElement} */
    const attach = (place, kind, text) => {
      const [row, aside] = [this.rowAt(place), make("p", `aside ${kind}`, ...prose(text))];
      if (row) row.after(aside);
      else byId("code").prepend(aside);
      row?.classList.remove("given");
      return aside;
    };
    for (const comment of mark.comments) {
      const aside = attach(comment, "comment", comment.text);
      if (!isSuggested(this.work, comment)) aside.onclick = () => this.comment(comment);
    }
    for (const finding of this.work.findings.filter(({ id }) => !mark.findings[id])) {
      attach(finding, "suggested", finding.message);
    }
  }
}
