import pytest

from stages.s07_money.money import Money
from stages.s10_round.seat import SideBet
from stages.s11_moves.casino_moves import Double, Insure, Split, Surrender

from .helpers import Press, Scene, expect_two_seats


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
    Scene([Insure()], "KS 9H", "AD 7C", bet=5, money=7.49).expect_not_offered("insure")
    Scene([Insure()], "KS 9H", "AD 7C", bet=5, money=7.50).expect_offered("insure")
    Scene([Insure()], "KS 9H", "AD 7C", dealer_peeks=False).expect_offered("insure")


@pytest.mark.task(5)
def test_insurance_is_a_side_bet_of_half_the_bet():
    scene = Scene([Insure()], "KS 9H", "AD 7C", bet=5).play("insure")
    scene.expect_side_bets("$2.50 on 'insurance'")
    scene.expect_stakes("$5.00")
    scene.expect_balance("$92.50")

    scene = Scene([Insure()], "KS 9H", "AD 7C")
    scene.seat.side_bets.append(SideBet("luck", Money(100), lambda _: Money(0)))
    scene.story += ", and a side bet of $1 on 'luck' already"
    scene.play("insure").expect_side_bets("$1.00 on 'luck' and $5.00 on 'insurance'")


@pytest.mark.task(5)
def test_insurance_pays_two_to_one_on_a_blackjack():
    for dealer in ["AD KC", "AD 10C"]:
        Scene([Insure()], "KS 9H", dealer).play("insure").expect_over("$100.00")

    scene = Scene([Insure(), Press()], "KS 9H", "AD KC", dealer_peeks=False)
    scene.story += ", and a new move, press, that adds $4 to the hand's stake"
    scene.play("insure press stand").expect_over("$96.00")


@pytest.mark.task(5)
def test_lost_insurance_leaves_the_hand_to_be_played():
    Scene([Insure()], "KS 9H", "AD 7C").play("insure stand").expect_over("$105.00")
    for move in [Double(), Surrender(), Split()]:
        scene = Scene([Insure(), move], "8S 8H", "AD 7C", "2C").play(f"insure {move.name}")
        scene.expect_side_bets("$5.00 on 'insurance'")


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
