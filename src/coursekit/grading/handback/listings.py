"""A student's code as HTML, with a mark on each line that is surely at fault."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup, escape

from coursekit.files import printable
from coursekit.grading.results import Grade, StageGrade

MAX_CHARACTERS = 60_000


@dataclass(frozen=True)
class Listing:
    """One file. Its line numbers are one text, since an element a line would swamp a browser."""

    path: str
    numbers: Markup
    code: Markup
    marked: bool
    cut: bool


def listings(sources: Path, grade: Grade, result: StageGrade) -> Iterator[Listing]:
    """Yield a student's files for one stage, reading each only when it is wanted."""
    # A later failure is often the first one again, seen from code that is right.
    sure = (each for each in result.failures if not each.other_places and each.status != "todo")
    first = min(
        (f for f in result.failures if f.status != "todo" and not f.hidden),
        key=lambda f: f.task,
        default=None,
    )
    places = {each.where for each in sure if each is first or each.cause}
    for path in grade.files:
        if not path.startswith(f"{result.stage}/"):
            continue
        with (sources / grade.student.slug / path).open(encoding="utf-8", errors="replace") as file:
            text = file.read(MAX_CHARACTERS + 1)
        lines = str(escape(printable(text[:MAX_CHARACTERS].rstrip("\n")))).split("\n")
        numbers = list(map(str, range(1, len(lines) + 1)))
        pointed = {place.removeprefix(f"stages/{path}:") for place in places}
        marked = pointed.intersection(numbers)
        for n in map(int, marked):
            lines[n - 1] = f"<mark>{lines[n - 1]}</mark>"
            numbers[n - 1] = f"<mark>{n}</mark>"
        columns = Markup("\n".join(numbers)), Markup("\n".join(lines))
        yield Listing(path, *columns, bool(marked), len(text) > MAX_CHARACTERS)
