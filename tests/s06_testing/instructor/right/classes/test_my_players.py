"""Player, tested as one evening, with a fixture that checks the money afterwards."""

import pytest

from stages.s04_players.player import Player


@pytest.fixture
def level_player():
    player = Player("Student 01", 8)
    yield player
    assert player.money == 8


def test_an_evening(level_player):
    level_player.place_bet(amount=8)
    level_player.push()
    for amount in (-3, 50):
        with pytest.raises(ValueError):
            level_player.place_bet(amount)
