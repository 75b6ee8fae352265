"""Dealer, tested with a mock for a card source."""

from unittest.mock import Mock

from stages.s01_card.notation import cards
from stages.s04_players.dealer import Dealer


def test_two_rounds():
    dealer = Dealer(Mock(**{"next_card.side_effect": cards("9C 7C AD 6D")}))
    for hits in (True, False):
        hole = [dealer.deal_to(dealer) for _ in range(2)][1]
        assert str(hole) not in dealer.show_hand()
        assert dealer.can_hit() is hits
        dealer.reveal()
        dealer.clear_hand()
