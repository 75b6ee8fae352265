import pytest

from stages.s11_moves.casino_moves import Insure

from .helpers import Scene, expect_two_seats


@pytest.mark.task(5)
def test_insurance_is_offered_under_an_ace_and_no_other_card():
    scene = Scene([Insure()], "KS 9H", "AD 7C")
    scene.expect("the legal moves", scene.round.legal_moves(), ("insure", "decline"))
    scene.expect_balance("$90.00")
    for dealer in ["KD 7C", "7D AC"]:
        Scene([Insure()], "AS 9H", dealer).expect_not_offered("insure")


@pytest.mark.task(5)
def test_insurance_needs_the_rule_and_half_of_the_bet():
    Scene([Insure()], "KS 9H", "AD 7C", insurance=False).expect_not_offered("insure")
    Scene([Insure()], "KS 9H", "AD 7C", money=10).expect_not_offered("insure")
    Scene([Insure()], "KS 9H", "AD 7C", money=14).expect_not_offered("insure")
    Scene([Insure()], "KS 9H", "AD 7C", money=15).expect_offered("insure")


@pytest.mark.task(5)
def test_insurance_is_a_side_bet_of_half_the_bet():
    scene = Scene([Insure()], "KS 9H", "AD 7C", bet=5).play("insure")
    side_bets = [(bet.name, str(bet.stake)) for bet in scene.seat.side_bets]
    scene.expect("the side bets", side_bets, [("insurance", "$2.50")])
    scene.expect_stakes("$5.00")
    scene.expect_balance("$92.50")


@pytest.mark.task(5)
def test_insurance_pays_two_to_one_on_a_blackjack():
    Scene([Insure()], "KS 9H", "AD KC").play("insure").expect_over("$100.00")


@pytest.mark.task(5)
def test_lost_insurance_leaves_the_hand_to_be_played():
    Scene([Insure()], "KS 9H", "AD 7C").play("insure stand").expect_over("$105.00")


@pytest.mark.task(5)
def test_a_three_card_21_does_not_pay_insurance():
    Scene([Insure()], "KS 9H", "AD 5C", "5S").play("insure stand").expect_over("$85.00")


@pytest.mark.task(5)
@pytest.mark.parametrize("dealer", ["AD KC", "AD 7C"])
def test_an_insured_blackjack_wins_even_money_either_way(dealer):
    Scene([Insure()], "AS KH", dealer).play("insure").expect_over("$110.00")


@pytest.mark.task(5)
def test_each_seat_is_paid_on_its_own_insurance():
    expect_two_seats(Insure(), "KS QS AD 9H 8H KC", "insure insure", ["$100.00", "$100.00"])
