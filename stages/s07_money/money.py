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
        # TODO Task 1: an exact amount
        raise NotImplementedError("Money.__init__")

    @classmethod
    def dollars(cls, dollars: int) -> "Money":
        """Make an amount of this many whole dollars.

        >>> Money.dollars(5)
        Money(500)

        Raises:
            TypeError: Unless `dollars` is an `int`. A float or a bool is refused.
        """
        # TODO Task 1: an exact amount
        raise NotImplementedError("Money.dollars")

    @property
    def cents(self) -> int:
        """The whole amount, in cents. Read-only."""
        # TODO Task 1: an exact amount
        raise NotImplementedError("Money.cents")

    def __str__(self) -> str:
        """Return the amount as people write it.

        >>> print(Money(750), Money(-5), Money(123456700))
        $7.50 -$0.05 $1,234,567.00
        """
        # TODO Task 2: showing an amount
        raise NotImplementedError("Money.__str__")

    def __repr__(self) -> str:
        """Return the code that would make this amount, such as `Money(750)`."""
        # TODO Task 2: showing an amount
        raise NotImplementedError("Money.__repr__")

    def __eq__(self, other: object) -> bool:
        """Whether `other` is Money of the same amount. Money never equals a plain number."""
        # TODO Task 3: comparing amounts
        raise NotImplementedError("Money.__eq__")

    def __hash__(self) -> int:
        """Return a number made from the amount, the same for equal amounts."""
        # TODO Task 3: comparing amounts
        raise NotImplementedError("Money.__hash__")

    def __lt__(self, other: "Money") -> bool:
        """Whether this is the smaller amount. `total_ordering` adds `<=`, `>` and `>=`."""
        # TODO Task 3: comparing amounts
        raise NotImplementedError("Money.__lt__")

    def __bool__(self) -> bool:
        """Whether the amount is anything but zero."""
        # TODO Task 3: comparing amounts
        raise NotImplementedError("Money.__bool__")

    def __add__(self, other: "Money") -> "Money":
        """Return the sum."""
        # TODO Task 4: arithmetic
        raise NotImplementedError("Money.__add__")

    def __sub__(self, other: "Money") -> "Money":
        """Return the difference."""
        # TODO Task 4: arithmetic
        raise NotImplementedError("Money.__sub__")

    def __neg__(self) -> "Money":
        """Return the same amount with the other sign."""
        # TODO Task 4: arithmetic
        raise NotImplementedError("Money.__neg__")

    def __mul__(self, factor: int | Fraction) -> "Money":
        """Multiply by an `int` or a `Fraction`. Part of a cent is rounded down, as `//` does.

        Any other factor, a float or Money included, ends in TypeError.

        >>> Money(500) * 2, Money(5) * Fraction(1, 2)
        (Money(1000), Money(2))
        """
        # TODO Task 4: arithmetic
        raise NotImplementedError("Money.__mul__")

    def __rmul__(self, factor: int | Fraction) -> "Money":
        """Make `2 * money` the same as `money * 2`."""
        # TODO Task 4: arithmetic
        raise NotImplementedError("Money.__rmul__")
