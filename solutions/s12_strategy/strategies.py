"""Four ways to play."""

from collections.abc import Sequence

from ..s01_card.card import Card
from ..s03_hand.hand import Hand
from ..s04_players.dealer import STAYS_ON
from ..s07_money.money import Money
from ..s07_money.rules import Rules
from ..s09_events.counter import HiLoCounter
from .chart import chart_for
from .strategy import Strategy

RAMP = ((5, 8), (4, 6), (3, 4), (2, 2))
"""Pairs of a true count and the units to bet from that count up, the highest first."""

INSURE_FROM = 3
"""The true count at which insurance becomes a good bet."""


class AlwaysStand(Strategy):
    """Never takes a card, and so never busts."""

    def move(self, hand: Hand, up_card: Card, legal: Sequence[str]) -> str:
        """Stand."""
        return "stand"


class MimicDealer(Strategy):
    """Plays as stage 4's dealer does."""

    def move(self, hand: Hand, up_card: Card, legal: Sequence[str]) -> str:
        """Hit below 17, and otherwise stand."""
        return "hit" if hand.total < STAYS_ON else "stand"


class BasicStrategy(Strategy):
    """Plays by the chart.

    >>> basic, six = BasicStrategy(Rules()), Card(Rank.SIX, Suit.CLUBS)
    >>> basic.move(Hand(cards("5S 6H")), six, ["hit", "stand", "double"])
    'double'
    >>> basic.move(Hand(cards("5S 6H")), six, ["hit", "stand"])
    'hit'
    """

    def __init__(self, rules: Rules) -> None:
        """Get the chart for these rules."""
        self._chart = chart_for(rules)

    def move(self, hand: Hand, up_card: Card, legal: Sequence[str]) -> str:
        """Return the first move in the chart's cell that is legal.

        Use the `pairs` table only while "split" is legal, and otherwise `soft` or `hard`.
        """
        if "split" in legal:
            row = self._chart.pairs[hand.cards[0].value]
        elif hand.is_soft:
            row = self._chart.soft[hand.total]
        else:
            row = self._chart.hard[hand.total]
        best, *others = row[up_card.value]
        return best if best in legal else others[0]


class HiLo(Strategy):
    """Bets and insures by the count, and leaves the moves to another strategy."""

    def __init__(self, playing: Strategy, counter: HiLoCounter) -> None:
        """Wrap `playing`, and consult `counter`, which somebody else keeps up to date."""
        self._playing = playing
        self._counter = counter

    def bet(self, unit: Money) -> Money:
        """Bet the units that RAMP gives for the true count now, or one unit below all of it.

        A true count of 3.9 has reached 3 but not 4, so it bets 4 units.
        """
        for true_count, units in RAMP:
            if self._counter.true_count >= true_count:
                return unit * units
        return unit

    def takes_insurance(self) -> bool:
        """Whether the true count is INSURE_FROM or more."""
        return self._counter.true_count >= INSURE_FROM

    def move(self, hand: Hand, up_card: Card, legal: Sequence[str]) -> str:
        """Return whatever the wrapped strategy chooses."""
        return self._playing.move(hand, up_card, legal)
