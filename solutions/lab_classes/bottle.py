"""A water bottle."""


class Bottle:
    """Holds from 0 millilitres up to its capacity. It starts empty."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._level = 0

    @property
    def level(self) -> int:
        """How much is in the bottle."""
        return self._level

    @property
    def space(self) -> int:
        """How much more would fit."""
        return self._capacity - self._level

    def fill(self, amount: int) -> None:
        """Add water. What does not fit is lost."""
        self._level += min(amount, self.space)

    def drink(self, amount: int) -> None:
        """Take water out, or raise ValueError if there is not enough."""
        if amount > self._level:
            raise ValueError(f"There is only {self._level} ml in the bottle.")
        self._level -= amount
