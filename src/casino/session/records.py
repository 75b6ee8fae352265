"""What is kept of a round, and who is told of it."""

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


class Saver(Protocol):
    """Is told of every change to the player's money."""

    def round_settled(self, record: RoundRecord) -> None: ...

    def refilled(self, cents: int) -> None: ...
