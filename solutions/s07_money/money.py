"""An amount of money, exact to the cent."""

from fractions import Fraction
from functools import total_ordering


@total_ordering
class Money:
    """A value that never changes. Every operator returns a new Money.

    Money adds to, subtracts from and is ordered against Money alone: `Money(5) + 1` and
    `Money(5) < 1` raise TypeError. An amount may be negative, as a loss is.

    >>> print(Money.dollars(5) * Fraction(3, 2))
    $7.50
    """

    def __init__(self, cents: int) -> None:
        """Make an amount of this many cents.

        Raises:
            TypeError: Unless `cents` is an `int`. A float or a bool is refused.
        """
        if type(cents) is not int:
            raise TypeError(f"Money is a whole number of cents, not {cents!r}.")
        self._cents = cents

    @classmethod
    def dollars(cls, dollars: int) -> "Money":
        """Make an amount of this many whole dollars.

        >>> Money.dollars(5)
        Money(500)

        Raises:
            TypeError: Unless `dollars` is an `int`. A float or a bool is refused.
        """
        if type(dollars) is not int:
            raise TypeError(f"Money.dollars takes a whole number, not {dollars!r}.")
        return cls(dollars * 100)

    @property
    def cents(self) -> int:
        """The whole amount, in cents. Read-only."""
        return self._cents

    def __str__(self) -> str:
        """Return the amount as people write it.

        >>> print(Money(750), Money(-5), Money(123456700))
        $7.50 -$0.05 $1,234,567.00
        """
        sign = "-" if self._cents < 0 else ""
        dollars, cents = divmod(abs(self._cents), 100)
        return f"{sign}${dollars:,}.{cents:02}"

    def __repr__(self) -> str:
        """Return the code that would make this amount, such as `Money(750)`."""
        return f"Money({self._cents})"

    def __eq__(self, other: object) -> bool:
        """Whether `other` is Money of the same amount. Money never equals a plain number."""
        if not isinstance(other, Money):
            return NotImplemented
        return self._cents == other._cents

    def __hash__(self) -> int:
        """Return a number made from the amount, the same for equal amounts."""
        return hash(self._cents)

    def __lt__(self, other: "Money") -> bool:
        """Whether this is the smaller amount. `total_ordering` adds `<=`, `>` and `>=`."""
        if not isinstance(other, Money):
            return NotImplemented
        return self._cents < other._cents

    def __bool__(self) -> bool:
        """Whether the amount is anything but zero."""
        return self._cents != 0

    def __add__(self, other: "Money") -> "Money":
        """Return the sum."""
        if not isinstance(other, Money):
            return NotImplemented
        return Money(self._cents + other._cents)

    def __sub__(self, other: "Money") -> "Money":
        """Return the difference."""
        if not isinstance(other, Money):
            return NotImplemented
        return Money(self._cents - other._cents)

    def __neg__(self) -> "Money":
        """Return the same amount with the other sign."""
        return Money(-self._cents)

    def __mul__(self, factor: int | Fraction) -> "Money":
        """Multiply by an `int` or a `Fraction`. Part of a cent is rounded down, as `//` does.

        Any other factor, a float or Money included, ends in TypeError.

        >>> Money(500) * 2, Money(5) * Fraction(1, 2)
        (Money(1000), Money(2))
        """
        if not isinstance(factor, (int, Fraction)):
            return NotImplemented
        # An int has a numerator too (itself) and a denominator (1).
        return Money(self._cents * factor.numerator // factor.denominator)

    def __rmul__(self, factor: int | Fraction) -> "Money":
        """Make `2 * money` the same as `money * 2`."""
        return self.__mul__(factor)
