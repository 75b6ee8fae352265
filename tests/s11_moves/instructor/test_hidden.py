import pytest

from stages.s10_round.move import Move, Phase
from stages.s11_moves.casino_moves import Double, Insure, Split, Surrender

from ..helpers import Press, Scene, expect_two_seats
from ..random_rounds import check_random_rounds


@pytest.mark.task(1)
@pytest.mark.parametrize(("card", "balance"), [("3D", "$28.00"), ("8D", "$0.00")])
def test_a_soft_hand_can_double_with_the_last_of_the_money(card, balance):
    scene = Scene([Double()], "AH 6C", "10S 8S", card, bet=7, money=14).play("double")
    scene.expect_over(balance)


@pytest.mark.task(1)
def test_one_double_serves_every_seat():
    dealt = "6S 4S 10D 5H 5D 8C 9C 2C"
    expect_two_seats(Double(), dealt, "double double", ["$120.00", "$60.00"])


@pytest.mark.task(2)
def test_each_seat_surrenders_half_of_its_own_stake():
    assert issubclass(Surrender, Move), "Surrender is not a kind of Move. It should be."
    dealt = "KS 9S 10D 5H 7D 4C"
    expect_two_seats(Surrender(), dealt, "surrender surrender", ["$95.00", "$90.00"])
    Scene([Surrender()], "9C 7C", "AS 5S", bet=1, money=1).play("surrender").expect_over("$0.50")


@pytest.mark.task(3)
def test_unlike_pictures_split_in_order():
    scene = Scene([Split()], "QD 10C", "10S 8S", "9H 7H", bet=25, money=50)
    scene.play("split stand stand").expect_hands("QD 9H", "10C 7H")
    scene.expect_over("$50.00")


@pytest.mark.task(3)
def test_one_split_serves_every_seat():
    dealt = "9S 7S 10D 9H 7D 8C KC QC 2C 3C"
    plays = "split stand stand split stand stand"
    expect_two_seats(Split(), dealt, plays, ["$120.00", "$60.00"])


@pytest.mark.task(4)
def test_a_later_hand_splits_in_place_up_to_the_limit():
    scene = Scene([Split()], "4S 4H", "10S 8S", "KC 4D 4C", max_hands=3)
    scene.play("split stand split").expect_hands("4S KC", "4H 4C", "4D")
    scene.expect_not_offered("split")

    scene = Scene([Split()], "4D 4D", "10S 8S", "4D 4D 9C 7C").play("split stand split")
    scene.expect_hands("4D 4D", "4D 9C", "4D")


@pytest.mark.task(4)
def test_only_aces_that_were_split_have_to_stop():
    Scene([Split()], "AC AD", "10S 8S", "AH 9C", bet=3).play("split").expect_over("$100.00")
    Scene([Split()], "5C 5D", "10S 8S", "AH").play("split").expect_offered("hit")


@pytest.mark.task(5)
@pytest.mark.parametrize(
    ("dealer", "plays", "balance"),
    [("AH QH", "insure", "$40.00"), ("AH 9H", "insure stand", "$17.50")],
)
def test_insurance_on_an_odd_bet_is_exact(dealer, plays, balance):
    Scene([Insure()], "7C 8C", dealer, bet=15, money=40).play(plays).expect_over(balance)


@pytest.mark.task(5)
def test_every_move_can_share_one_round_with_a_new_one():
    moves = [Insure(), Press(), Split(), Surrender(), Double()]
    scene = Scene(moves, "7C 7D", "AH 7H", "4C 9C KD")
    scene.story += ", and a new move, press, that adds $4 to the hand's stake"
    scene.play("insure split press double stand").expect_over("$113.00")

    scene = Scene(moves, "7C 7D", "AH 9H", "4C 9C KD", bet=6, dealer_peeks=False)
    scene.play("insure split double stand").expect_over("$91.00")

    check_random_rounds([Insure(), Split(), Surrender(), Double()], range(100, 400), check_menu)


def check_menu(scene):
    """Each casino move is offered just when the page says that it is legal."""
    rules, seat, hand = scene.rules, scene.seat, scene.round.active_hand
    cents = seat.bankroll.balance.cents
    if scene.round.phase is Phase.OFFERS:
        ace = scene.round.dealer_cards[0].value == 1
        legal = {"insure": rules.insurance and ace and 2 * cents >= seat.bet.cents}
    else:
        two, pays = len(hand) == 2, cents >= hand.stake.cents
        may_double = rules.doubling and (rules.double_after_split or not hand.from_split)
        pair = len({card.value for card in hand.cards}) == 1
        legal = {
            "double": two and pays and may_double,
            "split": two and pays and pair and len(seat.hands) < rules.max_hands,
            "surrender": two and rules.surrender and not hand.from_split,
        }
    for name, is_legal in legal.items():
        if is_legal:
            scene.expect_offered(name)
        else:
            scene.expect_not_offered(name)
