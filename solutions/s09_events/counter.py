"""Counting cards, from nothing but what a player can see."""

from ..s01_card.card import Card
from .events import CardDealt, HoleCardRevealed, Shuffled
from .publisher import Publisher

CARDS_IN_A_DECK = 52


def hi_lo_tag(card: Card) -> int:
    """Return what a card adds to the count: 1 for 2 to 6, 0 for 7 to 9, -1 for the rest.

    >>> [hi_lo_tag(card) for card in cards("5H 8C KS AD")]
    [1, 0, -1, -1]
    """
    if 2 <= card.value <= 6:
        return 1
    if 7 <= card.value <= 9:
        return 0
    return -1


class HiLoCounter:
    """Keeps the Hi-Lo count of a shoe by listening to events.

    >>> publisher, counter = Publisher(), HiLoCounter(decks=1)
    >>> counter.watch(publisher)
    >>> for card in cards("2S 5H KD 6C"):
    ...     publisher.publish(CardDealt(card))
    >>> counter.running_count, counter.cards_unseen
    (2, 48)
    """

    def __init__(self, decks: int) -> None:
        """Start at a count of 0, with this many full decks unseen."""
        self._running_count = 0
        self._cards_unseen = decks * CARDS_IN_A_DECK

    def watch(self, publisher: Publisher) -> None:
        """Start listening.

        A card counts when it is seen: when dealt face up, or when the hole card is turned
        over. A shuffle puts the count back to 0, with the event's `cards` unseen.
        """
        publisher.subscribe(CardDealt, self._count)
        publisher.subscribe(HoleCardRevealed, self._count)
        publisher.subscribe(Shuffled, self._reset)

    @property
    def running_count(self) -> int:
        """The sum of the tags of the cards seen since the last shuffle. Read-only."""
        return self._running_count

    @property
    def cards_unseen(self) -> int:
        """How many cards have not been seen since the last shuffle; never below 0. Read-only."""
        return self._cards_unseen

    @property
    def true_count(self) -> float:
        """The running count for each deck unseen, unrounded; 0.0 if none is unseen. Read-only.

        A running count of 6 with 104 cards unseen is a true count of 3.0.
        """
        if self._cards_unseen == 0:
            return 0.0
        return self._running_count * CARDS_IN_A_DECK / self._cards_unseen

    def _count(self, event: CardDealt | HoleCardRevealed) -> None:
        self._running_count += hi_lo_tag(event.card)
        self._cards_unseen = max(0, self._cards_unseen - 1)

    def _reset(self, event: Shuffled) -> None:
        self._running_count = 0
        self._cards_unseen = event.cards
