// The shapes that Python sends: see casino/session/view.py, actions.py and casino/web/.

/**
 * @typedef {{rank: string, suit: string, name: string}} Card
 * @typedef {{cards: (Card | null)[], value: string, stake: string, active: boolean,
 *   result: string, net: string}} Hand
 * @typedef {{name: string, yours: boolean, hands: Hand[], insurance?: string,
 *   side_bets?: string}} Seat
 * @typedef {{dealer: Hand, seats: Seat[], chips: string, cards_left: number}} View
 * @typedef {{kind: string, text: string, view: View, seat: number | null, hand: number}} Frame
 * @typedef {{name: string, label: string, situation: string, keys: string[]}} Action
 * @typedef {{frames: Frame[], view: View, phase: string, turn: string, controls: Action[],
 *   actions: string[], prompt: string, bet: string, outcome: string, lettering: string[],
 *   standings: string, refusal?: string, notice?: string, resumed?: boolean} & Kept} Answer
 * @typedef {Record<string, string>} Entries
 * @typedef {{practice: boolean, warning: string, entries: Entries, round: string | null,
 *   closing: {entries: Entries} | {round: string} | null}} Kept
 * @typedef {{rules: string, bots: number, mine: boolean, plugins: string[]}} Choices
 */

export {};
