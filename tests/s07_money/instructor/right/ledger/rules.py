"""Rules with slots, another order of fields and a table of checks."""

import math
from dataclasses import dataclass, fields
from fractions import Fraction

LIMITS = {
    "max_hands": ((int,), 1, 4),
    "decks": ((int,), 1, 8),
    "penetration": ((int, float), 0, 1),
    "blackjack_pays": ((Fraction,), 1, math.inf),
}


@dataclass(frozen=True, kw_only=True, slots=True)
class Rules:
    insurance: bool = True
    surrender: bool = True
    double_after_split: bool = True
    doubling: bool = True
    dealer_21_wins: bool = False
    dealer_peeks: bool = True
    dealer_hits_soft_17: bool = False
    max_hands: int = 4
    blackjack_pays: Fraction = Fraction(3, 2)
    penetration: float = 0.75
    decks: int = 6

    def __post_init__(self):
        for name, (types, low, high) in LIMITS.items():
            value = getattr(self, name)
            if type(value) not in types or not low <= value <= high:
                raise ValueError(f"Bad {name}: {value!r}")

    @classmethod
    def casino(cls):
        return cls(decks=6)

    @classmethod
    def classic(cls):
        values = {field.name: False for field in fields(cls)} | dict.fromkeys(LIMITS, 1)
        return cls(**values | {"blackjack_pays": Fraction(1), "dealer_21_wins": True})
