// Starting a plugin: a file of the student's own, whose moves or strategies the table plays.
import { edit, filesOf, stages } from "./stages.js";

/** @typedef {import("./stages.js").Stage} Stage */

/** What a new plugin begins as, in each stage that teaches one. @type {Record<string, string>} */
const BEGINNINGS = {
  s11_moves: `"""My own moves. Press "Play at the table" to try them."""

from stages.s10_round.move import Move, Turn


class Twist(Move):
    """An example to replace: on 16, take exactly one card and then stand."""

    name = "twist"

    def is_legal(self, turn: Turn) -> bool:
        return turn.hand.total == 16

    def apply(self, turn: Turn) -> None:
        turn.draw()
        turn.hand.stand()


MOVES = [Twist()]
`,
  s12_strategy: `"""My own strategies. Press "Play at the table" to watch them."""

from stages.s12_strategy.strategy import Strategy


class Timid(Strategy):
    """An example to replace: never take a card that could bust the hand."""

    def move(self, hand, up_card, legal):
        return "hit" if hand.total < 12 else "stand"


STRATEGIES = {"timid": lambda rules, counter: Timid()}
`,
};

/** The table runs on stages 7 to 12. */
export const canPlayPlugins = stages.some(({ name }) => name === "s12_strategy");

/** @param {Stage} stage */
function pathIn(stage) {
  return `stages/${stage.name}/plugin.py`;
}

/** @param {Stage} stage */
export function takesPlugin(stage) {
  return canPlayPlugins && stage.name in BEGINNINGS && !(pathIn(stage) in filesOf(stage));
}

/** @param {Stage} stage @param {(path: string, line: number) => void} open */
export function addPlugin(stage, open) {
  if (takesPlugin(stage)) edit(pathIn(stage), BEGINNINGS[stage.name]);
  open(pathIn(stage), 1);
}
