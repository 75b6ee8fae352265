"""The participant who deals."""

from ..s01_card.card import Card
from ..s02_deck.source import CardSource
from .participant import Participant

STAYS_ON = 17
FACE_DOWN = "??"


class Dealer(Participant):
    """A Participant named "Dealer", who hands out the cards and never bets.

    - `Dealer(source)` takes any CardSource, and draws nothing from it yet.
    - `deal_to(participant)` draws one card, has that participant `take` it, and
      returns it. The participant may be the dealer.
    - `can_hit()` is true below 17, and false on every 17, soft or hard, and above.
    - `show_hand()` shows the second card, the hole card, as `??`. The other cards
      show as usual, and `hand` always holds the real ones.
    - `reveal()` turns the hole card over, so that `show_hand()` shows every card.
    - `clear_hand()` empties the hand, and the next hole card is hidden again.
    - A dealer has no `money`, `bet` or `place_bet`.

    >>> dealer = Dealer(StackedCards(cards("KS 6H")))
    >>> print(dealer.deal_to(dealer), dealer.deal_to(dealer))
    king-spades 6-hearts
    >>> dealer.show_hand()
    'king-spades ??'
    >>> dealer.reveal()
    >>> dealer.show_hand(), dealer.can_hit()
    ('king-spades 6-hearts', True)
    """

    def __init__(self, source: CardSource) -> None:
        """Stand behind the table, ready to deal from `source`."""
        super().__init__("Dealer")
        self._source = source
        self._revealed = False

    def deal_to(self, participant: Participant) -> Card:
        """Give the next card to `participant`, and return it."""
        card = self._source.next_card()
        participant.take(card)
        return card

    def can_hit(self) -> bool:
        """Whether the total is below 17."""
        return self.hand.total < STAYS_ON

    def reveal(self) -> None:
        """Turn the hole card over."""
        self._revealed = True

    def show_hand(self) -> str:
        """Return the cards, with the hole card face down until it is revealed."""
        if self._revealed or len(self.hand) < 2:
            return super().show_hand()
        faces = [card.show() for card in self.hand.cards]
        faces[1] = FACE_DOWN
        return " ".join(faces)

    def clear_hand(self) -> None:
        """Empty the hand and hide the next hole card."""
        super().clear_hand()
        self._revealed = False
