"""A change to a phone book that can be taken back."""


class SetEntry:
    """A command that gives a name a number."""

    def __init__(self, book: dict[str, str], name: str, number: str) -> None:
        self._book = book
        self._name = name
        self._number = number
        self._previous: str | None = None

    def do(self) -> None:
        """Store the number, and remember what it replaces."""
        self._previous = self._book.get(self._name)
        self._book[self._name] = self._number

    def undo(self) -> None:
        """Make this name's entry what it was just before `do`."""
        if self._previous is None:
            self._book.pop(self._name)
        else:
            self._book[self._name] = self._previous
