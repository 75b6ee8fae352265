"""The cards that one person holds, and what they are worth."""

from collections.abc import Iterable

from stages.s01_card.card import Card
from stages.s01_card.ranks import Rank

BEST_TOTAL = 21


class Hand:
    """A blackjack hand. It alone decides whether an ace is 1 or 11.

    >>> hand = Hand(cards("AS 6H"))
    >>> hand.total
    17
    >>> hand.add_card(Card(Rank.NINE, Suit.DIAMONDS))
    >>> hand.total
    16
    """

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        """Start with these cards, from any iterable. The hand keeps its own copy."""
        # TODO Task 1: holding cards
        raise NotImplementedError("Hand.__init__")

    def add_card(self, card: Card) -> None:
        """Put one more card at the end of the hand."""
        # TODO Task 1: holding cards
        raise NotImplementedError("Hand.add_card")

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards as a tuple, in the order they arrived. Read-only.

        >>> Hand(cards("AS")).cards
        (Card(Rank.ACE, Suit.SPADES),)
        """
        # TODO Task 1: holding cards
        raise NotImplementedError("Hand.cards")

    def __len__(self) -> int:
        """Return the number of cards held.

        >>> len(Hand(cards("AS 6H")))
        2
        """
        # TODO Task 1: holding cards
        raise NotImplementedError("Hand.__len__")

    @property
    def total(self) -> int:
        """The best total of the cards held now; 0 with no cards. Read-only.

        An ace counts as 11 unless that would take the total over 21.
        A bust hand counts all its aces as 1.

        >>> Hand(cards("AS AH 9D")).total
        21
        >>> Hand(cards("KS QH 5D AC")).total
        26
        """
        # TODO Task 2: totals and aces
        raise NotImplementedError("Hand.total")

    def _calc_value(self) -> int:
        """Work out the best total. This helper is the home of the ace rule."""
        # TODO Task 2: totals and aces
        raise NotImplementedError("Hand._calc_value")

    @property
    def is_soft(self) -> bool:
        """Whether an ace is counted as 11 in the total. Read-only.

        >>> Hand(cards("AS 6H")).is_soft
        True
        >>> Hand(cards("AS 6H 9D")).is_soft
        False
        """
        # TODO Task 3: soft hands
        raise NotImplementedError("Hand.is_soft")

    @property
    def is_bust(self) -> bool:
        """Whether the total is over 21. Read-only.

        >>> Hand(cards("KS QH 2D")).is_bust
        True
        """
        # TODO Task 4: bust and blackjack
        raise NotImplementedError("Hand.is_bust")

    @property
    def is_blackjack(self) -> bool:
        """Whether the hand is 21 with exactly two cards. Read-only.

        >>> Hand(cards("AS KH")).is_blackjack
        True
        >>> Hand(cards("7S 7H 7D")).is_blackjack
        False
        """
        # TODO Task 4: bust and blackjack
        raise NotImplementedError("Hand.is_blackjack")

    def show(self) -> str:
        """Return the cards in order with one space between them; `""` with no cards.

        >>> Hand(cards("AS 6H")).show()
        'ace-spades 6-hearts'
        """
        # TODO Task 5: showing a hand
        raise NotImplementedError("Hand.show")
