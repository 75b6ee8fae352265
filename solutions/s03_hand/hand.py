"""The cards that one person holds, and what they are worth."""

from collections.abc import Iterable

from ..s01_card.card import Card
from ..s01_card.ranks import Rank

BEST_TOTAL = 21
_ACE_BONUS = 10  # A card says that an ace is 1, so counting it as 11 adds ten.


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
        self._cards: list[Card] = []
        self._hard_total = 0
        self._has_ace = False
        self._total = 0
        for card in cards:
            self.add_card(card)

    def add_card(self, card: Card) -> None:
        """Put one more card at the end of the hand."""
        # Cards arrive here and nowhere else, so the stored totals cannot go stale.
        self._cards.append(card)
        self._hard_total += card.value
        if card.rank is Rank.ACE:
            self._has_ace = True
        self._total = self._calc_value()

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards as a tuple, in the order they arrived. Read-only.

        >>> Hand(cards("AS")).cards
        (Card(Rank.ACE, Suit.SPADES),)
        """
        return tuple(self._cards)

    def __len__(self) -> int:
        """Return the number of cards held.

        >>> len(Hand(cards("AS 6H")))
        2
        """
        return len(self._cards)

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
        return self._total

    def _calc_value(self) -> int:
        """Work out the best total. This helper is the home of the ace rule."""
        # Two aces at 11 would make 22, so there is never more than one bonus.
        if self._has_ace and self._hard_total + _ACE_BONUS <= BEST_TOTAL:
            return self._hard_total + _ACE_BONUS
        return self._hard_total

    @property
    def is_soft(self) -> bool:
        """Whether an ace is counted as 11 in the total. Read-only.

        >>> Hand(cards("AS 6H")).is_soft
        True
        >>> Hand(cards("AS 6H 9D")).is_soft
        False
        """
        return self._total != self._hard_total

    @property
    def is_bust(self) -> bool:
        """Whether the total is over 21. Read-only.

        >>> Hand(cards("KS QH 2D")).is_bust
        True
        """
        return self._total > BEST_TOTAL

    @property
    def is_blackjack(self) -> bool:
        """Whether the hand is 21 with exactly two cards. Read-only.

        >>> Hand(cards("AS KH")).is_blackjack
        True
        >>> Hand(cards("7S 7H 7D")).is_blackjack
        False
        """
        return self._total == BEST_TOTAL and len(self._cards) == 2

    def show(self) -> str:
        """Return the cards in order with one space between them; `""` with no cards.

        >>> Hand(cards("AS 6H")).show()
        'ace-spades 6-hearts'
        """
        return " ".join(card.show() for card in self._cards)
