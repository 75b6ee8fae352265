"""Adding up simulated rounds. All sums are whole numbers, so their order cannot matter."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from casino.settings import Settings

MOST_BLOCKS = 400


@dataclass(frozen=True)
class RoundBatch:
    """Some rounds to play from a fresh shoe.

    Attributes:
        number: Its place among the batches of a run.
        step: How many rounds go into one Tally.
        decisions: A JSON list of the strategy's answers, if it has given them already.
    """

    settings: Settings
    strategy: str
    number: int
    rounds: int
    step: int
    decisions: str | None = None


@dataclass(frozen=True)
class Tally:
    """Sums over some rounds of the opening bet and the net gain, in cents."""

    rounds: int = 0
    bet: int = 0
    net: int = 0
    bet_squared: int = 0
    net_squared: int = 0
    bet_by_net: int = 0

    @classmethod
    def of(cls, seen: Mapping[tuple[int, int], int]) -> "Tally":
        """Add up rounds, given how many there were of each bet and gain."""
        rows = ((n, n * b, n * g, n * b * b, n * g * g, n * b * g) for (b, g), n in seen.items())
        return cls(*map(sum, zip(*rows, strict=True)))

    def __add__(self, other: "Tally") -> "Tally":
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Tally(*(a + b for a, b in pairs))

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


@dataclass
class StrategyResults:
    """What one strategy has come to so far.

    Attributes:
        blocks: Its rounds in order, in blocks of one size; only the last may be short.
            Neighbours are joined as the run grows, so a long run needs no more memory.
        own_moves: The moves that its plugin gave to its table alone.
        compiled: Whether the compiled engine played all of it.
    """

    strategy: str
    own_moves: tuple[str, ...] = ()
    tally: Tally = field(default_factory=Tally)
    blocks: list[Tally] = field(default_factory=list)
    seconds: float = 0
    compiled: bool = False

    def add(self, steps: Iterable[Tally]) -> None:
        """Take in the next rounds."""
        tally, blocks = self.tally, list(self.blocks)
        for step in steps:
            tally += step
            if blocks and blocks[-1].rounds < blocks[0].rounds:
                blocks[-1] += step
            else:
                blocks.append(step)
            if len(blocks) > MOST_BLOCKS:
                blocks = [sum(blocks[at : at + 2], Tally()) for at in range(0, len(blocks), 2)]
        self.tally, self.blocks = tally, blocks  # Together, since Ctrl-C may come at any line.

    @property
    def rounds_per_second(self) -> int:
        return round(self.tally.rounds / self.seconds)
