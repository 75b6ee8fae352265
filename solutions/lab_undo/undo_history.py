"""Undo and redo, for any commands."""

from typing import Protocol


class Command(Protocol):
    """An action that can be taken back."""

    def do(self) -> None:
        """Make the change, or raise an exception and change nothing."""

    def undo(self) -> None:
        """Take back what `do` did."""


class History:
    """Runs commands, and remembers them in order."""

    def __init__(self) -> None:
        self._done: list[Command] = []
        self._undone: list[Command] = []

    def run(self, command: Command) -> None:
        """Do a new command. If it raises an exception, the history stays as it was."""
        command.do()
        self._done.append(command)
        self._undone.clear()

    def undo(self) -> None:
        """Undo the newest command that is done, or raise ValueError if there is none."""
        if not self._done:
            raise ValueError("There is nothing to undo.")
        command = self._done.pop()
        command.undo()
        self._undone.append(command)

    def redo(self) -> None:
        """Do the command that was undone last, or raise ValueError if there is none."""
        if not self._undone:
            raise ValueError("There is nothing to redo.")
        command = self._undone.pop()
        command.do()
        self._done.append(command)
