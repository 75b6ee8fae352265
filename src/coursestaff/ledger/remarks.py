"""What a run tells the instructor. The report has all of a list, and a terminal the first few."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

MAX_SHOWN = 10


@dataclass(frozen=True)
class NameList:
    """A remark with a list in it."""

    before: str
    names: Sequence[str]
    after: str = "."

    def __str__(self) -> str:
        return f"{self.before} {', '.join(self.names)}{self.after}"


Remark = str | NameList


def name_lists(names: Mapping[str, Sequence[str]]) -> list[NameList]:
    """Return a remark for each heading."""
    return [NameList(f"{heading}:", [*dict.fromkeys(each)]) for heading, each in names.items()]


def brief(remark: Remark) -> str:
    """Return a remark as a terminal should show it. Two names are no longer than `more`."""
    if isinstance(remark, str) or len(remark.names) <= MAX_SHOWN + 2:
        return str(remark)
    more = f"and {len(remark.names) - MAX_SHOWN} more (all are in report.html)"
    return f"{remark.before} {', '.join(remark.names[:MAX_SHOWN])} {more}{remark.after}"
