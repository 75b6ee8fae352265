"""A student's code, with the lines that a page points at."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from markupsafe import Markup, escape

from coursekit.model.files import printable
from coursestaff.handback.mistakes import Mistake
from coursestaff.ledger.grades import Comment, StageGrade

MAX_CHARACTERS = 60_000


@dataclass(frozen=True)
class FileListing:
    """One file.

    Attributes:
        anchor: The start of the id of each of its lines.
        lines: The lines, as HTML.
        linked: The numbers of the lines that a link may go to.
        at_fault: Those of them that are surely at fault.
        comments: What graders wrote, by line.
        cut: Whether the file goes on after `lines`.
    """

    path: str
    anchor: str
    lines: Sequence[str]
    linked: frozenset[int]
    at_fault: frozenset[int]
    comments: Mapping[int, list[Comment]]
    cut: bool

    @property
    def name(self) -> str:
        return self.path.partition("/")[2]

    def passages(self) -> Iterator[tuple[Markup, list[Comment]]]:
        """Yield the code, an element a line, in pieces that end where there are comments."""
        lines = self._with_targets()
        rows = [f'<div data-n="{n}">{line}</div>' for n, line in enumerate(lines, 1)]
        for start, end in pairwise(sorted({0, *self.comments, len(rows)})):
            yield Markup("\n".join(rows[start:end])), self.comments.get(end, [])

    def columns(self) -> tuple[Markup, Markup]:
        """Return the numbers and the code as two texts: an element a line would swamp a report."""
        numbers = range(1, len(self.lines) + 1)
        shown = (f"<b>{n}</b>" if n in self.at_fault else str(n) for n in numbers)
        return Markup("\n".join(shown)), Markup("\n".join(self._with_targets()))

    def _with_targets(self) -> list[str]:
        lines = list(self.lines)
        for n in self.linked:
            line = f"<mark>{lines[n - 1]}</mark>" if n in self.at_fault else lines[n - 1]
            lines[n - 1] = f'<span id="{self.anchor}-{n}">{line}</span>'
        return lines


def listings(
    folder: Path, paths: Sequence[str], result: StageGrade, found: Sequence[Mistake], anchor: str
) -> list[FileListing]:
    """Read those of a submission's files that are one stage's. Their ids start with `anchor`."""
    # A later failure is often the first one again, seen from code that is right.
    wrong = [each.first for each in found if not each.is_unwritten and not each.first.hidden]
    sure = [f.where for f in wrong if (f is wrong[0] or f.cause) and not f.other_places]
    comments = result.design.comments if result.design else ()
    places = list(_places(result, found))
    files = []
    for n, path in enumerate(p for p in paths if p.startswith(f"{result.stage}/")):
        try:
            with (folder / path).open(encoding="utf-8", errors="replace") as file:
                text = file.read(MAX_CHARACTERS + 1)
        except FileNotFoundError:  # Someone has tidied the folder. The rest is still true.
            continue
        lines = str(escape(printable(text[:MAX_CHARACTERS].rstrip("\n")))).split("\n")
        linked, at_fault = (_lines_in(path, len(lines), each) for each in (places, sure))
        said: dict[int, list[Comment]] = {}
        for comment in (c for c in comments if c.file == path and c.line in linked):
            said.setdefault(comment.line, []).append(comment)
        cut = len(text) > MAX_CHARACTERS
        files.append(FileListing(path, f"{anchor}-{n}", lines, linked, at_fault, said, cut))
    return sorted(files, key=lambda each: not (each.at_fault or each.comments))


def split_place(place: str) -> tuple[str, int]:
    """Return the path and the line of `stages/s03_hand/hand.py:36`. With no line, it is 0."""
    path, _, line = place.removeprefix("stages/").rpartition(":")
    return (path, int(line)) if line.isdecimal() and len(line) < 10 else (place, 0)


def _places(result: StageGrade, found: Sequence[Mistake]) -> Iterator[str]:
    for failure in (failure for mistake in found for failure in mistake.failures):
        yield failure.where
        yield from (other.partition(", ")[0] for other in failure.other_places.splitlines())
    findings = result.review.findings if result.review else ()
    comments = result.design.comments if result.design else ()
    yield from (f"{each.file}:{each.line}" for each in findings)
    yield from (f"{each.file}:{each.line}" for each in comments)


def _lines_in(path: str, length: int, places: Iterable[str]) -> frozenset[int]:
    return frozenset(n for file, n in map(split_place, places) if file == path and 0 < n <= length)
