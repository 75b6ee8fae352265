"""Card sources that tell a publisher what they do. This file is given."""

import random

from stages.s01_card.card import Card
from stages.s02_deck.source import CardSource
from stages.s07_money.rules import Rules
from stages.s08_shoe.shoe import Shoe
from stages.s09_events.events import CardDealt, HoleCardDealt, HoleCardRevealed, Shuffled
from stages.s09_events.publisher import Publisher


def announcing_shoe(rules: Rules, publisher: Publisher, rng: random.Random | None = None) -> Shoe:
    """Return a Shoe that publishes a Shuffled event whenever it shuffles."""
    return Shoe(rules, rng, on_shuffle=lambda cards: publisher.publish(Shuffled(cards)))


class AnnouncingSource:
    """Wraps any card source, and publishes each card as the table would see it.

    >>> publisher = Publisher()
    >>> publisher.subscribe(Event, print)
    >>> source = AnnouncingSource(StackedCards(cards("KS")), publisher)
    >>> source.deal_hole_card()
    HoleCardDealt()
    >>> source.reveal()
    HoleCardRevealed(card=Card(Rank.KING, Suit.SPADES))
    """

    def __init__(self, source: CardSource, publisher: Publisher) -> None:
        """Deal from `source`, and tell `publisher`."""
        self._source = source
        self._publisher = publisher
        self._hole_card: Card | None = None

    def next_card(self) -> Card:
        """Deal a card face up."""
        card = self._source.next_card()
        self._publisher.publish(CardDealt(card))
        return card

    def deal_hole_card(self) -> None:
        """Deal a card face down."""
        self._hole_card = self._source.next_card()
        self._publisher.publish(HoleCardDealt())

    def reveal(self) -> None:
        """Turn over the card that is face down, if there is one."""
        if self._hole_card is not None:
            card, self._hole_card = self._hole_card, None
            self._publisher.publish(HoleCardRevealed(card))
