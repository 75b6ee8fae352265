"""The participant who deals."""

from stages.s01_card.card import Card
from stages.s02_deck.source import CardSource
from stages.s04_players.participant import Participant

STAYS_ON = 17
FACE_DOWN = "??"


class Dealer:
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

    # TODO Task 5: a dealer of your own design
    # TODO Task 6: the hole card
