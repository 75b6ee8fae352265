"""Four ways to play."""

from collections.abc import Sequence

from stages.s01_card.card import Card
from stages.s03_hand.hand import Hand
from stages.s04_players.dealer import STAYS_ON
from stages.s07_money.money import Money
from stages.s07_money.rules import Rules
from stages.s09_events.counter import HiLoCounter
from stages.s12_strategy.chart import chart_for
from stages.s12_strategy.strategy import Strategy

RAMP = ((5, 8), (4, 6), (3, 4), (2, 2))
"""Pairs of a true count and the units to bet from that count up, the highest first."""

INSURE_FROM = 3
"""The true count at which insurance becomes a good bet."""


class AlwaysStand(Strategy):
    """Never takes a card, and so never busts."""

    def move(self, hand: Hand, up_card: Card, legal: Sequence[str]) -> str:
        """Stand."""
        # TODO Task 1: two simple players
        raise NotImplementedError("AlwaysStand.move")


class MimicDealer(Strategy):
    """Plays as stage 4's dealer does."""

    def move(self, hand: Hand, up_card: Card, legal: Sequence[str]) -> str:
        """Hit below 17, and otherwise stand."""
        # TODO Task 1: two simple players
        raise NotImplementedError("MimicDealer.move")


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
        # TODO Task 2: playing by the chart
        raise NotImplementedError("BasicStrategy.__init__")

    def move(self, hand: Hand, up_card: Card, legal: Sequence[str]) -> str:
        """Return the first move in the chart's cell that is legal.

        Use the `pairs` table only while "split" is legal, and otherwise `soft` or `hard`.
        """
        # TODO Task 2: playing by the chart
        raise NotImplementedError("BasicStrategy.move")


class HiLo(Strategy):
    """Bets and insures by the count, and leaves the moves to another strategy."""

    def __init__(self, playing: Strategy, counter: HiLoCounter) -> None:
        """Wrap `playing`, and consult `counter`, which somebody else keeps up to date."""
        # TODO Task 3: counting cards
        raise NotImplementedError("HiLo.__init__")

    def bet(self, unit: Money) -> Money:
        """Bet the units that RAMP gives for the true count now, or one unit below all of it.

        A true count of 3.9 has reached 3 but not 4, so it bets 4 units.
        """
        # TODO Task 3: counting cards
        raise NotImplementedError("HiLo.bet")

    def takes_insurance(self) -> bool:
        """Whether the true count is INSURE_FROM or more."""
        # TODO Task 3: counting cards
        raise NotImplementedError("HiLo.takes_insurance")

    def move(self, hand: Hand, up_card: Card, legal: Sequence[str]) -> str:
        """Return whatever the wrapped strategy chooses."""
        # TODO Task 3: counting cards
        raise NotImplementedError("HiLo.move")
