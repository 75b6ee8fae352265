"""What is kept of a round or a game, as plain values that need no engine."""

from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class RoundRecord:
    """One settled round, from the player's side. Amounts are in cents.

    Attributes:
        bet: The opening bets of all the player's seats together.
        hands: Each hand's cards, as `--cards` takes them, and its result.
    """

    rules: str
    bet: int
    net: int
    balance: int
    dealer: str
    hands: tuple[tuple[str, str], ...]


class BadChoice(Exception):
    """A choice that cannot be made, in words for the player. Any other error is the engine's."""


class Saver(Protocol):
    """Is told of every change to the player's money."""

    def balance(self) -> int | None:
        """Return the saved cents, which another game may have changed, if any are saved."""

    def hold(self) -> None:
        """Keep other games from the chips until the next change or `release`.

        Raises:
            BadChoice: If another game has them.
        """

    def release(self) -> None: ...

    def round_settled(self, record: RoundRecord) -> None: ...

    def refilled(self, cents: int) -> None: ...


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
