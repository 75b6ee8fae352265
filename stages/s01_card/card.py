"""One playing card."""

from stages.s01_card.ranks import Rank, Suit


class Card:
    """A playing card: a rank and a suit that never change.

    >>> card = Card(Rank.THREE, Suit.HEARTS)
    >>> card.show(), card.value
    ('3-hearts', 3)
    """

    def __init__(self, rank: Rank, suit: Suit) -> None:
        """Make the card of this rank and suit.

        Raises:
            TypeError: If `rank` is not a Rank, or `suit` is not a Suit.
        """
        # TODO Task 1: a rank and a suit
        # TODO Task 2: refusing nonsense
        raise NotImplementedError("Card.__init__")

    @property
    def rank(self) -> Rank:
        """The card's rank. Read-only.

        >>> Card(Rank.KING, Suit.CLUBS).rank
        <Rank.KING: 'king'>
        """
        # TODO Task 1: a rank and a suit
        raise NotImplementedError("Card.rank")

    @property
    def suit(self) -> Suit:
        """The card's suit. Read-only.

        >>> Card(Rank.KING, Suit.CLUBS).suit
        <Suit.CLUBS: 'clubs'>
        """
        # TODO Task 1: a rank and a suit
        raise NotImplementedError("Card.suit")

    @property
    def value(self) -> int:
        """The card's points, from 1 to 10. Read-only.

        A number card is worth its number, a jack, queen or king 10, and an ace 1.

        >>> Card(Rank.KING, Suit.CLUBS).value
        10
        >>> Card(Rank.ACE, Suit.CLUBS).value
        1
        """
        # TODO Task 3: what a card is worth
        raise NotImplementedError("Card.value")

    def _calc_value(self) -> int:
        """Work out the points from the rank. A helper for this class alone."""
        # TODO Task 3: what a card is worth
        raise NotImplementedError("Card._calc_value")

    def show(self) -> str:
        """Return the card as a player reads it: rank, hyphen, suit.

        >>> Card(Rank.ACE, Suit.SPADES).show()
        'ace-spades'
        """
        # TODO Task 4: showing a card
        raise NotImplementedError("Card.show")

    def __str__(self) -> str:
        """Return the same text as `show`, so that `print(card)` works.

        >>> print(Card(Rank.TEN, Suit.DIAMONDS))
        10-diamonds
        """
        # TODO Task 4: showing a card
        raise NotImplementedError("Card.__str__")

    def __repr__(self) -> str:
        """Return the Python code that would make this card.

        >>> Card(Rank.THREE, Suit.HEARTS)
        Card(Rank.THREE, Suit.HEARTS)
        """
        # TODO Task 5: a card for programmers
        raise NotImplementedError("Card.__repr__")

    def __eq__(self, other: object) -> bool:
        """Whether `other` is a Card of the same rank and suit.

        A card is unequal to anything that is not a Card.

        >>> Card(Rank.TWO, Suit.CLUBS) == Card(Rank.TWO, Suit.CLUBS)
        True
        >>> Card(Rank.TWO, Suit.CLUBS) == "2-clubs"
        False
        """
        # TODO Task 6: equal cards
        raise NotImplementedError("Card.__eq__")

    def __hash__(self) -> int:
        """Return a number made from the rank and suit, the same for equal cards.

        >>> len({Card(Rank.TWO, Suit.CLUBS), Card(Rank.TWO, Suit.CLUBS)})
        1
        """
        # TODO Task 7: cards in sets
        raise NotImplementedError("Card.__hash__")
