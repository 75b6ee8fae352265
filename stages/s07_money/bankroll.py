"""One person's money, which cannot go below zero."""

from stages.s07_money.money import Money


class InsufficientFunds:
    """A bankroll was asked for more than it holds. This is a kind of ValueError."""

    # TODO Task 5: a bankroll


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
        # TODO Task 5: a bankroll
        raise NotImplementedError("Bankroll.__init__")

    @property
    def balance(self) -> Money:
        """What the bankroll holds now. Read-only."""
        # TODO Task 5: a bankroll
        raise NotImplementedError("Bankroll.balance")

    def can_afford(self, amount: Money) -> bool:
        """Whether `amount` could be withdrawn. All of the balance can."""
        # TODO Task 5: a bankroll
        raise NotImplementedError("Bankroll.can_afford")

    def deposit(self, amount: Money) -> None:
        """Add to the balance."""
        # TODO Task 5: a bankroll
        raise NotImplementedError("Bankroll.deposit")

    def withdraw(self, amount: Money) -> None:
        """Take from the balance.

        Raises:
            InsufficientFunds: If `amount` is more than the balance.
        """
        # TODO Task 5: a bankroll
        raise NotImplementedError("Bankroll.withdraw")
