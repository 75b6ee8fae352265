"""The basic strategy chart. This file is given.

The figures were computed with Eric Farmer's exact blackjack analyser, version 7.6
(github.com/possibly-wrong/blackjack), for six decks with a peek, doubling after a split and
late surrender. They hold for four to eight decks.
"""

from dataclasses import dataclass

from stages.s07_money.rules import Rules

Rows = dict[int, dict[int, tuple[str, ...]]]
"""`rows[row][up card's value]` is a tuple of moves, the best first. An ace's value is 1."""

_UP_VALUES = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)
_CODES = {
    "H": ("hit",),
    "S": ("stand",),
    "P": ("split",),
    "Dh": ("double", "hit"),
    "Ds": ("double", "stand"),
    "Rh": ("surrender", "hit"),
    "Rs": ("surrender", "stand"),
    "Rp": ("surrender", "split"),
}

# fmt: off
_HARD = {
    #    2  3  4  5  6  7  8  9  10 A
     4: "H  H  H  H  H  H  H  H  H  H ",
     5: "H  H  H  H  H  H  H  H  H  H ",
     6: "H  H  H  H  H  H  H  H  H  H ",
     7: "H  H  H  H  H  H  H  H  H  H ",
     8: "H  H  H  H  H  H  H  H  H  H ",
     9: "H  Dh Dh Dh Dh H  H  H  H  H ",
    10: "Dh Dh Dh Dh Dh Dh Dh Dh H  H ",
    11: "Dh Dh Dh Dh Dh Dh Dh Dh Dh H ",
    12: "H  H  S  S  S  H  H  H  H  H ",
    13: "S  S  S  S  S  H  H  H  H  H ",
    14: "S  S  S  S  S  H  H  H  H  H ",
    15: "S  S  S  S  S  H  H  H  Rh H ",
    16: "S  S  S  S  S  H  H  Rh Rh Rh",
    17: "S  S  S  S  S  S  S  S  S  S ",
    18: "S  S  S  S  S  S  S  S  S  S ",
    19: "S  S  S  S  S  S  S  S  S  S ",
    20: "S  S  S  S  S  S  S  S  S  S ",
    21: "S  S  S  S  S  S  S  S  S  S ",
}
_SOFT = {
    #    2  3  4  5  6  7  8  9  10 A
    12: "H  H  H  H  Dh H  H  H  H  H ",
    13: "H  H  H  Dh Dh H  H  H  H  H ",
    14: "H  H  H  Dh Dh H  H  H  H  H ",
    15: "H  H  Dh Dh Dh H  H  H  H  H ",
    16: "H  H  Dh Dh Dh H  H  H  H  H ",
    17: "H  Dh Dh Dh Dh H  H  H  H  H ",
    18: "S  Ds Ds Ds Ds S  S  H  H  H ",
    19: "S  S  S  S  S  S  S  S  S  S ",
    20: "S  S  S  S  S  S  S  S  S  S ",
    21: "S  S  S  S  S  S  S  S  S  S ",
}
_PAIRS = {
    #    2  3  4  5  6  7  8  9  10 A
     2: "P  P  P  P  P  P  H  H  H  H ",
     3: "P  P  P  P  P  P  H  H  H  H ",
     4: "H  H  H  P  P  H  H  H  H  H ",
     5: "Dh Dh Dh Dh Dh Dh Dh Dh H  H ",
     6: "P  P  P  P  P  H  H  H  H  H ",
     7: "P  P  P  P  P  P  H  H  H  H ",
     8: "P  P  P  P  P  P  P  P  P  P ",
     9: "P  P  P  P  P  S  P  P  S  S ",
    10: "S  S  S  S  S  S  S  S  S  S ",
     1: "P  P  P  P  P  P  P  P  P  P ",
}

# The rows that change when the dealer hits a soft 17.
_HARD_H17 = {
    #    2  3  4  5  6  7  8  9  10 A
    11: "Dh Dh Dh Dh Dh Dh Dh Dh Dh Dh",
    15: "S  S  S  S  S  H  H  H  Rh Rh",
    17: "S  S  S  S  S  S  S  S  S  Rs",
}
_SOFT_H17 = {
    #    2  3  4  5  6  7  8  9  10 A
    18: "Ds Ds Ds Ds Ds S  S  H  H  H ",
    19: "S  S  S  S  Ds S  S  S  S  S ",
}
_PAIRS_H17 = {
    #    2  3  4  5  6  7  8  9  10 A
     8: "P  P  P  P  P  P  P  P  P  Rp",
}
# fmt: on


@dataclass(frozen=True)
class Chart:
    """Three tables of the best moves.

    >>> chart = chart_for(Rules())
    >>> chart.hard[11][6], chart.soft[18][9], chart.pairs[8][1]
    (('double', 'hit'), ('hit',), ('split',))

    Attributes:
        hard: A row for each hard total, from 4 to 21.
        soft: A row for each soft total, from 12 to 21.
        pairs: A row for each value of the paired card, from 1 (aces) to 10.
    """

    hard: Rows
    soft: Rows
    pairs: Rows


def chart_for(rules: Rules) -> Chart:
    """Return the chart that comes closest to these rules."""
    if rules.dealer_hits_soft_17:
        return Chart(_read(_HARD | _HARD_H17), _read(_SOFT | _SOFT_H17), _read(_PAIRS | _PAIRS_H17))
    return Chart(_read(_HARD), _read(_SOFT), _read(_PAIRS))


def chart_was_made_for(rules: Rules) -> bool:
    """Whether `chart_for` is exact for these rules. For others it is legal, but not the best."""
    return (
        rules.decks >= 4
        and rules.dealer_peeks
        and rules.doubling
        and rules.double_after_split
        and not rules.dealer_21_wins
    )


def _read(table: dict[int, str]) -> Rows:
    return {
        row: {up: _CODES[code] for up, code in zip(_UP_VALUES, codes.split(), strict=True)}
        for row, codes in table.items()
    }
