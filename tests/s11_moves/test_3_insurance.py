import pytest

from stages.s01_card.notation import cards
from stages.s02_deck.source import StackedCards
from stages.s07_money.bankroll import Bankroll
from stages.s07_money.money import Money
from stages.s07_money.rules import Rules
from stages.s10_round.felt import Felt
from stages.s10_round.move import Turn
from stages.s10_round.seat import Seat, SideBet
from stages.s11_moves.casino_moves import Double, Insure, Split, Surrender

from .helpers import Press, Scene, expect_two_seats


def raised_turn(bet, stake, left):
    """Make a turn under an ace, for a seat whose hand has a higher stake than its opening bet."""
    seat = Seat(Bankroll(Money.dollars(stake + left)), Money.dollars(bet))
    felt = Felt(Rules(), StackedCards(cards("KS AD 9H 7C")), [seat])
    felt.take_bets()
    felt.deal_opening()
    seat.raise_stake(seat.hands[0], Money.dollars(stake - bet))
    return Turn(felt, seat, seat.hands[0])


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

    legal = Insure().is_legal(raised_turn(bet=10, stake=14, left=5))
    assert legal, (
        f"With a bet of $10, the hand's stake raised to $14 and $5 left, is_legal was {legal!r}. "
        "It should be True: the price is half of the seat's bet."
    )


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

    scene = Scene([Insure()], "KS 9H", "AD 7C")
    scene.seat.raise_stake(scene.seat.hands[0], Money.dollars(4))
    scene.story += ", and $4 added to the hand's stake but not to the seat's bet"
    scene.play("insure").expect_side_bets("$5.00 on 'insurance'")
    scene.expect_balance("$81.00")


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
    Scene([Insure()], "KS 9H", "AD AC", "9S").play("insure stand").expect_over("$85.00")
    Scene([Insure()], "KS 9H", "AD 5C", "KD 5S").play("insure stand").expect_over("$85.00")


@pytest.mark.task(5)
@pytest.mark.parametrize("dealer", ["AD KC", "AD 7C"])
def test_an_insured_blackjack_wins_even_money_either_way(dealer):
    Scene([Insure()], "AS KH", dealer).play("insure").expect_over("$110.00")


@pytest.mark.task(5)
def test_each_seat_is_paid_on_its_own_insurance():
    expect_two_seats(Insure(), "KS QS AD 9H 8H KC", "insure insure", ["$100.00", "$100.00"])
