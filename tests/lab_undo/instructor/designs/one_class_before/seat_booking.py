"""The booking desk, as one class."""


class Desk:
    def __init__(self, seats, lines):
        self._seats = range(1, seats + 1)
        self._lines = lines
        self._names = {}
        self._done = []
        self._undone = []

    def enter(self, line):
        if line == "show":
            self._show()
        elif line == "undo" and self._done:
            self._undone.append(self._change(self._done.pop()))
        elif line == "redo" and self._undone:
            self._done.append(self._change(self._undone.pop()))
        elif self._is_allowed(line.split()):
            self._done.append(self._change(line.split()))
            self._undone.clear()
        else:
            self._lines.append(f"Refused: {line}")

    def _is_allowed(self, words):
        if words[0] == "book":
            return self._is_free(int(words[2]))
        if words[0] == "cancel":
            return int(words[1]) in self._names
        if words[0] == "move":
            return int(words[1]) in self._names and self._is_free(int(words[2]))
        return False

    def _is_free(self, seat):
        return seat in self._seats and seat not in self._names

    def _change(self, words):
        """Make a change, and return the words of the opposite change."""
        if words[0] == "book":
            return self._book(words[1], int(words[2]))
        if words[0] == "cancel":
            return self._cancel(int(words[1]))
        return self._move(int(words[1]), int(words[2]))

    def _book(self, name, seat):
        self._names[seat] = name
        self._lines.append(f"{name} takes seat {seat}")
        return ["cancel", seat]

    def _cancel(self, seat):
        name = self._names.pop(seat)
        self._lines.append(f"{name} leaves seat {seat}")
        return ["book", name, seat]

    def _move(self, old, new):
        self._names[new] = self._names.pop(old)
        self._lines.append(f"{self._names[new]} moves from {old} to {new}")
        return ["move", new, old]

    def _show(self):
        self._lines.append(" ".join(self._names.get(seat, "-") for seat in self._seats))


def run_desk(seats, commands):
    lines = []
    desk = Desk(seats, lines)
    for command in commands:
        desk.enter(command)
    return lines
