"""A deck of cards."""

import random

from stages.s01_card.card import Card
from stages.s01_card.ranks import Rank, Suit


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
        # TODO Task 1: dealing in order
        # TODO Task 4: shuffles you can repeat
        raise NotImplementedError("Deck.__init__")

    def __len__(self) -> int:
        """Return the number of cards left to deal.

        >>> len(Deck())
        52
        """
        # TODO Task 2: counting what is left
        raise NotImplementedError("Deck.__len__")

    def empty(self) -> bool:
        """Whether every card has been dealt. Asking changes nothing.

        >>> Deck().empty()
        False
        """
        # TODO Task 2: counting what is left
        raise NotImplementedError("Deck.empty")

    def next_card(self) -> Card:
        """Deal the next card.

        An empty deck first starts afresh with all 52 cards, shuffled, so this never fails.

        >>> deck = Deck()
        >>> print(deck.next_card(), deck.next_card())
        ace-clubs 2-clubs
        """
        # TODO Task 1: dealing in order
        # TODO Task 5: a deck without end
        raise NotImplementedError("Deck.next_card")

    def shuffle(self) -> None:
        """Gather all 52 cards, dealt or not, and shuffle them: every order is equally likely.

        >>> deck = Deck(random.Random(1))
        >>> card = deck.next_card()
        >>> deck.shuffle()
        >>> len(deck)
        52
        """
        # TODO Task 3: a fair shuffle
        # TODO Task 4: shuffles you can repeat
        raise NotImplementedError("Deck.shuffle")
