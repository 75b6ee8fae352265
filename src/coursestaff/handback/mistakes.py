"""A stage's failures, put together so that one mistake is told once."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from coursestaff.ledger.grades import Failure

UNWRITTEN = "Work that is not written yet"
_LOAD_ERRORS = {
    "": "",
    "syntax": "A syntax error",
    "import": "An import that fails",
    "other": "An error while the file is imported",
}


@dataclass(frozen=True)
class Mistake:
    """Failures that have one cause, one message or one place. `first` is the one to show."""

    failures: tuple[Failure, ...]

    @property
    def first(self) -> Failure:
        return next((each for each in self.failures if each.cause), self.failures[0])

    @property
    def is_unwritten(self) -> bool:
        return self.first.status == "todo"

    @property
    def load_error(self) -> str:
        """The kind of error that stopped a file as it was imported, if that is what this is."""
        return "" if self.is_unwritten else _LOAD_ERRORS[self.first.load_error]

    @property
    def title(self) -> str:
        return UNWRITTEN if self.is_unwritten else self.load_error or self.first.rule

    @property
    def others(self) -> list[Failure]:
        return [each for each in self.failures if each is not self.first]

    def says_more(self, other: Failure) -> bool:
        """Whether another of the failures tells something that the first does not."""
        return not self.is_unwritten and _gist(other) != _gist(self.first)

    @property
    def distinct(self) -> list[Failure]:
        """One failure for each message."""
        return list({each.message: each for each in self.failures}.values())


def mistakes(failures: Iterable[Failure]) -> list[Mistake]:
    """Group failures in the order of the tasks, after any that stop a file from loading."""
    groups: list[list[Failure]] = []
    known: dict[tuple[str, ...], list[Failure]] = {}
    for failure in sorted(failures, key=lambda each: each.hidden):
        signs = list(_signs(failure))
        # Two causes can show on one line, so a diagnosed failure is never joined by place alone.
        wanted = [sign for sign in signs if not (failure.cause and sign[0] == "place")]
        group = next((known[sign] for sign in wanted if sign in known), [])
        if not group:
            groups.append(group)
        group.append(failure)
        known = dict.fromkeys(signs, group) | known
    found = (Mistake(tuple(group)) for group in groups)
    return sorted(found, key=lambda each: not each.load_error)


def _signs(failure: Failure) -> Iterator[tuple[str, ...]]:
    """Yield what makes another failure the same mistake as this one."""
    if failure.status == "todo":
        yield ("todo",)
    if failure.cause:
        yield ("cause", failure.cause, failure.where)
    if failure.message:
        yield ("said", _gist(failure))
    if failure.where and failure.status != "todo":
        yield ("place", failure.where)


def _gist(failure: Failure) -> str:
    """Leave out the advice under an error: it depends on the case, and only some cases get it."""
    return failure.message.partition("\n")[0] if failure.frames else failure.message
