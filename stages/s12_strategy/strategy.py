"""What a table asks of a computer player. This file is given."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from stages.s01_card.card import Card
from stages.s03_hand.hand import Hand
from stages.s07_money.bankroll import Bankroll
from stages.s07_money.money import Money


class Strategy(ABC):
    """A way of making the three decisions of blackjack."""

    def bet(self, unit: Money) -> Money:
        """Choose a bet, before any card is dealt. By default it is the table's unit."""
        return unit

    def takes_insurance(self) -> bool:
        """Choose whether to insure. By default, never."""
        return False

    @abstractmethod
    def move(self, hand: Hand, up_card: Card, legal: Sequence[str]) -> str:
        """Choose one of the `legal` moves, which always include "hit" and "stand"."""


@dataclass(frozen=True)
class Bot:
    """A computer player. It has a strategy, rather than being a subclass for each one."""

    name: str
    strategy: Strategy
    bankroll: Bankroll
