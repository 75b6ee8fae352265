"""What has to be kept to deal a game again, as plain values that need no engine."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PlayedRound:
    """The player's chips before a round, the bet in dollars, and each move since."""

    cents: int
    bet: int
    moves: tuple[str, ...] = ()


@dataclass(frozen=True)
class Journal:
    """A game, from a full shoe to its latest move.

    Attributes:
        gains: The cents that the player and each bot had won before the first of `rounds`.
        table: The cards and chips in sight, to show whether a replay has reached the same place.
        staked: The player's cents that are still on the table.
    """

    rules: str
    bots: int
    seed: int
    gains: tuple[int, ...]
    rounds: tuple[PlayedRound, ...]
    table: str
    staked: int
