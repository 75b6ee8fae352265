"""Advice from the basic strategy chart, and a tally of how often it was followed."""

from casino.session.actions import ACTIONS
from casino.session.tables import decision
from stages.s07_money.rules import Rules
from stages.s10_round.round import Round
from stages.s12_strategy.chart import chart_was_made_for
from stages.s12_strategy.strategies import BasicStrategy


class Coach:
    """Knows the chart's move. It chooses among the legal moves, so it never advises another.

    Attributes:
        caveat: A warning if the chart was not made for these rules, or else empty.
        remark: A word about the player's last move if it was a mistake, or else empty.
    """

    def __init__(self, rules: Rules, *, has_new_moves: bool = False) -> None:
        self._strategy = BasicStrategy(rules)
        self._right = self._judged = 0
        self.remark = ""
        self.caveat = ""
        if not chart_was_made_for(rules):
            self.caveat = "The coach's chart was not made for these rules, so it may be wrong."
        elif has_new_moves:
            self.caveat = "The coach's chart does not know the new moves, so it may be wrong."

    def advice(self, round_: Round) -> str:
        """Return the chart's move for the decision that the round is waiting for."""
        return decision(self._strategy, round_)

    def watch(self, round_: Round, move: str) -> None:
        """Judge a move that is about to be played, unless the chart knows nothing of the choice."""
        if move not in ACTIONS or (move == "decline" and "insure" not in round_.legal_moves()):
            self.remark = ""
            return
        best = self.advice(round_)
        self._judged += 1
        self._right += move == best
        self.remark = "" if move == best else f"Basic strategy would {best} there, not {move}."

    @property
    def accuracy(self) -> str:
        """The tally so far, such as `3 of 4 (75%)`."""
        if not self._judged:
            return "no moves yet"
        return f"{self._right} of {self._judged} ({self._right / self._judged:.0%})"
