"""One person's money, which cannot go below zero."""

from .money import Money


class InsufficientFunds(ValueError):
    """A bankroll was asked for more than it holds. This is a kind of ValueError."""


class Bankroll:
    """The money that one person has. Unlike Money it changes, and equals only itself.

    Every method that takes an amount raises TypeError if it is not Money and ValueError if it
    is negative. A refused call changes nothing.

    >>> bankroll = Bankroll(Money.dollars(20))
    >>> bankroll.withdraw(Money(750))
    >>> print(bankroll.balance)
    $12.50
    """

    def __init__(self, opening: Money) -> None:
        """Start with this balance."""
        _check(opening)
        self._balance = opening

    @property
    def balance(self) -> Money:
        """What the bankroll holds now. Read-only."""
        return self._balance

    def can_afford(self, amount: Money) -> bool:
        """Whether `amount` could be withdrawn. All of the balance can."""
        _check(amount)
        return amount.cents <= self._balance.cents

    def deposit(self, amount: Money) -> None:
        """Add to the balance."""
        _check(amount)
        self._balance += amount

    def withdraw(self, amount: Money) -> None:
        """Take from the balance.

        Raises:
            InsufficientFunds: If `amount` is more than the balance.
        """
        if not self.can_afford(amount):
            raise InsufficientFunds(f"{amount} is more than the {self._balance} that is left.")
        self._balance -= amount


def _check(amount: Money) -> None:
    if not isinstance(amount, Money):
        raise TypeError(f"A bankroll deals in Money, not {amount!r}.")
    if amount.cents < 0:
        raise ValueError(f"An amount cannot be negative, and this is {amount}.")
