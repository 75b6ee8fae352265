// Search, filter and sorting for the table of students. The page can be read without them.

const table = /** @type {HTMLTableElement} */ (document.querySelector(".class > table"));
const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const filter = /** @type {HTMLSelectElement} */ (document.getElementById("filter"));
const shown = /** @type {HTMLElement} */ (document.getElementById("shown"));
const headings = [...table.rows[0].cells];
const collator = new Intl.Collator(undefined, { numeric: true });

/** Drop letter case and accents, so that "jose" finds "José". @param {string} text */
function plain(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

const students = [...table.tBodies].map((body) => {
  const cells = [...body.rows[0].cells].map((cell) => (cell.textContent ?? "").trim());
  return { body, cells, words: plain(`${cells[0]} ${cells[1]} ${body.dataset.words}`) };
});

function narrow() {
  const words = plain(search.value).split(/[\s,]+/);
  const listed = filter.selectedOptions[0].dataset.students;
  const chosen = listed === undefined ? null : new Set(listed.split(" "));
  let count = 0;
  for (const student of students) {
    const isChosen = chosen?.has(student.body.dataset.n ?? "") ?? true;
    const fits = isChosen && words.every((word) => student.words.includes(word));
    student.body.hidden = !fits;
    if (fits) count += 1;
  }
  shown.textContent = `Showing ${count} of ${students.length}`;
}

/** A dash, for no score, comes before 0. @param {string} text */
function points(text) {
  const number = Number.parseFloat(text.replace("−", ""));
  return Number.isNaN(number) ? -1 : number;
}

/** @param {HTMLTableCellElement} heading */
function sortBy(heading) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const isNumber = heading.classList.contains("number");
  const sorted = students.toSorted((first, second) => {
    const [a, b] = [first.cells[heading.cellIndex], second.cells[heading.cellIndex]];
    if (!a || !b) return Number(!a) - Number(!b);
    return sign * (isNumber ? points(a) - points(b) : collator.compare(a, b));
  });
  table.append(...sorted.map((student) => student.body));
}

/** @param {Element} body @param {boolean} isOpen */
function setOpen(body, isOpen) {
  body.classList.toggle("open", isOpen);
  body.querySelector("button")?.setAttribute("aria-expanded", String(isOpen));
}

/** Open whatever hides the student or the line that a link names. @param {string} hash */
function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  const student = students.find((each) => each.body.contains(target));
  if (!target || !student) return;
  if (student.body.hidden) {
    search.value = filter.value = "";
    narrow();
  }
  setOpen(student.body, true);
  target.closest("details")?.setAttribute("open", "");
  target.tabIndex = -1;
  target.scrollIntoView();
}

for (const heading of headings) {
  const button = document.createElement("button");
  button.append(...heading.childNodes);
  button.addEventListener("click", () => sortBy(heading));
  heading.append(button);
}

for (const { body } of students) {
  const name = /** @type {HTMLAnchorElement} */ (body.querySelector("a"));
  const button = document.createElement("button");
  button.append(...name.childNodes);
  button.addEventListener("click", () => setOpen(body, !body.classList.contains("open")));
  name.replaceWith(button);
  setOpen(body, false);
}

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (link?.dataset.filter) {
    search.value = "";
    filter.value = link.dataset.filter;
    narrow();
  } else if (link?.getAttribute("href")?.startsWith("#")) {
    reveal(link.hash);
  }
});
search.addEventListener("input", narrow);
filter.addEventListener("change", narrow);
addEventListener("hashchange", () => reveal(location.hash));

table.classList.add("live");
document.querySelector(".controls")?.removeAttribute("hidden");
narrow();
reveal(location.hash);
