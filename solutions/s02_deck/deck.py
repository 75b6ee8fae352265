"""A deck of cards."""

import random

from ..s01_card.card import Card
from ..s01_card.ranks import Rank, Suit


class Deck:
    """Fifty-two cards, dealt one at a time, without end.

    >>> deck = Deck()
    >>> print(deck.next_card())
    ace-clubs
    >>> len(deck)
    51
    """

    def __init__(self, rng: random.Random | None = None) -> None:
        """Make an unshuffled deck: clubs, diamonds, hearts, spades, each from ace to king.

        Args:
            rng: The only source of randomness for every shuffle of this deck.
                Without one, each deck shuffles differently.
        """
        self._rng = random.Random() if rng is None else rng
        self._cards = [Card(rank, suit) for suit in Suit for rank in Rank]
        self._next_index = 0

    def __len__(self) -> int:
        """Return the number of cards left to deal.

        >>> len(Deck())
        52
        """
        return len(self._cards) - self._next_index

    def empty(self) -> bool:
        """Whether every card has been dealt. Asking changes nothing.

        >>> Deck().empty()
        False
        """
        return len(self) == 0

    def next_card(self) -> Card:
        """Deal the next card.

        An empty deck first starts afresh with all 52 cards, shuffled, so this never fails.

        >>> deck = Deck()
        >>> print(deck.next_card(), deck.next_card())
        ace-clubs 2-clubs
        """
        if self.empty():
            self.shuffle()
        card = self._cards[self._next_index]
        self._next_index += 1
        return card

    def shuffle(self) -> None:
        """Gather all 52 cards, dealt or not, and shuffle them: every order is equally likely.

        >>> deck = Deck(random.Random(1))
        >>> card = deck.next_card()
        >>> deck.shuffle()
        >>> len(deck)
        52
        """
        self._rng.shuffle(self._cards)
        self._next_index = 0
