"""Which classes and functions of a diagram were edited or added for a change request."""

from collections.abc import Iterable

from coursekit.syntax.edits import Edit

MEANING = "[edited] and [added] show what has changed since part one was saved."


class Marks:
    """Looks edits up as a diagram names things: by file, and without any outer class."""

    def __init__(self, edits: Iterable[Edit] = ()) -> None:
        self._classes: dict[tuple[str, str], str] = {}
        self._functions: dict[tuple[str, str, str], str] = {}
        for edit in edits:
            owner, name = (each.rpartition(".")[2] for each in (edit.owner, edit.name))
            if edit.kind == "function" and edit.how != "removed":
                self._functions[edit.file, owner, name] = edit.how
            if edit.kind == "class" and edit.how == "added":
                self._classes[edit.file, owner] = "added"
            elif owner and edit.how != "added":
                self._classes.setdefault((edit.file, owner), "edited")

    def __bool__(self) -> bool:
        return bool(self._classes or self._functions)

    def of_class(self, file: str, name: str) -> str:
        """Return "edited", "added" or nothing."""
        return self._classes.get((file, name), "")

    def after(self, file: str, owner: str, name: str) -> str:
        """Return what to write after a function. A new class's own mark covers its methods."""
        how = self._functions.get((file, owner, name))
        return f" [{how}]" if how and self.of_class(file, owner) != "added" else ""
