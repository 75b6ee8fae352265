"""Task 1: who won a hand, and what that pays."""

from fractions import Fraction

import pytest

from .helpers import assert_judged, assert_pays


@pytest.mark.task(1)
@pytest.mark.parametrize(
    ("player", "dealer", "result"),
    [
        ("KS 9H", "10D 8C", "WIN"),
        ("KS 7H", "10D 8C", "LOSE"),
        ("KS 8H", "AD 7C", "PUSH"),
        ("KS 2H", "10D 6C 6S", "WIN"),
        ("2S 3H 4D 5C 7S", "KD 5C 6S", "PUSH"),
        ("2S 3H 4D 5C 6S", "KD 5C 6S", "LOSE"),
        ("AS AH 7D", "KD 8S", "WIN"),
        ("KS 8D", "AD AC 7S", "LOSE"),
        ("AS AH KD 6C", "AD AC QS 6H", "PUSH"),
    ],
)
def test_the_higher_total_wins_unless_the_dealer_is_bust(player, dealer, result):
    assert_judged(player, dealer, result)


@pytest.mark.task(1)
def test_a_bust_hand_is_a_bust_whatever_the_dealer_has():
    assert_judged("KS 9H 3D", "10D 8C", "BUST")
    assert_judged("KS 9H 3D", "10D 6C 9S", "BUST")
    assert_judged("KS 9H 2D", "10D 8C", "WIN")
    assert_judged("KS 9H 3D", "AD KC", "BUST")
    assert_judged("KS 9H 3D", "7D 7C 7S", "BUST", dealer_21_wins=True)


@pytest.mark.task(1)
def test_a_blackjack_beats_a_three_card_21():
    assert_judged("AS KH", "7D 7C 7S", "BLACKJACK")
    assert_judged("7D 7C 7S", "AS KH", "LOSE")
    assert_judged("7D 7C 7S", "AS KH", "LOSE", dealer_peeks=False)
    assert_judged("AS 4H 6D", "AD AC 9S", "PUSH")
    assert_judged("AS KD QH", "AD 10C KS", "PUSH")


@pytest.mark.task(1)
def test_two_blackjacks_push_only_where_the_dealer_peeks():
    assert_judged("AS KH", "AD QC", "PUSH")
    assert_judged("AS KH", "AD QC", "BLACKJACK", dealer_peeks=False)
    assert_judged("AS KH", "", "BLACKJACK", "classic")
    assert_judged("AS KH", "AD QC", "PUSH", dealer_21_wins=True)


@pytest.mark.task(1)
def test_21_after_a_split_is_not_a_blackjack():
    assert_judged("AS KH", "10D 9C", "WIN", from_split=True)
    assert_judged("AS KH", "7D 7C 7S", "PUSH", from_split=True)
    assert_judged("AS KH", "AD QC", "LOSE", from_split=True)
    assert_judged("AS KH", "7D 7C 7S", "LOSE", from_split=True, dealer_21_wins=True)


@pytest.mark.task(1)
def test_the_rules_say_whether_a_dealers_21_beats_21():
    assert_judged("KS 9H 2D", "7D 7C 7S", "PUSH")
    assert_judged("KS 9H 2D", "7D 7C 7S", "LOSE", dealer_21_wins=True)
    assert_judged("KS QH", "10D JC", "PUSH", dealer_21_wins=True)
    assert_judged("KS QH", "10D 6C 8S", "WIN", dealer_21_wins=True)
    assert_judged("AS KH", "7D 7C 7S", "BLACKJACK", dealer_21_wins=True)


@pytest.mark.task(1)
@pytest.mark.parametrize(
    ("result", "cents"), [("WIN", 1000), ("PUSH", 500), ("LOSE", 0), ("BUST", 0)]
)
def test_a_payout_includes_the_stake(result, cents):
    assert_pays(result, 500, cents)
    assert_pays(result, 500, cents, blackjack_pays=Fraction(2))


@pytest.mark.task(1)
def test_a_blackjack_pays_what_the_rules_say_to_the_cent():
    assert_pays("BLACKJACK", 500, 1250)
    assert_pays("BLACKJACK", 700, 1540, blackjack_pays=Fraction(6, 5))
    assert_pays("BLACKJACK", 4500, 10800, blackjack_pays=Fraction(7, 5))
    assert_pays("BLACKJACK", 100, 215, blackjack_pays=Fraction(23, 20))
    assert_pays("BLACKJACK", 200, 466, blackjack_pays=Fraction(4, 3))  # Money rounds down.
