"""One playing card."""

from .ranks import Rank, Suit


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
        if not isinstance(rank, Rank):
            raise TypeError(f"rank must be a Rank, such as Rank.ACE, not {rank!r}")
        if not isinstance(suit, Suit):
            raise TypeError(f"suit must be a Suit, such as Suit.CLUBS, not {suit!r}")
        self._rank = rank
        self._suit = suit
        self._value = self._calc_value()

    @property
    def rank(self) -> Rank:
        """The card's rank. Read-only.

        >>> Card(Rank.KING, Suit.CLUBS).rank
        <Rank.KING: 'king'>
        """
        return self._rank

    @property
    def suit(self) -> Suit:
        """The card's suit. Read-only.

        >>> Card(Rank.KING, Suit.CLUBS).suit
        <Suit.CLUBS: 'clubs'>
        """
        return self._suit

    @property
    def value(self) -> int:
        """The card's points, from 1 to 10. Read-only.

        A number card is worth its number, a jack, queen or king 10, and an ace 1.

        >>> Card(Rank.KING, Suit.CLUBS).value
        10
        >>> Card(Rank.ACE, Suit.CLUBS).value
        1
        """
        return self._value

    def _calc_value(self) -> int:
        """Work out the points from the rank. A helper for this class alone."""
        if self._rank is Rank.ACE:
            return 1
        if self._rank in (Rank.JACK, Rank.QUEEN, Rank.KING):
            return 10
        return int(self._rank.value)

    def show(self) -> str:
        """Return the card as a player reads it: rank, hyphen, suit.

        >>> Card(Rank.ACE, Suit.SPADES).show()
        'ace-spades'
        """
        return f"{self._rank.value}-{self._suit.value}"

    def __str__(self) -> str:
        """Return the same text as `show`, so that `print(card)` works.

        >>> print(Card(Rank.TEN, Suit.DIAMONDS))
        10-diamonds
        """
        return self.show()

    def __repr__(self) -> str:
        """Return the Python code that would make this card.

        >>> Card(Rank.THREE, Suit.HEARTS)
        Card(Rank.THREE, Suit.HEARTS)
        """
        return f"Card(Rank.{self._rank.name}, Suit.{self._suit.name})"

    def __eq__(self, other: object) -> bool:
        """Whether `other` is a Card of the same rank and suit.

        A card is unequal to anything that is not a Card.

        >>> Card(Rank.TWO, Suit.CLUBS) == Card(Rank.TWO, Suit.CLUBS)
        True
        >>> Card(Rank.TWO, Suit.CLUBS) == "2-clubs"
        False
        """
        if not isinstance(other, Card):
            return NotImplemented
        return self._rank is other._rank and self._suit is other._suit

    def __hash__(self) -> int:
        """Return a number made from the rank and suit, the same for equal cards.

        >>> len({Card(Rank.TWO, Suit.CLUBS), Card(Rank.TWO, Suit.CLUBS)})
        1
        """
        return hash((self._rank, self._suit))
