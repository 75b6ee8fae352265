// Keeps the whole table, with its controls, inside the window.

import { all, part } from "./dom.js";

/** The theme's header, and a margin. table.css has the same figure. */
const ABOVE = 60;
/** The ways to lay the felt out, the roomiest first: each has a layout and the width of a card. */
const SIZES = [
  ...[80, 72, 64, 56].map((card) => ({ layout: "roomy", card })),
  ...[72, 64, 56, 50, 44, 38, 32].map((card) => ({ layout: "tight", card })),
  ...[44, 38, 32, 28].map((card) => ({ layout: "tight crowded", card })),
];
/** The share of its arc that a line of lettering may fill. */
const FILL = 0.92;

let size = 0;

/** Shrink the cards until everything fits. If nothing does, the page scrolls. */
export function fit() {
  const game = part("game");
  for (; ; size++) {
    game.dataset.layout = SIZES[size].layout;
    game.style.setProperty("--fitted", `${SIZES[size].card}px`);
    if (game.offsetHeight <= innerHeight - ABOVE || size === SIZES.length - 1) break;
  }
  // In the tight layout, the computer players are one row that may scroll sideways.
  const [bots, [active]] = [part("bots"), all('.bj-bots [aria-current="true"]')];
  if (active) {
    const [row, hand] = [bots, active].map((each) => each.getBoundingClientRect());
    bots.scrollLeft += hand.x + hand.width / 2 - (row.x + row.width / 2);
  }
}

/** Let the cards grow again. Within a round they only shrink, so that the table stays steady. */
export function fitAfresh() {
  size = 0;
  fit();
}

/**
 * Write the rules on the felt. Fonts differ, and whatever runs past the end of an arc is not drawn.
 * @param {string[]} lines
 */
export function letter(lines) {
  const ruler = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d")
  );
  [part("pays"), part("terms")].forEach((line, n) => {
    const text = /** @type {HTMLElement} */ (line.parentElement);
    const arc = /** @type {SVGPathElement} */ (document.querySelector(`#bj-arc-${n + 1}`));
    line.textContent = lines[n];
    text.style.removeProperty("font-size");
    const { fontWeight, fontSize, fontFamily, letterSpacing, textTransform } =
      getComputedStyle(text);
    ruler.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    const shown = textTransform === "uppercase" ? lines[n].toUpperCase() : lines[n];
    const width = ruler.measureText(shown).width + shown.length * Number.parseFloat(letterSpacing);
    const scale = Math.min(1, (FILL * arc.getTotalLength()) / width);
    text.style.fontSize = `${scale * Number.parseFloat(fontSize)}px`;
  });
}

addEventListener("resize", fitAfresh);
