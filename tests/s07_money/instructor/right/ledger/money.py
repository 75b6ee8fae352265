"""Money kept as a pair of dollars and cents, raising its own TypeErrors."""

import math
from fractions import Fraction


def _whole(number):
    if isinstance(number, bool) or not isinstance(number, int):
        raise TypeError("whole numbers only")
    return number


def _cents_of(other):
    if not isinstance(other, Money):
        raise TypeError("Money only")
    return other.cents


class Money:
    def __init__(self, cents):
        self.__pair = divmod(_whole(cents), 100)

    @classmethod
    def dollars(cls, dollars):
        return cls(100 * _whole(dollars))

    @property
    def cents(self):
        return 100 * self.__pair[0] + self.__pair[1]

    def __str__(self):
        if self.cents < 0:
            return "-" + str(Money(-self.cents))
        return "$" + format(self.__pair[0], ",") + "." + str(self.__pair[1]).zfill(2)

    def __repr__(self):
        return "Money(" + str(self.cents) + ")"

    def __eq__(self, other):
        return isinstance(other, Money) and self.__pair == other.__pair

    def __hash__(self):
        return hash(self.__pair)

    def __lt__(self, other):
        return self.cents < _cents_of(other)

    def __le__(self, other):
        return self.cents <= _cents_of(other)

    def __bool__(self):
        return any(self.__pair)

    def __add__(self, other):
        return Money(self.cents + _cents_of(other))

    def __sub__(self, other):
        return Money(self.cents - _cents_of(other))

    def __neg__(self):
        return Money(0) - self

    def __mul__(self, factor):
        if type(factor) not in (int, Fraction):
            raise TypeError("exact factors only")
        return Money(math.floor(factor * self.cents))

    __rmul__ = __mul__
