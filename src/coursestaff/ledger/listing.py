"""Lines that name students: all of them in the report, and the first few in a terminal."""

from collections.abc import Iterable

MAX_SHOWN = 10


class Listing(str):
    """A line with a list in it. `brief` is the same line with a long list cut short."""

    brief: str

    def __new__(cls, before: str, items: Iterable[str], after: str = ".") -> "Listing":
        listed = list(items)
        line = super().__new__(cls, f"{before} {', '.join(listed)}{after}")
        more = f"and {len(listed) - MAX_SHOWN} more (all are in report.html)"
        is_long = len(listed) > MAX_SHOWN + 2  # Two names are no longer than `more`.
        line.brief = f"{before} {', '.join(listed[:MAX_SHOWN])} {more}{after}" if is_long else line
        return line


def brief(line: str) -> str:
    """Return a line as a terminal should show it."""
    return line.brief if isinstance(line, Listing) else line
