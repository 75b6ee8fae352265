"""Where cards come from. This file is given."""

from collections import deque
from collections.abc import Iterable
from typing import Protocol

from stages.s01_card.card import Card


class CardSource(Protocol):
    """Anything with a `next_card` method. A class need not inherit from this to be one."""

    def next_card(self) -> Card:
        """Hand over one card."""


class StackedCards:
    """A card source for tests and examples: it deals the cards you choose, in order.

    >>> source = StackedCards(cards("AS 10H"))
    >>> print(source.next_card())
    ace-spades
    >>> len(source)
    1
    """

    def __init__(self, cards: Iterable[Card]) -> None:
        """Stack these cards, the first on top."""
        self._cards = deque(cards)
        self._stacked = " ".join(str(card) for card in self._cards)

    def next_card(self) -> Card:
        """Hand over the top card. Asking for more than were stacked fails the test."""
        if not self._cards:
            raise AssertionError(
                f"One card too many was dealt. The stack held only: {self._stacked or 'nothing'}."
            )
        return self._cards.popleft()

    def __len__(self) -> int:
        """Return the number of cards not yet dealt."""
        return len(self._cards)
