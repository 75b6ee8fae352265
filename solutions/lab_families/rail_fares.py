"""Train tickets, with prices in cents.

A mixin's `super()` is known only when the program runs, so mypy is told to ignore those lines.
"""

CENTS_PER_KM = 15
BOOKING_FEE = 100


class Ticket:
    """A ticket for a journey of some kilometres."""

    def __init__(self, km: int) -> None:
        self._km = km

    def price(self) -> int:
        """Return the price in cents."""
        return self._km * CENTS_PER_KM


class HalfMixin:
    """Halves the price of the next class, and rounds down."""

    def price(self) -> int:
        return super().price() // 2  # type: ignore[misc, no-any-return]


class FeeMixin:
    """Adds the booking fee to the price of the next class."""

    def price(self) -> int:
        return super().price() + BOOKING_FEE  # type: ignore[misc, no-any-return]


class ChildTicket(FeeMixin, HalfMixin, Ticket):
    """Half of the fare, and all of the fee."""


class StaffTicket(HalfMixin, FeeMixin, Ticket):
    """Half of the fare, and half of the fee."""
