"""Counting cards, from nothing but what a player can see."""

from stages.s01_card.card import Card
from stages.s09_events.events import CardDealt, HoleCardRevealed, Shuffled
from stages.s09_events.publisher import Publisher

CARDS_IN_A_DECK = 52


def hi_lo_tag(card: Card) -> int:
    """Return what a card adds to the count: 1 for 2 to 6, 0 for 7 to 9, -1 for the rest.

    >>> [hi_lo_tag(card) for card in cards("5H 8C KS AD")]
    [1, 0, -1, -1]
    """
    # TODO Task 4: the tag of a card
    raise NotImplementedError("hi_lo_tag")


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
        # TODO Task 5: the running count
        raise NotImplementedError("HiLoCounter.__init__")

    def watch(self, publisher: Publisher) -> None:
        """Start listening.

        A card counts when it is seen: when dealt face up, or when the hole card is turned
        over. A shuffle puts the count back to 0, with the event's `cards` unseen.
        """
        # TODO Task 5: the running count
        raise NotImplementedError("HiLoCounter.watch")

    @property
    def running_count(self) -> int:
        """The sum of the tags of the cards seen since the last shuffle. Read-only."""
        # TODO Task 5: the running count
        raise NotImplementedError("HiLoCounter.running_count")

    @property
    def cards_unseen(self) -> int:
        """How many cards have not been seen since the last shuffle; never below 0. Read-only."""
        # TODO Task 5: the running count
        raise NotImplementedError("HiLoCounter.cards_unseen")

    @property
    def true_count(self) -> float:
        """The running count for each deck unseen, unrounded; 0.0 if none is unseen. Read-only.

        A running count of 6 with 104 cards unseen is a true count of 3.0.
        """
        # TODO Task 6: the true count
        raise NotImplementedError("HiLoCounter.true_count")
