import pytest

from stages.s09_events.events import Result
from stages.s10_round.move import Move
from stages.s11_moves.casino_moves import Double, Surrender

from .helpers import ExtraHand, Scene


@pytest.mark.task(1)
def test_any_two_cards_may_be_doubled_but_not_three():
    for hand in ["6S 5H", "AS 7H", "KS 8H"]:
        scene = Scene([Double()], hand, "9D 8C", "2C")
        scene.expect_offered("double")
        scene.expect_balance("$90.00")
        scene.play("hit").expect_not_offered("double")


@pytest.mark.task(1)
def test_a_double_takes_one_card_and_stands():
    scene = Scene([Double()], "3S 2H", "9D 8C", "4C").play("double")
    scene.expect_hands("3S 2H 4C")
    scene.expect_stakes("$20.00")
    scene.expect_over("$80.00")

    scene = Scene([ExtraHand(), Double()], "KS 9H", "9D 8C", "4C")
    scene.play(f"{ExtraHand.name} stand double").expect_hands("KS 9H", "KD 5C 4C")
    scene.expect_stakes("$10.00", "$20.00")
    scene.expect("the seat's opening bet", str(scene.seat.bet), "$10.00")


@pytest.mark.task(1)
@pytest.mark.parametrize(
    ("card", "balance"), [("8S", "$120.00"), ("5S", "$100.00"), ("KS", "$80.00")]
)
def test_a_double_wins_pushes_or_loses_twice_the_bet(card, balance):
    Scene([Double()], "7S 5H", "9D 8C", card).play("double").expect_over(balance)


@pytest.mark.task(1)
def test_a_double_must_be_paid_for_and_may_take_the_last_dollar():
    Scene([Double()], "6S 5H", "9D 8C", money=10).expect_not_offered("double")
    Scene([Double()], "6S 5H", "9D 8C", money=19).expect_not_offered("double")
    Scene([Double()], "6S 5H", "9D 8C", money=20).expect_offered("double")
    Scene([Double()], "6S 5H", "9D 8C", money=19.99).expect_not_offered("double")


@pytest.mark.task(1)
def test_the_rules_can_switch_doubling_off():
    Scene([Double()], "6S 5H", "9D 8C", doubling=False).expect_not_offered("double")
    Scene([Double()], "6S 5H", "9D 8C", double_after_split=False).expect_offered("double")
    scene = Scene([MarkAsSplit(), Double()], "6S 5H", "9D 8C", doubling=False)
    scene.play(MarkAsSplit.name).expect_not_offered("double")
    scene = Scene([ExtraHand(), Double()], "6S 5H", "9D 8C", double_after_split=False)
    scene.play(ExtraHand.name).expect_offered("double")


@pytest.mark.task(1)
def test_a_split_hand_doubles_only_where_the_rules_allow():
    for allowed in [True, False]:
        scene = Scene([MarkAsSplit(), Double()], "6S 5H", "9D 8C", double_after_split=allowed)
        scene.play(MarkAsSplit.name)
        if allowed:
            scene.expect_offered("double")
        else:
            scene.expect_not_offered("double")


@pytest.fixture
def surrender():
    """A Surrender, once it is a Move."""
    if not issubclass(Surrender, Move):
        pytest.fail("Surrender is not a kind of Move. It should name Move as its parent.")
    return Surrender()


@pytest.mark.task(2)
def test_surrender_is_a_move_for_the_first_two_cards(surrender):
    name = getattr(surrender, "name", None)
    assert name == "surrender", f"Surrender().name was {name!r}. It should be 'surrender'."
    scene = Scene([surrender], "KS 4H", "9D 8C", "2C")
    scene.expect_offered("surrender")
    scene.play("hit").expect_not_offered("surrender")


@pytest.mark.task(2)
@pytest.mark.parametrize(("bet", "balance"), [(10, "$95.00"), (5, "$97.50")])
def test_surrender_returns_half_of_the_stake_to_the_cent(surrender, bet, balance):
    scene = Scene([surrender], "KS 6H", "10D 9C", bet=bet).play("surrender")
    scene.expect_over(balance)
    scene.expect_stakes(f"${bet}.00")


@pytest.mark.task(2)
def test_a_surrendered_hand_is_not_compared_with_the_dealers(surrender):
    scene = Scene([surrender], "KS QH", "10D 7C").play("surrender")
    scene.expect("the hand's result", scene.seat.hands[0].result, Result.SURRENDER)
    scene.expect_over("$95.00")

    scene = Scene([ExtraHand(), surrender], "KS QH", "10D 7C")
    scene.play(f"{ExtraHand.name} stand surrender").expect_over("$115.00")


@pytest.mark.task(2)
def test_surrender_needs_the_rule_but_no_money(surrender):
    Scene([surrender], "KS 6H", "9D 8C", surrender=False).expect_not_offered("surrender")
    Scene([surrender], "KS 6H", "9D 8C", money=10).expect_offered("surrender")
    for other_rule in ["doubling", "insurance", "dealer_peeks"]:
        Scene([surrender], "KS 6H", "9D 8C", **{other_rule: False}).expect_offered("surrender")


@pytest.mark.task(2)
def test_a_split_hand_cannot_surrender(surrender):
    scene = Scene([MarkAsSplit(), surrender], "KS 6H", "9D 8C")
    scene.expect_offered("surrender")
    scene.play(MarkAsSplit.name).expect_not_offered("surrender")


@pytest.mark.task(2)
def test_surrender_comes_too_late_against_a_blackjack(surrender):
    Scene([surrender], "KS 6H", "KD 9C").expect_offered("surrender")
    Scene([surrender], "KS 6H", "KD AC").expect_over("$90.00")


class MarkAsSplit(Move):
    """Stands in for a split, so that these tasks can pass before Split is written."""

    name = "marking-the-hand-from_split"

    def is_legal(self, turn):
        return True

    def apply(self, turn):
        turn.hand.from_split = True
