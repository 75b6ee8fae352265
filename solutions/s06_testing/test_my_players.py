"""Your tests of Player. Add as many as you like: each name begins with `test_`."""

import pytest

from ..s04_players.player import BetError, Player


@pytest.fixture
def player() -> Player:
    """Return a new player with $100, for any test that has a parameter called `player`."""
    return Player("You", 100)


def test_a_push_returns_the_bet(player: Player) -> None:
    """After a bet and a push, the money is what it was, and no bet is on the table."""
    player.place_bet(30)
    player.push()
    assert (player.money, player.bet) == (100, 0)


@pytest.mark.parametrize("amount", [0, 1, 100])
def test_a_player_may_bet_from_nothing_to_everything(player: Player, amount: int) -> None:
    player.place_bet(amount)
    assert (player.money, player.bet) == (100 - amount, amount)


@pytest.mark.parametrize("amount", [-1, 101])
def test_a_bet_out_of_range_is_refused_and_changes_nothing(player: Player, amount: int) -> None:
    with pytest.raises(BetError):
        player.place_bet(amount)
    assert (player.money, player.bet) == (100, 0)
