"""A clock that is made of two dials."""


class Dial:
    """Counts from 0 to one less than its size, and then starts again."""

    def __init__(self, size: int, position: int) -> None:
        self._size = size
        self._position = position

    def turn(self) -> bool:
        """Move on by one, and return whether that brought the dial back to 0."""
        self._position = (self._position + 1) % self._size
        return self._position == 0

    def show(self) -> str:
        """Return the position, as two digits."""
        return f"{self._position:02}"


class WallClock:
    """Shows the time, from 00:00 to 23:59."""

    def __init__(self, hour: int, minute: int) -> None:
        self._hours = Dial(24, hour)
        self._minutes = Dial(60, minute)

    def tick(self) -> None:
        """Move on by one minute."""
        if self._minutes.turn():
            self._hours.turn()

    def show(self) -> str:
        """Return the time, such as "09:05"."""
        return f"{self._hours.show()}:{self._minutes.show()}"
