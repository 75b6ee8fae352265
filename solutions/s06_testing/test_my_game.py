"""Your tests of Game. Add as many as you like: each name begins with `test_`."""

import pytest

from ..s01_card.notation import cards
from ..s02_deck.source import StackedCards
from ..s04_players.dealer import Dealer
from ..s04_players.player import Player
from ..s05_game.console import ScriptedConsole
from ..s05_game.game import Game
from ..s05_game.outcome import Outcome


def _game(player: Player, dealt: str, answers: list[str]) -> Game:
    return Game(player, Dealer(StackedCards(cards(dealt))), ScriptedConsole(answers))


def test_the_higher_total_wins_and_is_paid() -> None:
    """A player who stays on a higher total than the dealer's wins, and gains the bet."""
    player = Player("You", 100)
    outcome = _game(player, "KS QH 10D 8C", ["stay"]).play_round(10)
    assert outcome is Outcome.WIN
    assert player.money == 110


@pytest.mark.parametrize("slip", ["hti", "maybe"])
def test_an_answer_that_is_not_a_move_is_asked_again(slip: str) -> None:
    player = Player("You", 100)
    _game(player, "KS 6H 10D 8C 4S", [slip, "hit", "stay"]).play_round(10)
    assert player.hand.total == 20


def test_each_round_starts_with_empty_hands() -> None:
    player = Player("You", 100)
    game = _game(player, "AS KH AD QC", [])
    game.play_round(10)
    game.play_round(10)
    assert player.hand.show() == "ace-diamonds queen-clubs"
