"""The capstone lab: the page's rules, on other games."""

import random

import pytest

from stages.s01_card.card import Card
from stages.s01_card.notation import cards
from stages.s01_card.ranks import Rank, Suit

from ..helpers import NAMES, assert_game, assert_record, lines_of, plain, play


@pytest.mark.task(1)
def test_six_players_of_any_name_take_turns():
    names = ["Zed", "Yan", "Xi", "Wu", "Val", "Uma"]
    deck = "2S 3S 4S 5S 6S 7S 7C 3D 4D 5D 6D 7D KS"
    expected = "The starter is KS, Zed plays 2S, Yan plays 3S, Xi plays 4S, Wu plays 5S, "
    expected += "Val plays 6S, Uma plays 7S, Zed plays 7C, Zed wins"
    assert_record(
        play(names, cards(deck), 2), expected, f"{names}, 2 cards each and the deck {deck}"
    )


@pytest.mark.task(1)
def test_cards_of_equal_value_do_not_fit_and_equal_cards_are_played_one_at_a_time():
    expected = "Ann plays 3D, Bob plays 4D, Ann plays 3D, Bob plays QD, Ann plays QS, Ann wins"
    assert_game("QS 3D 3D / 4D QD 5C", "KD", "", expected)


@pytest.mark.task(2)
def test_draws_do_not_count_towards_a_blocked_game():
    expected = "Ann draws 2C, Bob draws 3C, Cy draws 4C, Ann draws 5C, "
    expected += "Bob passes, Cy passes, Ann passes, The game is blocked"
    assert_game("6S / 7S / 9S", "KD", "2C 3C 4C 5C", expected)


@pytest.mark.task(2)
def test_a_player_who_passed_can_play_later():
    expected = "Ann passes, Bob passes, Cy plays KS, Ann plays 2S, Bob passes, Cy passes, "
    assert_game("2S 3S / 4C 5C / KS 6H", "KD", "", f"{expected} Ann plays 3S, Ann wins")


@pytest.mark.task(3)
def test_an_eight_can_answer_an_eight():
    expected = "Ann plays 8H, Ann calls clubs, Bob plays 8S, Bob calls hearts, Ann plays 4H"
    assert_game("8H 3C 4H / 8S 5S 6H", "KD", "", expected)


@pytest.mark.task(3)
def test_a_call_outlasts_passes():
    expected = "Ann plays 8D, Ann calls spades, Bob passes, Cy passes, Ann plays 3S, Ann wins"
    assert_game("8D 3S / 4D 5D / 6D 7H", "KD", "", expected)


@pytest.mark.task(4)
def test_a_blocked_game_is_won_on_penalties_and_not_on_the_number_of_cards():
    expected = "Ann plays 4D, Bob passes, Cy passes, Ann passes, The game is blocked, Bob wins, "
    expected += "Ann is left with 10, Bob is left with 3, Cy is left with 3"
    assert_game("4D QS / AS 2S / AC 2C", "KD", "", expected, whole=True)


@pytest.mark.task(4)
@pytest.mark.parametrize("players", [2, 4, 6])
def test_after_a_whole_game_the_penalties_are_those_of_the_cards_not_played(players):
    deck = [Card(rank, suit) for suit in Suit for rank in Rank]
    random.Random(players).shuffle(deck)
    costs = {str(card): 50 if card.rank is Rank.EIGHT else card.value for card in deck}
    names = [name.lower() for name in NAMES[:players]]
    left = {
        name: sum(costs[str(card)] for card in deck[seat : 5 * players : players])
        for seat, name in enumerate(names)
    }
    record = lines_of(play(names, deck))
    for words in (plain(line).split() for line in record):
        match words:
            case [name, "draws" | "plays" as verb, card] if name in left and card in costs:
                left[name] += costs[card] if verb == "draws" else -costs[card]
    wanted = [f"{name} is left with {penalty}" for name, penalty in left.items()]
    assert [plain(line) for line in record[-players:]] == wanted, (
        f"A game of {players} with 52 cards ended with {record[-players:]}. By the cards that "
        f"were dealt, drawn and played, it should end with {wanted}."
    )


@pytest.mark.task(6)
def test_two_reverses_and_a_draw_two_between_them():
    actions = {Rank.JACK: "reverse", Rank.KING: "reverse", Rank.THREE: "draw two"}
    expected = "Ann plays JS, The direction changes, Di plays 3S, Cy draws 4C, Cy draws 5C, "
    expected += "Cy is skipped, Bob plays KS, The direction changes, Cy plays 6S, Di plays 7S"
    assert_game("JS 2D / KS 4D / 6S 5D / 3S 7S", "9S", "4C 5C 6C", expected, actions=actions)


@pytest.mark.task(6)
def test_a_skip_is_not_a_pass_and_the_result_keeps_the_seating_order():
    actions = {Rank.JACK: "reverse", Rank.TEN: "skip"}
    expected = "Ann plays JS, The direction changes, Cy plays 10S, Bob is skipped, Ann passes, "
    expected += "Cy passes, Bob passes, The game is blocked, Ann wins, "
    expected += "Ann is left with 2, Bob is left with 7, Cy is left with 2"
    assert_game("JS 2D / 3D 4D / 10S 2C", "9S", "", expected, whole=True, actions=actions)


@pytest.mark.task(7)
def test_a_spiteful_player_looks_in_the_direction_of_play():
    actions = {Rank.JACK: "reverse", Rank.KING: "skip", Rank.TEN: "skip"}
    expected = "Ann plays 2S, Bob plays JS, The direction changes, Ann plays 3S, Cy plays KS"
    options = {"actions": actions, "styles": {"Cy": "spiteful"}}
    assert_game("2S 3S 4D / JS 5D 6D / 7S KS 10S", "9S", "", expected, **options)
    expected = "Ann plays JS, The direction changes, Cy plays 7S"
    assert_game("JS 3S 4D / 2S 5D 6D / 7S KS 10S", "9S", "", expected, **options)


@pytest.mark.task(7)
def test_styles_work_without_actions_and_call_suits_in_the_usual_way():
    styles = {"Ann": "spiteful", "Bob": "greedy", "Cy": "careful"}
    expected = "Ann plays QS, Bob plays 8H, Bob calls spades, Cy plays 8C, Cy calls diamonds"
    assert_game("8D QS / KS 8H / 2D 8C", "9S", "", expected, styles=styles)
