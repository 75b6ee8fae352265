"""Adding up simulated rounds. All sums are whole numbers, so their order cannot matter."""

import math
from dataclasses import astuple, dataclass


@dataclass(frozen=True)
class Tally:
    """Sums over some rounds of the opening bet and the net gain, in cents."""

    rounds: int = 0
    bet: int = 0
    net: int = 0
    bet_squared: int = 0
    net_squared: int = 0
    bet_by_net: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    @property
    def house_edge_percent(self) -> float:
        """What the house keeps of all the opening bets."""
        return -100 * self.net / self.bet

    @property
    def standard_error_percent(self) -> float:
        """The standard error of that ratio, which allows for bets of different sizes."""
        ratio = self.net / self.bet
        scatter = self.net_squared - 2 * ratio * self.bet_by_net + ratio**2 * self.bet_squared
        return 100 * math.sqrt(max(0, scatter) * self.rounds / max(1, self.rounds - 1)) / self.bet
