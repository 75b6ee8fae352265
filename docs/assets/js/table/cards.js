// Playing cards, drawn in SVG on a sheet of 100 by 140.

/** Each suit is 20 across, centred on the origin. @type {Record<string, string>} */
const SUITS = {
  hearts: "M0 10C-3 5-10 1-10-4.5C-10-11-2-12 0-5.5C2-12 10-11 10-4.5C10 1 3 5 0 10Z",
  diamonds: "M0-11Q3.5-5 8.5 0Q3.5 5 0 11Q-3.5 5-8.5 0Q-3.5-5 0-11Z",
  spades:
    "M0-11C3-6 10-2.5 10 2.5C10 8 3 9 1 4.5Q1.3 9 4 11H-4Q-1.3 9-1 4.5" +
    "C-3 9-10 8-10 2.5C-10-2.5-3-6 0-11Z",
  clubs:
    "M-2.6-2A4.9 4.9 0 1 1 2.6-2A4.9 4.9 0 1 1 1 4.2Q1.3 9 4 11H-4" +
    "Q-1.3 9-1 4.2A4.9 4.9 0 1 1-2.6-2Z",
};

/** The heights of the pips in the two side columns, and in the middle one. */
const PIPS = /** @type {Record<string, [number[], number[]]>} */ ({
  2: [[], [32, 108]],
  3: [[], [32, 70, 108]],
  4: [[32, 108], []],
  5: [[32, 108], [70]],
  6: [[32, 70, 108], []],
  7: [[32, 70, 108], [51]],
  8: [
    [32, 70, 108],
    [51, 89],
  ],
  9: [[30, 57, 83, 110], [70]],
  10: [
    [30, 57, 83, 110],
    [43.5, 96.5],
  ],
});

const GOLD = "#e0ac38";
const BLUE = "#27508f";
const INK = "#1b1d24";

/** What sets each court card apart: [path, fill], drawn over the head. */
const COURTS = /** @type {Record<string, [string, string][]>} */ ({
  K: [
    ["M42 43Q50 48 58 43Q57 54 50 57Q43 54 42 43Z", "#ddd6c6"],
    ["M41 33L38 20L45 26L50 18L55 26L62 20L59 33Z", GOLD],
    ["M68 60V28L70 23L72 28V60ZM65 52H75V55H65Z", "#c3cad4"],
  ],
  Q: [
    [
      "M50 31Q43 34 42.5 41Q44 50 37 54Q36 36 42 31H58Q64 36 63 54Q56 50 57.5 41Q57 34 50 31Z",
      GOLD,
    ],
    ["M42 31L41 23L46 26L50 20L54 26L59 23L58 31Z", "currentColor"],
    ["M69.5 60V45H70.5V60ZM70 38A3 3 0 1 1 73 43A3 3 0 1 1 67 43A3 3 0 1 1 70 38Z", "currentColor"],
  ],
  J: [
    ["M42 33H45Q42 40 43 47H38Q38 38 42 33ZM58 33H55Q58 40 57 47H62Q62 38 58 33Z", "#8a5426"],
    ["M54 27Q58 17 70 19Q66 28 54 29Z", GOLD],
    ["M38 33Q37 24 50 24Q63 24 62 33Z", "currentColor"],
  ],
});

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function pip(suit, x, y, size) {
  const transform = `translate(${x} ${y}) scale(${size}) rotate(${y > 70 ? 180 : 0})`;
  return svg("path", { d: SUITS[suit], fill: "currentColor", transform });
}

/**
 * Draw something, and again upside down, so that the card reads from either end.
 * @param {() => SVGElement[]} draw
 */
function bothWays(draw) {
  return [svg("g", {}, ...draw()), svg("g", { transform: "rotate(180 50 70)" }, ...draw())];
}

/** @param {import("./types.js").Card} card */
function corner({ rank, suit }) {
  const narrow = rank.length > 1 ? { textLength: 21, lengthAdjust: "spacingAndGlyphs" } : undefined;
  return [svg("text", { x: 13.5, y: 24, ...narrow }, rank), pip(suit, 13.5, 36, 0.72)];
}

/** @param {import("./types.js").Card} card */
function figure({ rank, suit }) {
  const shapes = [
    ["M26 70V62Q30 53 44 50H56Q70 53 74 62V70Z", "currentColor"],
    ["M39 52L44 50H56L61 52L56 70H44Z", BLUE],
    ["M36 53L40 51L46 70H42ZM64 53L60 51L54 70H58Z", GOLD],
    ["M42 31H58V42Q57 51 50 51Q43 51 42 42Z", "#fbe3c6"],
    ...COURTS[rank],
    ["M45.5 38.5H47.5M52.5 38.5H54.5M50 39V43M48 46.5Q50 47.5 52 46.5", "none"],
  ];
  const outline = { stroke: INK, "stroke-width": 0.7, "stroke-linejoin": "round" };
  const paths = shapes.map(([d, fill]) => svg("path", { d, fill, ...outline }));
  return [...paths, pip(suit, 32, 25, 0.42)];
}

/** @param {import("./types.js").Card} card */
function middle(card) {
  if (card.rank in COURTS) {
    const frame = { x: 26, y: 15, width: 48, height: 110, rx: 2, fill: "#fbf3dc", stroke: BLUE };
    return [svg("rect", frame), ...bothWays(() => figure(card))];
  }
  if (!(card.rank in PIPS)) return [pip(card.suit, 50, 70, 2.2)];
  const [sides, centre] = PIPS[card.rank];
  return [
    ...sides.flatMap((y) => [pip(card.suit, 35.5, y, 0.88), pip(card.suit, 64.5, y, 0.88)]),
    ...centre.map((y) => pip(card.suit, 50, y, 0.88)),
  ];
}

/** @param {import("./types.js").Card | null} card Null is a card that is face down. */
export function drawCard(card) {
  const element = document.createElement("div");
  element.className = `bj-card bj-${card ? card.suit : "back"}`;
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", card ? card.name : "face-down card");
  if (card) {
    const sheet = { viewBox: "0 0 100 140", "aria-hidden": "true" };
    element.append(svg("svg", sheet, ...bothWays(() => corner(card)), ...middle(card)));
  }
  return element;
}
