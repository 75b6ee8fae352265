"""Whose turn it is."""

from collections.abc import Sequence

from .player import Player

MIN_PLAYERS = 2
MAX_PLAYERS = 6


class TurnOrder:
    """Goes round the players, in either direction."""

    def __init__(self, players: Sequence[Player]) -> None:
        """Give the turn to the first player. Raise ValueError for too few or too many."""
        if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
            raise ValueError(
                f"A game needs {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(players)}."
            )
        self._players = tuple(players)
        self._seat = 0
        self._step = 1

    @property
    def players(self) -> tuple[Player, ...]:
        """Everyone, in seating order, whatever the direction of play."""
        return self._players

    @property
    def current(self) -> Player:
        """The player who has the turn."""
        return self._players[self._seat]

    @property
    def following(self) -> Player:
        """The player who is next in the direction of play."""
        return self._players[self._next_seat()]

    def advance(self) -> None:
        """Give the turn to the following player."""
        self._seat = self._next_seat()

    def reverse(self) -> None:
        """Change the direction of play."""
        self._step = -self._step

    def _next_seat(self) -> int:
        return (self._seat + self._step) % len(self._players)
