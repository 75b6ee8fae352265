"""likeness.html: each match in a list, and its two answers side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from coursekit.model.course import Stage
from coursekit.model.files import printable, shorten
from coursestaff.likeness import wording
from coursestaff.likeness.comparison import Comparison, SharedLines
from coursestaff.likeness.flagging import Circles
from coursestaff.likeness.matching import Match
from coursestaff.likeness.material import Files, public_answers
from coursestaff.templating import environment

_LONGEST_LINE = 400


@dataclass(frozen=True)
class _Row:
    """One match. `number` is its place in the page's data."""

    number: int
    match: Match
    student: str
    other: str
    circle: Sequence[str]


class _Listings:
    """Holds each distinct line and file once: answers that are alike have most in common."""

    def __init__(self) -> None:
        self.lines: dict[str, int] = {}
        self.files: dict[str, int] = {}
        self.sides: list[list[list[object]]] = []

    def add(self, files: Files, shared: SharedLines) -> None:
        numbers = {name: self.files.setdefault(files[name], len(self.files)) for name in shared}
        self.sides.append([[printable(name), numbers[name], shared[name]] for name in shared])

    def data(self) -> dict[str, object]:
        files = [
            [self.lines.setdefault(line, len(self.lines)) for line in text.rstrip().split("\n")]
            for text in self.files
        ]
        lines = [printable(shorten(line, _LONGEST_LINE)) for line in self.lines]
        return {"lines": lines, "files": files, "sides": self.sides}


def render(
    title: str,
    comparisons: Sequence[tuple[Stage, Comparison]],
    work: Mapping[str, Mapping[str, Files]],
    names: Mapping[str, str],
    flagged: int,
) -> str:
    """Return the page. `work` has the files by stage and slug, and `names` each slug's student."""
    listings, stages = _Listings(), []
    for stage, comparison in comparisons:
        public, students = public_answers(stage), work[stage.name]
        circles = Circles(comparison.matches)
        rows = []
        for match, (left, right) in zip(comparison.matches, comparison.lines, strict=True):
            other = wording.public_title(match.other) if match.public else names[match.other]
            circle = sorted(names[slug] for slug in circles.of(match.student) if match.flagged)
            rows.append(_Row(len(listings.sides), match, names[match.student], other, circle))
            listings.add(students[match.student], left)
            listings.add((public if match.public else students)[match.other], right)
        stages.append((stage, comparison, rows))
    template = environment(Path(__file__).with_name("templates")).get_template("likeness.html")
    return template.render(
        title=title,
        stages=stages,
        names=names,
        flagged=flagged,
        wording=wording,
        data=listings.data(),
    )
