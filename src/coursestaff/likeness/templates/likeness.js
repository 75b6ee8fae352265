// Draws a match's code only when its row is opened, so that a large class loads at once.
{
  /** @typedef {[name: string, file: number, shared: number[]]} Listing */
  /** @type {{lines: string[], files: number[][], sides: Listing[][]} | undefined} */
  let data;

  /** @param {string} tag @param {string} text */
  const element = (tag, text = "") =>
    Object.assign(document.createElement(tag), { textContent: text });

  /** @param {string} owner @param {Listing | undefined} listing */
  const column = (owner, listing) => {
    const box = element("div");
    if (!data || !listing) return box;
    const [name, file, lines] = listing;
    const shared = new Set(lines);
    const code = element("pre");
    code.tabIndex = 0;
    for (const [index, line] of data.files[file].entries()) {
      const row = element(shared.has(index + 1) ? "mark" : "span", data.lines[line]);
      row.dataset.line = String(index + 1);
      code.append(row);
    }
    box.append(element("h4", `${owner}: ${name}`), code);
    return box;
  };

  /** @param {HTMLElement} match */
  const draw = (match) => {
    data ??= JSON.parse(document.getElementById("data")?.textContent ?? "");
    if (!data || match.querySelector(".sides")) return;
    const { number, student = "", other = "" } = match.dataset;
    const [left, right] = data.sides.slice(Number(number), Number(number) + 2);
    // Files of one name face each other. The rest may have been renamed, and follow in order.
    const spare = right.filter(([name]) => !left.some((each) => each[0] === name));
    const sides = element("div");
    sides.className = "sides";
    for (const listing of left) {
      const facing = right.find(([name]) => name === listing[0]) ?? spare.shift();
      sides.append(column(student, listing), column(other, facing));
    }
    for (const listing of spare) sides.append(element("div"), column(other, listing));
    match.append(sides);
  };

  /** @param {string} text */
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

  const matches = [...document.querySelectorAll("details")];
  for (const match of matches) match.addEventListener("toggle", () => draw(match));

  const find = /** @type {HTMLInputElement} */ (document.getElementById("find"));
  find.addEventListener("input", () => {
    const wanted = plain(find.value);
    for (const match of matches) {
      match.hidden = !plain(`${match.dataset.student}\n${match.dataset.other}`).includes(wanted);
    }
    for (const list of document.querySelectorAll("[data-list]")) {
      list.toggleAttribute("hidden", !list.querySelector("details:not([hidden])"));
    }
    const shown = matches.filter((match) => !match.hidden).length;
    document.getElementById("found")?.replaceChildren(wanted ? `Rows found: ${shown}` : "");
  });
}
