"""A water tank, and a gauge that shows how full it is."""

from collections.abc import Callable


class Tank:
    """The model: it knows its level, and nothing about how that is shown."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._level = 0
        self._listeners: list[Callable[[], object]] = []

    @property
    def level(self) -> int:
        """The litres that are in the tank."""
        return self._level

    @property
    def space(self) -> int:
        """The litres that would still fit."""
        return self._capacity - self._level

    def watch(self, listener: Callable[[], object]) -> None:
        """Call `listener` after each change of the level."""
        self._listeners.append(listener)

    def fill(self, litres: int) -> None:
        """Add water, but no more than fits."""
        self._level_becomes(min(self._level + litres, self._capacity))

    def drain(self, litres: int) -> None:
        """Remove water, but no more than there is."""
        self._level_becomes(max(self._level - litres, 0))

    def _level_becomes(self, level: int) -> None:
        if level == self._level:
            return
        self._level = level
        for listener in self._listeners:
            listener()


class Gauge:
    """A view: it writes a bar each time that a tank's level changes."""

    def __init__(self, tank: Tank, write: Callable[[str], object]) -> None:
        self._tank = tank
        self._write = write
        tank.watch(self._draw)

    def _draw(self) -> None:
        self._write("#" * self._tank.level + "." * self._tank.space)
