"""The campsite's booking system. Another company wrote it, so do not edit it."""


class Campsite:
    """Knows a stay by a list of its nights."""

    def __init__(self) -> None:
        self._in_use: list[int] = []

    def capacity(self) -> int:
        """Return how many tents the site has room for."""
        return 3

    def busiest(self, nights: list[int]) -> int:
        """Return how many places are taken on the busiest of these nights."""
        return max(self._in_use.count(night) for night in nights)

    def bill(self, nights: list[int]) -> dict[str, int]:
        """Return the parts of the price, in dollars. A guest pays them all."""
        return {"tent": 15 * len(nights), "showers": 4}

    def hold(self, nights: list[int]) -> None:
        """Take one place, without checking that one is free. There are no booking codes."""
        self._in_use.extend(nights)

    def drop(self, nights: list[int]) -> None:
        """Give back one place on each of these nights."""
        for night in nights:
            self._in_use.remove(night)
