// Shows frames one at a time, with their movement and their words.

import { drawCard } from "./cards.js";
import { box, part } from "./dom.js";
import { drawView, newestCard } from "./felt.js";
import { fit } from "./fit.js";

/** How long each kind of frame stays, in milliseconds at the normal pace. */
const STAYS = /** @type {Record<string, number>} */ ({
  shuffle: 1500,
  card: 340,
  hole: 340,
  reveal: 700,
  move: 280,
  settled: 200,
  end: 400,
});
const DEALER_DRAWS = 700;
const RIFFLED = 12;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {Element | null} element
 * @param {Keyframe[]} keyframes
 * @param {KeyframeAnimationOptions} timing
 */
function move(element, keyframes, timing) {
  if (!stillness.matches) element?.animate(keyframes, { easing: "ease-out", ...timing });
}

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * @param {Element | null} card
 * @param {number} duration
 */
function slideIn(card, duration) {
  if (!card) return;
  const [from, to] = [part("shoe"), card].map((element) => element.getBoundingClientRect());
  const atShoe = `translate(${from.x - to.x}px, ${from.y - to.y}px) rotate(-25deg) scale(0.7)`;
  move(card, [{ transform: atShoe }, { transform: "none" }], { duration });
}

/**
 * Print a sentence under the felt, and read it to a screen reader.
 * @param {string} text
 */
export function say(text) {
  part("caption").textContent = text;
  part("log").append(box("", text));
}

/** Take away the last round's banner and words. */
export function clearRound() {
  part("banner").hidden = true;
  part("log").replaceChildren();
}

/** @param {number} pace How many times as long as normal everything takes. */
export async function shuffle(pace) {
  const cards = Array.from({ length: RIFFLED }, () => drawCard(null));
  const pack = box("bj-shuffle", ...cards);
  pack.setAttribute("aria-hidden", "true");
  part("dealer").append(pack);
  const total = STAYS.shuffle * pace;
  cards.forEach((card, n) => {
    const side = n % 2 ? 1 : -1;
    const apart = { transform: `translate(${side * 75}%, ${-n}px) rotate(${side * 14}deg)` };
    const keyframes = [{ transform: "none" }, apart, apart, { transform: "none" }];
    move(card, keyframes, { duration: total * 0.38, delay: (n * total) / 60, iterations: 2 });
  });
  await pause(total);
  pack.remove();
}

/**
 * @param {import("./types.js").Answer} answer
 * @param {number} pace
 * @param {() => boolean} isOver Whether the player has left this game.
 */
export async function play({ frames, outcome }, pace, isOver) {
  let holeIsUp = false;
  for (const frame of frames) {
    if (isOver()) return;
    drawView(frame.view);
    say(frame.text);
    fit();
    const duration = STAYS.card * pace;
    if (frame.kind === "shuffle") {
      await shuffle(pace);
      continue;
    }
    if (frame.kind === "card" || frame.kind === "hole") {
      slideIn(newestCard(frame), duration);
    } else if (frame.kind === "reveal") {
      holeIsUp = true;
      move(newestCard(frame), [{ transform: "rotateY(90deg)" }, { transform: "none" }], {
        duration,
      });
    } else if (frame.kind === "end") {
      const banner = part("banner");
      banner.textContent = frame.text;
      banner.dataset.outcome = outcome;
      banner.hidden = false;
      move(banner, [{ opacity: 0, transform: "scale(0.8)" }, {}], { duration });
    }
    await pause((holeIsUp && frame.kind === "card" ? DEALER_DRAWS : STAYS[frame.kind]) * pace);
  }
}
