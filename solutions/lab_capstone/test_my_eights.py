"""Tests of the whole game through play_eights, and of single objects on their own."""

import pytest

from ..s01_card.notation import cards
from ..s01_card.ranks import Rank, Suit
from .eights import play_eights
from .pile import Pile, Piles
from .player import Player
from .styles import Eager, Greedy, Spiteful, View
from .turn_order import TurnOrder

NAMES = ["Ann", "Bob"]


def test_the_first_player_with_no_cards_wins() -> None:
    record = play_eights(NAMES, cards("5H KC 9H"), hand_size=1)
    assert record[1:3] == ["Ann plays 5-hearts", "Ann wins"]


def test_a_player_with_no_fitting_card_draws() -> None:
    record = play_eights(NAMES, cards("5C KH 9H 2D"), hand_size=1)
    assert record[1] == "Ann draws 2-diamonds"


def test_an_eight_calls_the_longest_suit() -> None:
    record = play_eights(NAMES, cards("8C KH 2S QH 9D"), hand_size=2)
    assert record[2] == "Ann calls spades"


@pytest.mark.parametrize(("held", "penalty"), [("AC", 1), ("KC", 10), ("8C", 50)])
def test_a_card_left_in_the_hand_has_a_penalty(held: str, penalty: int) -> None:
    record = play_eights(NAMES, cards(f"5H {held} 9H"), hand_size=1)
    assert record[-1] == f"Bob is left with {penalty}"


def test_one_player_is_refused() -> None:
    with pytest.raises(ValueError, match="players"):
        play_eights(["Ann"], cards("5H 9H"), hand_size=1)


def test_a_called_suit_replaces_the_suit_of_the_top_card() -> None:
    eight, club, heart = cards("8C 2C 2H")
    pile = Pile(eight)
    pile.call(Suit.HEARTS)
    assert pile.accepts(heart)
    assert not pile.accepts(club)


def test_a_card_covers_only_the_pile_that_has_waited_longest() -> None:
    both, heart, spade = cards("7D 2H 3S")
    piles = Piles(cards("7H 7S"))
    piles.add(both)
    assert not piles.accepts(heart)
    assert piles.accepts(spade)


def test_reversed_play_goes_from_the_first_seat_to_the_last() -> None:
    order = TurnOrder([Player(name, Eager()) for name in ("Ann", "Bob", "Cy")])
    order.reverse()
    order.advance()
    assert order.current.name == "Cy"


def test_a_spiteful_player_attacks_only_a_player_who_is_nearly_out() -> None:
    two, king = cards("2H KH")
    style, twos = Spiteful(otherwise=Greedy()), frozenset({Rank.TWO})
    assert style.choose([two, king], View(next_hand_size=2, action_ranks=twos)) == two
    assert style.choose([two, king], View(next_hand_size=3, action_ranks=twos)) == king
