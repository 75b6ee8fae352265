"""A kitchen timer."""


class Timer:
    """Counts down from a number of seconds."""

    def __init__(self, seconds: int) -> None:
        self._start = seconds
        self._left = seconds

    def tick(self, seconds: int) -> None:
        """Let this many seconds pass."""
        self._left -= seconds

    def show(self) -> str:
        """Return the time that is left, or "done"."""
        if self._left <= 0:
            return "done"
        return f"{self._left} s left"

    def reset(self) -> None:
        """Go back to the time that the timer was made with."""
        self._left = self._start
