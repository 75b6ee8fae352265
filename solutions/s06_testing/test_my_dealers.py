"""Your tests of Dealer. Add as many as you like: each name begins with `test_`."""

import pytest

from ..s01_card.notation import cards
from ..s02_deck.source import StackedCards
from ..s04_players.dealer import Dealer


def _deal_two(dealer: Dealer) -> None:
    dealer.deal_to(dealer)
    dealer.deal_to(dealer)


def test_the_dealer_hits_below_17() -> None:
    """A dealer who holds the highest total below 17 can hit."""
    dealer = Dealer(StackedCards(cards("KS 6H")))
    _deal_two(dealer)
    assert dealer.can_hit()


@pytest.mark.parametrize("dealt", ["KS 7H", "AS 6H"])
def test_the_dealer_stays_on_every_17(dealt: str) -> None:
    dealer = Dealer(StackedCards(cards(dealt)))
    _deal_two(dealer)
    assert not dealer.can_hit()


def test_the_hole_card_is_hidden_again_in_the_next_round() -> None:
    dealer = Dealer(StackedCards(cards("KS 6H 9D 8C")))
    _deal_two(dealer)
    dealer.reveal()
    dealer.clear_hand()
    _deal_two(dealer)
    assert dealer.show_hand() == "9-diamonds ??"
