"""A bankroll that keeps every transaction and derives its balance."""

from stages.s07_money.money import Money


class InsufficientFunds(ValueError):
    pass


class Bankroll:
    def __init__(self, opening):
        self._entries = [self._vetted(opening)]

    def _vetted(self, amount):
        if amount < Money(0):  # Money itself raises the TypeError.
            raise ValueError("negative")
        return amount

    @property
    def balance(self):
        return sum(self._entries, Money(0))

    def can_afford(self, amount):
        return self.balance >= self._vetted(amount)

    def deposit(self, amount):
        self._entries.append(self._vetted(amount))

    def withdraw(self, amount):
        if self._vetted(amount) > self.balance:
            raise InsufficientFunds
        self._entries.append(-amount)
