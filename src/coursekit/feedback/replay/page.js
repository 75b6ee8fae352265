// Steps through the recording in #replay. Whatever came from the student is set as text.
const byId = (id) => document.getElementById(id);
const replay = JSON.parse(byId("replay").textContent);
const { steps } = replay;
const ROW = 21;
const LETTER = 7.3;
const MARGIN = 14;
const TOKEN =
  /(#.*)|("""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|\b(and|as|assert|break|class|continue|def|elif|else|except|finally|for|from|if|import|in|is|lambda|not|or|pass|raise|return|try|while|with|yield|None|True|False)\b/g;

const framesOf = (step) => step.frames.map((each) => replay.frames[each]);
const boxesOf = (step) => step.boxes.map((each) => replay.boxes[each]);
const cut = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);
const heightOf = (rows) => (rows.length + 1) * ROW + (rows.length ? 6 : 2);

let frameWidth = 150;
for (const [name, value] of replay.frames.flatMap((frame) => frame.rows)) {
  frameWidth = Math.max(frameWidth, (name.length + String(value).length) * LETTER + 34);
}
frameWidth = Math.min(Math.max(frameWidth, 200), 250);
const heapLeft = MARGIN + frameWidth + 50;
const size = { width: heapLeft, height: 0 };
for (const step of steps) {
  const stack = framesOf(step).reduce((sum, frame) => sum + heightOf(frame.rows) + 10, ROW);
  size.height = Math.max(size.height, stack + 2 * MARGIN);
  for (const box of boxesOf(step)) {
    const [x, y, width] = replay.spots[box.number];
    size.width = Math.max(size.width, heapLeft + x + width + 2 * MARGIN);
    size.height = Math.max(size.height, y + heightOf(box.rows) + 2 * MARGIN);
  }
}

let at = 0;
let openFile = null;
let fitted = null; // Until the reader chooses, the picture shrinks only as far as it stays legible.

function html(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function svg(parent, tag, attributes, text = "") {
  const node = document.createElementNS(byId("picture").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  parent.append(node);
  return node;
}

function colouredLines(source) {
  const lines = [html("div", "")];
  const add = (text, kind) =>
    text.split("\n").forEach((part, index) => {
      if (index) lines.push(html("div", ""));
      lines.at(-1).append(html("span", part, kind));
    });
  let done = 0;
  for (const match of source.matchAll(TOKEN)) {
    add(source.slice(done, match.index), "");
    add(match[0], match[1] ? "comment" : match[2] ? "string" : "keyword");
    done = match.index + match[0].length;
  }
  add(source.slice(done), "");
  for (const line of lines) line.style.setProperty("--indent", line.textContent.search(/\S|$/));
  return lines;
}

function showCode(step, earlier) {
  const frame = framesOf(step).at(-1);
  const code = byId("code");
  if (openFile !== frame.file) code.replaceChildren(...colouredLines(replay.files[frame.file]));
  openFile = frame.file;
  byId("owner").textContent = frame.owner === "test" ? "The test" : "Your code";
  byId("file").textContent = frame.file;
  for (const marked of code.querySelectorAll(".now, .before")) marked.className = "";
  const before = earlier && framesOf(earlier).find((each) => each.call === frame.call);
  if (before) code.children[before.line - 1]?.classList.add("before");
  const line = code.children[frame.line - 1];
  if (!line) return;
  line.className = `now ${step.event}`;
  const top = line.offsetTop - code.scrollTop;
  if (top < 30 || top > code.clientHeight - 60) {
    code.scrollTop = line.offsetTop - code.clientHeight / 3;
  }
}

/** Return the rows that are new. An item that only moved along its list is not new. */
function changedRows(box, old) {
  if (!old) return new Set(box.rows);
  const shifted = box.kind === "sequence" && box.size !== old.size;
  if (shifted && box.size < old.size) return new Set();
  const key = ([name, value]) => JSON.stringify(shifted ? value : [name, value]);
  const left = old.rows.map(key);
  return new Set(
    box.rows.filter((row) => !left.includes(key(row)) || !left.splice(left.indexOf(key(row)), 1)),
  );
}

/** Draw a call or an object, and return the references that leave it. */
function drawBox(layer, box, old, [x, y, width], classes, present) {
  const height = heightOf(box.rows);
  const group = svg(layer, "g", { class: classes, transform: `translate(${x} ${y})` });
  const letters = Math.floor((width - 18) / LETTER);
  const resized = old && box.size !== old.size && box.kind !== "object";
  svg(group, "rect", { class: "body", width, height, rx: 6 });
  svg(group, "rect", { class: resized ? "changed" : "head", width, height: ROW + 2, rx: 6 });
  svg(group, "text", { class: "title", x: 9, y: 16 }, cut(box.title, letters));
  svg(group, "text", { class: "note", x: width - 9, y: 16, "text-anchor": "end" }, box.note);
  const changed = changedRows(box, old);
  const references = [];
  box.rows.forEach((row, index) => {
    const [name, value] = row;
    const top = (index + 1) * ROW + 3;
    if (changed.has(row)) {
      svg(group, "rect", { class: "changed", x: 2, y: top + 1, width: width - 4, height: ROW - 1, rx: 3 });
    }
    svg(group, "text", { class: "name", x: 9, y: top + 15 }, name);
    if (present.has(value)) {
      const strong = classes.includes("active") ? " strong" : "";
      svg(group, "circle", { class: `dot${strong}`, cx: width - 13, cy: top + 11, r: 3.5 });
      references.push({ x: x + width - 13, y: y + top + 11, to: value, classes });
    } else {
      const text = cut(typeof value === "string" ? value : "…", letters - name.length - 1);
      svg(group, "text", { x: width - 9, y: top + 15, "text-anchor": "end" }, text);
    }
  });
  svg(group, "rect", { class: "outline", width, height, rx: 6 });
  return references;
}

function placeOf(number) {
  const [x, y, width] = replay.spots[number];
  return [heapLeft + x, MARGIN + y, width];
}

function drawArrow(under, over, { x, y, to, classes }) {
  const [left, top, width] = placeOf(to);
  const forward = left > x;
  const [endX, endY, start] = [forward ? left - 1 : left + width + 1, top + 12, x + 13];
  const bend = forward ? Math.max(24, (endX - start) / 2) : 36;
  const curve = `C${start + bend} ${y} ${forward ? endX - bend : endX + bend} ${endY} ${endX} ${endY}`;
  const kind = classes.includes("active") ? "strong" : classes.includes("frame") ? "waiting" : "";
  svg(under, "path", { class: `arrow ${kind}`, d: `M${start} ${y}${curve}`, "data-to": to });
  svg(over, "path", { class: `arrow ${kind}`, d: `M${x} ${y}H${start}`, style: "marker-end:none" });
}

function showPicture(step, earlier) {
  const picture = byId("picture");
  picture.replaceChildren();
  for (const id of ["plain", "strong"]) {
    const shape = { markerWidth: 9, markerHeight: 8, refX: 8, refY: 4, orient: "auto" };
    const marker = svg(picture, "marker", { id, markerUnits: "userSpaceOnUse", ...shape });
    svg(marker, "path", { d: "M0 0L9 4L0 8z" });
  }
  const [under, layer, over] = [0, 1, 2].map(() => svg(picture, "g", {}));
  const present = new Set(boxesOf(step).map((box) => box.number));
  const references = [];
  let y = MARGIN;
  framesOf(step).forEach((frame, index, all) => {
    const active = index === all.length - 1;
    const ends = active && { return: "returns", raise: "raises" }[step.event];
    const rows = ends ? [...frame.rows, [ends, step.result]] : frame.rows;
    const title = frame.name.startsWith("test_") ? "the test" : frame.name;
    const old = earlier ? framesOf(earlier).find((each) => each.call === frame.call) : frame;
    const classes = active ? "frame active" : "frame";
    const place = [MARGIN, y, frameWidth];
    references.push(...drawBox(layer, { title, rows }, old, place, classes, present));
    y += heightOf(rows) + 10;
  });
  for (const box of boxesOf(step)) {
    const old = earlier ? boxesOf(earlier).find((each) => each.number === box.number) : box;
    references.push(...drawBox(layer, box, old, placeOf(box.number), `box ${box.kind}`, present));
  }
  for (const reference of references) drawArrow(under, over, reference);
}

/** Scroll to an object that has just changed, or else to the call that is running. */
function followChange() {
  const view = byId("view");
  const mark = view.querySelector(".box .changed") ?? view.querySelector(".active");
  const [inner, outer] = [mark.getBoundingClientRect(), view.getBoundingClientRect()];
  const past = (low, high) => (low < 0 ? low - 30 : high > 0 ? high + 30 : 0);
  view.scrollBy({
    left: past(inner.left - outer.left, inner.right - outer.right),
    top: past(inner.top - outer.top, inner.bottom - outer.bottom),
  });
}

function resize() {
  const view = byId("view");
  const fit = Math.min((view.offsetWidth - 16) / size.width, 1.15);
  const whole = Math.min(fit, (view.offsetHeight - 4) / size.height);
  const scale = fitted === null ? Math.max(whole, Math.min(fit, 0.85), 0.72) : fitted ? whole : 1;
  const picture = byId("picture");
  picture.setAttribute("viewBox", `0 0 ${size.width} ${size.height}`);
  picture.setAttribute("width", size.width * scale);
  picture.setAttribute("height", size.height * scale);
  byId("zoom").textContent = fitted ? "Full size" : "Fit";
}

function go(to) {
  at = Math.max(0, Math.min(to, steps.length - 1));
  const [step, isLast] = [steps[at], at === steps.length - 1];
  let says = isLast ? replay.lastWords : step.says;
  if (at === 0 && replay.startsLate) says += " (a long test: its beginning is left out)";
  byId("says").textContent = says;
  byId("changes").replaceChildren(...step.changes.map((text) => html("span", text)));
  byId("slider").value = at;
  byId("count").textContent = `Step ${at + 1} of ${steps.length}`;
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", at === 0);
  for (const id of ["forward", "change", "key", "last"]) byId(id).setAttribute("aria-disabled", isLast);
  byId("ending").classList.toggle("reached", isLast);
  showCode(step, steps[at - 1]);
  showPicture(step, steps[at - 1]);
  followChange();
}

function start() {
  const goToNext = (isWanted) => {
    const next = steps.findIndex((step, index) => index > at && isWanted(step));
    go(next < 0 ? steps.length : next);
  };
  const moves = {
    first: () => go(0),
    back: () => go(at - 1),
    forward: () => go(at + 1),
    change: () => goToNext((step) => step.changes.length),
    key: () => goToNext((step) => step.isKey),
    last: () => go(steps.length),
  };
  for (const [id, move] of Object.entries(moves)) byId(id).addEventListener("click", move);
  const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last" };
  addEventListener("keydown", (event) => {
    if (!(event.key in keys) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    moves[keys[event.key]]();
  });
  byId("slider").max = steps.length - 1;
  byId("slider").addEventListener("input", (event) => go(Number(event.target.value)));
  byId("zoom").addEventListener("click", () => {
    fitted = !fitted;
    resize();
  });
  new ResizeObserver(resize).observe(byId("objects"));
  resize();
  go(0);
}

// A page that frames this one says which theme it has.
addEventListener("message", ({ source, data }) => {
  if (source === parent && ["light", "dark"].includes(data)) {
    document.documentElement.style.colorScheme = data;
  }
});

byId("title").textContent = replay.title;
byId("rule").textContent = replay.rule;
byId("ending").append(...replay.ending.map((text) => html("p", text)));
if (steps.length) start();
else for (const part of document.querySelectorAll("nav, main, #caption")) part.hidden = true;
