"""Stamps and prices."""


class Stamp:
    """A stamp that can be used once."""

    def __init__(self, worth: int) -> None:
        self._worth = worth

    @property
    def worth(self) -> int:
        """What it is still worth."""
        return self._worth

    def cancel(self) -> None:
        """Use it up."""
        self._worth = 0


def price(kind: str) -> int:
    """Return what it costs to send something."""
    return {"letter": 2, "zeppelin": 9}[kind]
