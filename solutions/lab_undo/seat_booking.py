"""The booking desk of a small concert hall."""

from collections.abc import Callable, Iterable
from typing import Protocol

from .undo_history import Command, History


class Watcher(Protocol):
    """Hears of each change to a hall, after it has happened."""

    def booked(self, name: str, seat: int) -> None: ...

    def cancelled(self, name: str, seat: int) -> None: ...

    def moved(self, name: str, old: int, new: int) -> None: ...


class Hall:
    """The model: who has which seat. A change that is not allowed raises ValueError."""

    def __init__(self, seats: int) -> None:
        self._seats = range(1, seats + 1)
        self._names: dict[int, str] = {}
        self._watchers: list[Watcher] = []

    def watch(self, watcher: Watcher) -> None:
        self._watchers.append(watcher)

    def names(self) -> list[str | None]:
        """Return who has each seat, in order, with None for a free one."""
        return [self._names.get(seat) for seat in self._seats]

    def name_at(self, seat: int) -> str:
        if seat not in self._names:
            raise ValueError(f"Nobody has seat {seat}.")
        return self._names[seat]

    def book(self, name: str, seat: int) -> None:
        self._require_free(seat)
        self._names[seat] = name
        for watcher in self._watchers:
            watcher.booked(name, seat)

    def cancel(self, seat: int) -> None:
        name = self.name_at(seat)
        self._names.pop(seat)
        for watcher in self._watchers:
            watcher.cancelled(name, seat)

    def move(self, old: int, new: int) -> None:
        name = self.name_at(old)
        self._require_free(new)
        self._names[new] = self._names.pop(old)
        for watcher in self._watchers:
            watcher.moved(name, old, new)

    def _require_free(self, seat: int) -> None:
        if seat not in self._seats or seat in self._names:
            raise ValueError(f"There is no free seat {seat}.")


class Book:
    """A command that gives a seat to somebody."""

    def __init__(self, hall: Hall, name: str, seat: int) -> None:
        self._hall = hall
        self._name = name
        self._seat = seat

    def do(self) -> None:
        self._hall.book(self._name, self._seat)

    def undo(self) -> None:
        self._hall.cancel(self._seat)


class Cancel:
    """A command that frees a seat, and remembers who had it."""

    def __init__(self, hall: Hall, seat: int) -> None:
        self._hall = hall
        self._seat = seat
        self._name = ""

    def do(self) -> None:
        self._name = self._hall.name_at(self._seat)
        self._hall.cancel(self._seat)

    def undo(self) -> None:
        self._hall.book(self._name, self._seat)


class Move:
    """A command that moves somebody to another seat."""

    def __init__(self, hall: Hall, old: int, new: int) -> None:
        self._hall = hall
        self._old = old
        self._new = new

    def do(self) -> None:
        self._hall.move(self._old, self._new)

    def undo(self) -> None:
        self._hall.move(self._new, self._old)


class Screen(Watcher, Protocol):
    """A view of a hall. It also answers for the desk."""

    def show(self) -> None: ...

    def refused(self, line: str) -> None: ...


class ClerkScreen:
    """Tells the clerk everything, with names."""

    def __init__(self, hall: Hall, write: Callable[[str], object]) -> None:
        self._hall = hall
        self._write = write

    def booked(self, name: str, seat: int) -> None:
        self._write(f"{name} takes seat {seat}")

    def cancelled(self, name: str, seat: int) -> None:
        self._write(f"{name} leaves seat {seat}")

    def moved(self, name: str, old: int, new: int) -> None:
        self._write(f"{name} moves from {old} to {new}")

    def show(self) -> None:
        self._write(" ".join(name or "-" for name in self._hall.names()))

    def refused(self, line: str) -> None:
        self._write(f"Refused: {line}")


class DoorScreen:
    """Tells the public which seats are free, and names nobody."""

    def __init__(self, hall: Hall, write: Callable[[str], object]) -> None:
        self._hall = hall
        self._write = write

    def booked(self, name: str, seat: int) -> None:
        self._write(f"Seat {seat} is taken ({self._free()} free)")

    def cancelled(self, name: str, seat: int) -> None:
        self._write(f"Seat {seat} is open ({self._free()} free)")

    def moved(self, name: str, old: int, new: int) -> None:
        self._write(f"Seat {old} is open, seat {new} is taken")

    def show(self) -> None:
        self._write("".join("X" if name else "." for name in self._hall.names()))

    def refused(self, line: str) -> None:
        """The clerk's mistakes are not shown to the public."""

    def _free(self) -> int:
        return self._hall.names().count(None)


SCREENS: dict[str, Callable[[Hall, Callable[[str], object]], Screen]] = {
    "clerk": ClerkScreen,
    "door": DoorScreen,
}


class Desk:
    """The controller: it turns what the clerk types into calls."""

    def __init__(self, hall: Hall, screen: Screen) -> None:
        self._hall = hall
        self._screen = screen
        self._history = History()

    def enter(self, line: str) -> None:
        """Obey one line, or report that it is refused."""
        try:
            self._obey(line)
        except ValueError:
            self._screen.refused(line)

    def _obey(self, line: str) -> None:
        if line == "show":
            self._screen.show()
        elif line == "undo":
            self._history.undo()
        elif line == "redo":
            self._history.redo()
        else:
            self._history.run(self._command(line.split()))

    def _command(self, words: list[str]) -> Command:
        if words[0] == "book":
            return Book(self._hall, words[1], int(words[2]))
        if words[0] == "cancel":
            return Cancel(self._hall, int(words[1]))
        if words[0] == "move":
            return Move(self._hall, int(words[1]), int(words[2]))
        raise ValueError(f"{words[0]!r} is not a command.")


def run_desk(seats: int, commands: Iterable[str], screen: str = "clerk") -> list[str]:
    """Obey the commands in a hall that starts empty, and return the lines on the screen."""
    lines: list[str] = []
    hall = Hall(seats)
    view = SCREENS[screen](hall, lines.append)
    hall.watch(view)
    desk = Desk(hall, view)
    for command in commands:
        desk.enter(command)
    return lines
