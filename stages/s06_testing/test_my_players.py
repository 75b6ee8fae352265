"""Your tests of Player. Add as many as you like: each name begins with `test_`."""

import pytest

from stages.s04_players.player import BetError, Player


@pytest.fixture
def player() -> Player:
    """Return a new player with $100, for any test that has a parameter called `player`."""
    # TODO Task 4: refusals in Player
    raise NotImplementedError("player")


def test_a_push_returns_the_bet(player: Player) -> None:
    """After a bet and a push, the money is what it was, and no bet is on the table."""
    # TODO Task 4: refusals in Player
    raise NotImplementedError("test_a_push_returns_the_bet")
