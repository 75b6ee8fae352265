"""No listeners, and one kind of command: every change is a value that can be reversed."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Change:
    """Somebody goes from one seat to another. None is outside the hall."""

    name: str
    old: int | None
    new: int | None

    def opposite(self):
        return Change(self.name, self.new, self.old)


class Hall:
    def __init__(self, seats):
        self._names = dict.fromkeys(range(1, seats + 1), "")

    def row(self):
        return tuple(self._names.values())

    def name_at(self, seat):
        if not self._names.get(seat):
            raise ValueError("Not booked")
        return self._names[seat]

    def apply(self, change):
        if change.new is not None:
            if self._names.get(change.new) != "":
                raise ValueError("Not free")
            self._names[change.new] = change.name
        if change.old is not None:
            self._names[change.old] = ""


class Editor:
    def __init__(self, hall):
        self._hall = hall
        self._past = []
        self._future = []

    def obey(self, word, *rest):
        if word == "undo":
            return self._reverse(self._past, self._future)
        if word == "redo":
            return self._reverse(self._future, self._past)
        change = self._read(word, rest)
        self._hall.apply(change)
        self._past.append(change)
        self._future.clear()
        return change

    def _reverse(self, source, target):
        if not source:
            raise ValueError("Nothing there")
        change = source.pop().opposite()
        self._hall.apply(change)
        target.append(change)
        return change

    def _read(self, word, rest):
        if word == "book":
            return Change(rest[0], None, int(rest[1]))
        if word not in ("cancel", "move"):
            raise ValueError("Unknown")
        old = int(rest[0])
        return Change(self._hall.name_at(old), old, int(rest[1]) if rest[1:] else None)


WORDS = {
    "clerk": {
        "in": "{name} takes seat {new}",
        "out": "{name} leaves seat {old}",
        "across": "{name} moves from {old} to {new}",
        "row": lambda row: " ".join(name or "-" for name in row),
        "refusal": lambda line: [f"Refused: {line}"],
    },
    "door": {
        "in": "Seat {new} is taken ({free} free)",
        "out": "Seat {old} is open ({free} free)",
        "across": "Seat {old} is open, seat {new} is taken",
        "row": lambda row: "".join("X" if name else "." for name in row),
        "refusal": lambda line: [],
    },
}


def describe(change, row, words):
    way = "across"
    if change.old is None:
        way = "in"
    elif change.new is None:
        way = "out"
    return words[way].format(name=change.name, old=change.old, new=change.new, free=row.count(""))


def run_desk(seats, commands, screen="clerk"):
    hall = Hall(seats)
    editor = Editor(hall)
    words = WORDS[screen]
    lines = []
    for line in commands:
        if line == "show":
            lines.append(words["row"](hall.row()))
            continue
        try:
            lines.append(describe(editor.obey(*line.split()), hall.row(), words))
        except ValueError:
            lines += words["refusal"](line)
    return lines
