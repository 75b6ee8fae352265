// One question on the page. Its HTML comes, escaped, from coursekit/site/practice.py.
import { element } from "../workbench/dom.js";

/**
 * @typedef {object} Variant
 * @property {string} question
 * @property {Record<string, {html: string, why: string}>} choices By letter.
 * @property {string[]} answers
 * @property {string} why
 * @property {string} model
 * @property {string[]} rubric
 */

/** @param {string} className @param {string} [innerHTML] */
const box = (className, innerHTML = "") => element("div", "", { className, innerHTML });

export class Card {
  body = box("practice-body");
  status = Object.assign(box("practice-status"), { role: "status" });
  buttons = box("practice-buttons");

  /** Replace the buttons. The first is the main one. @param {Record<string, () => void>} actions */
  offer(actions) {
    const made = Object.entries(actions).map(([label, onclick]) =>
      element("button", label, { onclick }),
    );
    this.buttons.replaceChildren(...made);
    return made;
  }

  /** Wait for a button, and return its label. @param {string[]} labels @returns {Promise<string>} */
  pressed(labels, { focus = true } = {}) {
    return new Promise((resolve) => {
      const [first] = this.offer(Object.fromEntries(labels.map((it) => [it, () => resolve(it)])));
      if (!focus) return;
      // If a small screen cannot show both, the words matter more than the button.
      first.focus({ preventScroll: true });
      for (const each of [first, this.status]) each.scrollIntoView({ block: "nearest" });
    });
  }

  /** Clear the card, and move the reader to its top. @param {string} title */
  open(title, html = "") {
    const heading = element("p", title, { className: "practice-title", tabIndex: -1 });
    this.body.replaceChildren(heading, box("", html));
    this.status.replaceChildren();
    heading.focus({ preventScroll: true });
    heading.scrollIntoView();
  }

  /** @param {Variant} variant @returns {Promise<boolean | null>} Null if it was skipped. */
  async onPaper({ model, rubric }) {
    this.status.innerHTML = "<p>Write your answer on paper first.</p>";
    if ((await this.pressed(["Show an answer", "Skip"], { focus: false })) === "Skip") return null;
    const rules = rubric.map((rule) => `<li>${rule}</li>`).join("");
    this.status.innerHTML = `<p>One answer:</p>${model}<p>Did yours do all this?</p><ul>${rules}</ul>`;
    const said = await this.pressed(["Yes", "No", "Skip"]);
    if (said === "Skip") return null;
    this.status.replaceChildren();
    return said === "Yes";
  }

  /** @param {Variant} variant @returns {Promise<boolean | null>} Null if it was skipped. */
  async byLetters({ choices, answers }) {
    const count = answers[0].length;
    const rows = Object.entries(choices).map(([letter, { html }]) => choiceRow(letter, html));
    this.body.append(...rows.map(({ row }) => row));
    /** @param {string[]} order */
    const shown = (order) => `<div>${order.map((each) => choices[each].html).join("")}</div>`;
    const picked = await this.#pick(rows, count, shown);
    if (!picked) return null;

    const isRight = answers.includes(picked.join(""));
    const answer = isRight ? picked : [...answers[0]];
    for (const { letter, row, button } of rows) {
      row.onclick = null;
      button.disabled = true;
      if (count === 1 && answer.includes(letter)) row.dataset.verdict = "right";
      else if (picked.includes(letter) && choices[letter].why) row.dataset.verdict = "wrong";
    }
    const mistake = picked.map((letter) => choices[letter].why).join("");
    const why = mistake || "Those are the right pieces, but the order does not work.";
    const verdict = isRight
      ? '<strong data-verdict="right">Right.</strong>'
      : `<strong data-verdict="wrong">Wrong.</strong> ${why}</p><p>`;
    const named = answers.length > 1 ? "One right order" : "The answer";
    this.status.innerHTML = `<p>${verdict} ${named} is ${answer.join(" ")}.</p>`;
    if (count > 1) this.status.insertAdjacentHTML("beforeend", shown(answer));
    return isRight;
  }

  /**
   * Let the reader pick one choice, or several in order. Picking one again takes it out.
   * @param {ReturnType<typeof choiceRow>[]} rows
   * @param {number} count
   * @param {(order: string[]) => string} shown
   * @returns {Promise<string[] | null>}
   */
  #pick(rows, count, shown) {
    /** @type {string[]} */
    let picked = [];
    /** @param {string[]} letters */
    const set = (letters) => {
      picked = letters;
      for (const { letter, button } of rows) button.ariaPressed = `${picked.includes(letter)}`;
      const so = `Your order, ${picked.length} of ${count}: ${picked.join(" ") || "pick a piece."}`;
      this.status.innerHTML = count > 1 ? `<p>${so}</p>${shown(picked)}` : "";
    };
    set([]);
    for (const { letter, row } of rows) {
      row.onclick = () => {
        if (count === 1) set([letter]);
        else if (picked.includes(letter)) set(picked.filter((each) => each !== letter));
        else set([...picked.slice(0, count - 1), letter]);
      };
    }
    return new Promise((resolve) => {
      const wanted = count > 1 ? `Pick ${count} pieces first.` : "Pick an answer first.";
      const reminder = element("p", wanted);
      this.offer({
        Check: () => (picked.length === count ? resolve(picked) : this.status.append(reminder)),
        ...(count > 1 && { Undo: () => set(picked.slice(0, -1)) }),
        Skip: () => resolve(null),
      });
    });
  }
}

/** The code is beside the button, as it could not scroll inside one. @param {string} letter */
function choiceRow(letter, html = "") {
  const content = Object.assign(box("", html), { id: `practice-${letter}` });
  const button = element("button", letter);
  button.setAttribute("aria-describedby", content.id);
  const row = box("practice-choice");
  row.append(button, content);
  return { letter, row, button };
}
