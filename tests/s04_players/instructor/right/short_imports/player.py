"""Imports its parent by a short name, with its own folder on `sys.path`."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parent))

from participant import Participant


class BetError(ValueError):
    pass


class Player(Participant):
    def __init__(self, name, money):
        Participant.__init__(self, name)
        if money < 0:
            raise ValueError("no debts")
        self._ledger = [money]
        self._stake = 0

    @property
    def money(self):
        return sum(self._ledger) - self._stake

    @property
    def bet(self):
        return self._stake

    def can_hit(self):
        return self.hand.total <= 20

    def place_bet(self, amount):
        if type(amount) is not int or self._stake or amount not in range(self.money + 1):
            raise BetError("one affordable, whole bet at a time")
        self._stake = amount

    def win(self):
        self._record(+1)

    def push(self):
        self._record(0)

    def lose(self):
        self._record(-1)

    def _record(self, sign):
        self._ledger.append(sign * self._stake)
        self._stake = 0
