// Draws one picture of the table.

import { drawCard } from "./cards.js";
import { box, part } from "./dom.js";

/**
 * @param {import("./types.js").Hand} hand
 * @param {string} label
 * @param {string} place The seat and hand, as a frame names them.
 */
function drawHand(hand, label, place) {
  const cards = box("bj-cards", ...hand.cards.map((card) => box("bj-slot", drawCard(card))));
  const facts = box("bj-facts", box("bj-value", hand.value));
  if (hand.result) {
    const result = box("bj-result", `${hand.result} ${hand.net}`);
    result.dataset.sign = hand.net[0];
    facts.append(result);
  } else if (hand.stake) {
    facts.append(box("bj-stake", hand.stake));
  }
  const element = box("bj-hand", cards, facts);
  element.dataset.place = place;
  element.setAttribute("role", "group");
  element.setAttribute("aria-label", label);
  element.setAttribute("aria-current", String(hand.active));
  return element;
}

/**
 * @param {import("./types.js").Seat} seat
 * @param {number | null} number Null is the dealer.
 */
function drawSeat({ name, hands, insurance, side_bets }, number) {
  const drawn = hands.map((hand, n) =>
    drawHand(hand, hands.length > 1 ? `${name}, hand ${n + 1}` : name, `${number}/${n}`),
  );
  const plate = box("bj-name", name);
  if (insurance) plate.append(box("bj-insurance", `Insurance ${insurance}`));
  if (side_bets) plate.append(box("bj-insurance", `Side bet ${side_bets}`));
  const element = box("bj-seat", plate, box("bj-hands", ...drawn));
  element.dataset.hands = String(hands.length);
  return element;
}

/** @param {import("./types.js").View} view */
export function drawView(view) {
  const dealer = { name: "Dealer", yours: false, hands: [view.dealer] };
  const seats = view.seats.map(drawSeat);
  part("dealer").replaceChildren(drawSeat(dealer, null));
  part("bots").replaceChildren(...seats.filter((_, n) => !view.seats[n].yours));
  part("you").replaceChildren(...seats.filter((_, n) => view.seats[n].yours));
  part("chips").textContent = view.chips;
  part("left").textContent = `${view.cards_left} cards`;
}

/**
 * Return the card that a frame has just dealt or turned over.
 * @param {import("./types.js").Frame} frame
 */
export function newestCard({ seat, hand }) {
  return part("felt").querySelector(`[data-place="${seat}/${hand}"] .bj-slot:last-child .bj-card`);
}
