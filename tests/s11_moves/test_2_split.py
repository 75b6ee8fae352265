import pytest

from stages.s11_moves.casino_moves import Double, Split, Surrender

from .helpers import ExtraHand, Press, Scene
from .random_rounds import check_random_rounds


@pytest.mark.task(3)
def test_only_cards_of_equal_value_may_be_split():
    for pair in ["8S 8H", "JS KH", "10S QH", "AS AH"]:
        scene = Scene([Split()], pair, "9D 8C")
        scene.expect_offered("split")
        scene.expect_balance("$90.00")
    for unequal in ["9S 8S", "8S 9S", "7S 9H", "9H 10S", "AS 3H"]:
        Scene([Split()], unequal, "9D 8C").expect_not_offered("split")


@pytest.mark.task(3)
def test_a_pair_with_a_third_card_cannot_be_split():
    scene = Scene([Split()], "6S 6H", "9D 8C", "AC")
    scene.expect_offered("split")
    scene.play("hit").expect_not_offered("split")


@pytest.mark.task(3)
def test_a_split_must_be_paid_for_and_may_take_the_last_dollar():
    Scene([Split()], "8S 8H", "9D 8C", money=10).expect_not_offered("split")
    Scene([Split()], "8S 8H", "9D 8C", money=19).expect_not_offered("split")
    Scene([Split()], "8S 8H", "9D 8C", money=20).expect_offered("split")
    Scene([Split()], "8S 8H", "9D 8C", money=19.99).expect_not_offered("split")


@pytest.mark.task(3)
def test_the_first_hand_is_played_out_before_the_second_gets_a_card():
    scene = Scene([Split()], "8S 8H", "9D 8C", "2C 5D 3C")
    scene.play("split").expect_hands("8S 2C", "8H")
    scene.play("hit stand").expect_hands("8S 2C 5D", "8H 3C")

    # A shoe holds several decks, so a pair may be two equal cards.
    Scene([Split()], "8S 8S", "9D 8C", "2C").play("split").expect_hands("8S 2C", "8S")
    Scene([Split()], "QS JH", "9D 8C", "2C").play("split").expect_hands("QS 2C", "JH")
    Scene([Split()], "JH QS", "9D 8C", "2C").play("split").expect_hands("JH 2C", "QS")


@pytest.mark.task(3)
def test_each_hand_has_the_stake_of_the_pair():
    scene = Scene([Split()], "8S 8H", "9D 8C", "2C 3C").play("split")
    scene.expect_stakes("$10.00", "$10.00")
    scene.expect_balance("$80.00")


@pytest.mark.task(3)
def test_both_hands_are_marked_as_from_a_split():
    scene = Scene([Split()], "8S 8H", "9D 8C", "2C 3C").play("split")
    scene.expect("the number of hands", len(scene.seat.hands), 2)
    for which, hand in zip(["first", "second"], scene.seat.hands, strict=True):
        scene.expect(f"from_split of the {which} hand", hand.from_split, True)


@pytest.mark.task(3)
@pytest.mark.parametrize(("then", "balance"), [("KC QC", "$120.00"), ("KC 2C", "$100.00")])
def test_each_hand_wins_or_loses_by_itself(then, balance):
    Scene([Split()], "8S 8H", "9D 8C", then).play("split stand stand").expect_over(balance)


@pytest.mark.task(4)
def test_new_hands_take_the_place_of_the_pair():
    scene = Scene([Split()], "8S 8H", "9D 9C", "8D 2C 3C 4C").play("split split")
    scene.expect_hands("8S 2C", "8D", "8H")
    scene.expect_balance("$70.00")
    scene = Scene([Split()], "8S 8H", "9D 9C", "2C 8D 3C").play("split stand split")
    scene.expect_hands("8S 2C", "8H 3C", "8D")

    # Two hands may hold equal cards. Only the one whose turn it is splits.
    scene = Scene([Split()], "8S 8S", "9D 9C", "8H 8H 2C 3C").play("split stand split")
    scene.expect_hands("8S 8H", "8S 2C", "8H")
    scene.expect_balance("$70.00")


@pytest.mark.task(4)
def test_a_seat_may_split_up_to_four_hands():
    scene = Scene([Split()], "8S 8H", "9D 9C", "8D 8C 8S").play("split split split")
    scene.expect_hands("8S 8S", "8C", "8D", "8H")
    scene.expect_not_offered("split")
    scene = Scene([Split()], "8S 8H", "9D 9C", "8D", money=30).play("split")
    scene.expect_offered("split")


@pytest.mark.task(4)
def test_the_rules_set_the_limit_on_hands():
    Scene([Split()], "8S 8H", "9D 9C", max_hands=1).expect_not_offered("split")
    Scene([Split()], "8S 8H", "9D 9C", "8D", max_hands=2).play("split").expect_not_offered("split")
    scene = Scene([ExtraHand(), Split()], "8S 8H", "9D 9C", max_hands=1)
    scene.play(ExtraHand.name).expect_not_offered("split")
    scene = Scene([Split()], "8S 8H", "9D 9C", "8D", doubling=False, double_after_split=False)
    scene.play("split").expect_offered("split")
    scene = Scene([Split()], "8S 8H", "9D 9C", "KC 8D", max_hands=2)
    scene.play("split stand").expect_not_offered("split")


@pytest.mark.task(4)
def test_split_aces_take_one_card_each_and_stop():
    scene = Scene([Split()], "AS AH", "9D 8C", "2C AD").play("split")
    scene.expect_over("$80.00")
    scene.expect_hands("AS 2C", "AH AD")

    scene = Scene([ExtraHand(), Split()], "AS AH", "9D 8C", "2C 3C")
    scene.play(f"{ExtraHand.name} split").expect_hands("AS 2C", "AH 3C", "KD 5C")
    scene.expect_offered("hit")

    # Two sixes make 12, as two aces do.
    Scene([Split()], "6S 6H", "9D 8C", "2C 3C").play("split").expect_offered("hit")


@pytest.mark.task(4)
def test_a_split_ace_with_a_ten_pays_one_to_one():
    Scene([Split()], "AS AH", "9D 8C", "KC 10D").play("split").expect_over("$120.00")


@pytest.mark.task(4)
def test_a_hand_from_a_real_split_may_double_but_not_surrender():
    scene = Scene([Double(), Surrender(), Split()], "8S 8H", "9D 8C", "3C 9S KD").play("split")
    scene.expect_not_offered("surrender")
    scene.play("double").expect_stakes("$20.00", "$10.00")
    scene.play("stand").expect_over("$130.00")

    scene = Scene([Double(), Split()], "8S 8H", "9D 8C", "KD 3C 9S").play("split stand double")
    scene.expect_stakes("$10.00", "$20.00")
    scene = Scene([Double(), Split()], "8S 8H", "9D 8C", "3C 9S 8D 2C").play("split double split")
    scene.expect_stakes("$20.00", "$10.00", "$10.00")
    scene.expect_balance("$60.00")


@pytest.mark.task(4)
def test_your_moves_work_beside_a_move_that_they_have_never_met():
    def pressed(then="", money=100):
        moves = [Press(), Double(), Surrender(), Split()]
        scene = Scene(moves, "5S 5H", "9D 8C", then, money=money)
        scene.story += ", and a new move, press, that adds $4 to the hand's stake"
        return scene.play("press")

    pressed("KC").play("double").expect_over("$128.00")
    pressed().play("surrender").expect_over("$93.00")
    pressed("2C 3C").play("split stand stand").expect_over("$72.00")
    pressed(money=27).expect_not_offered("double")
    pressed(money=27).expect_not_offered("split")
    scene = pressed("2C 3C", money=42).play("split press stand")
    scene.expect_not_offered("double")
    pressed("2C 3C", money=46).play("split press stand").expect_offered("double")

    check_random_rounds([Double(), Surrender(), Split()], range(100))
