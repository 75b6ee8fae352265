"""Keeps the chart as one flat dictionary, and takes the best step of the ramp."""

from stages.s12_strategy.chart import chart_for
from stages.s12_strategy.strategy import Strategy

RAMP = ((5, 8), (4, 6), (3, 4), (2, 2))
INSURE_FROM = 3


class AlwaysStand(Strategy):
    def move(self, hand, up_card, legal):
        return "stand"


class MimicDealer(Strategy):
    def move(self, hand, up_card, legal):
        if hand.total > 16:
            return "stand"
        return "hit"


class BasicStrategy(Strategy):
    def __init__(self, rules):
        chart = chart_for(rules)
        self._cells = {
            (kind, number, up): cell
            for kind in ("hard", "soft", "pairs")
            for number, row in getattr(chart, kind).items()
            for up, cell in row.items()
        }

    def move(self, hand, up_card, legal):
        row = ("soft" if hand.is_soft else "hard", hand.total)
        if "split" in legal:
            row = ("pairs", hand.cards[-1].value)
        return next(name for name in self._cells[(*row, up_card.value)] if name in legal)


class HiLo(Strategy):
    def __init__(self, playing, counter):
        self._inner = playing
        self._count = lambda: counter.true_count

    def bet(self, unit):
        return max((units for step, units in RAMP if step <= self._count()), default=1) * unit

    def takes_insurance(self):
        return not self._count() < INSURE_FROM

    def move(self, hand, up_card, legal):
        return self._inner.move(hand=hand, up_card=up_card, legal=tuple(legal))
