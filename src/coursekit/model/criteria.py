"""What a stage asks of a design, and what a review says about one.

An author writes `[[criterion]]` tables in stage.toml. A release carries them in a file beside it,
because the first release's `course update` refuses a key of stage.toml that it does not know.
"""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from coursekit.model.course import Stage
from coursekit.model.errors import CourseError
from coursekit.model.files import read_text, read_toml, read_versioned, versioned

SIDE_FILE = "criteria.json"
_TEXTS = ("name", "good", "poor", "section")
_KEYS = (*_TEXTS, "worth", "check", "settings")
_HEADER = re.compile(r"""\s*\[\[?\s*["']?(\w+)""")


@dataclass(frozen=True)
class Criterion:
    """One thing to look for in a design. With no `check`, a person judges it.

    Attributes:
        poor: What needs a comment.
        worth: Its weight among the stage's criteria.
        section: The anchor of the heading, in the stage's page, that teaches it.
    """

    name: str
    good: str
    poor: str
    section: str
    worth: int = 1
    check: str = ""
    settings: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Finding:
    """One comment. `rule` names its criterion, and `lesson` is a page with an anchor."""

    rule: str
    file: str
    line: int
    message: str
    lesson: str


@dataclass(frozen=True)
class Review:
    """The comments on one stage, the weightiest first.

    Attributes:
        praise: A sentence for each check that ran on finished work and found nothing.
        problem: Why the code could not be reviewed, if it could not.
    """

    findings: tuple[Finding, ...] = ()
    praise: tuple[str, ...] = ()
    problem: str = ""

    @property
    def shown(self) -> list[Finding]:
        """What a student reads: three comments at most, each on a different criterion."""
        first: dict[str, Finding] = {}
        for finding in self.findings:
            first.setdefault(finding.rule, finding)
        return list(first.values())[:3]

    @classmethod
    def from_json(cls, data: object) -> "Review":
        """Undo `dataclasses.asdict`. Anything else raises ValueError or TypeError."""
        match data:
            case {"findings": [*found], "praise": [*praise], "problem": str(problem)}:
                findings = tuple(Finding(**each) for each in found)
                kinds = {tuple(map(type, vars(each).values())) for each in findings}
                if kinds <= {(str, str, int, str, str)}:
                    return cls(findings, tuple(map(str, praise)), problem)
        raise ValueError("not a review")


def criteria_of(stage: Stage) -> tuple[Criterion, ...]:
    """Read a stage's criteria: from stage.toml, or else from the file that a release has."""
    path = stage.suite / "stage.toml"
    tables = read_toml(path).get("criterion")
    if tables is None:
        path = stage.suite / SIDE_FILE
        tables = read_versioned(path, shape={"criteria": list}).get("criteria", [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise CourseError(f"{path}: write each criterion as a `[[criterion]]` table.")
    found = [_criterion(table, f"{path}: criterion {n}") for n, table in enumerate(tables, 1)]
    names = [criterion.name for criterion in found]
    for name in (name for name in names if names.count(name) > 1):
        raise CourseError(f"{path}: two criteria have the name {name!r}. Rename one of them.")
    return tuple(found)


def weightiest_first(criteria: Iterable[Criterion]) -> list[Criterion]:
    """Return those that have a check, in the order of a review."""
    return sorted((each for each in criteria if each.check), key=lambda each: -each.worth)


def _criterion(table: dict[str, Any], place: str) -> Criterion:
    for key in table.keys() - set(_KEYS):
        raise CourseError(f"{place}: `{key}` is not one of {', '.join(_KEYS)}.")
    for key in (*_TEXTS, *({"check"} & table.keys())):
        if not isinstance(table.get(key), str) or not table[key].strip():
            raise CourseError(f"{place}: set `{key}` to text in quotes.")
    criterion = Criterion(**table)
    if not re.fullmatch(r"[a-z][a-z0-9_-]*", criterion.name):
        raise CourseError(f'{place}: write `name` in small letters, such as "private-state".')
    if type(criterion.worth) is not int or criterion.worth < 1:
        raise CourseError(f"{place}: set `worth` to a whole number, 1 or more.")
    if not isinstance(criterion.settings, dict) or (criterion.settings and not criterion.check):
        raise CourseError(f"{place}: `settings` is a table, and needs a `check`.")
    return criterion


def for_release(stage: Stage) -> dict[str, str]:
    """Return stage.toml without its criteria, and the file that holds them. It may have none."""
    path = stage.suite / "stage.toml"
    whole = read_toml(path)
    if "criterion" not in whole:
        return {}
    criteria_of(stage)
    tables = whole.pop("criterion")
    kept, table, is_kept = "", "", True
    for line in read_text(path).splitlines(keepends=True):
        # Inside a long text or list, a line may only look like the header of a table.
        if (header := _HEADER.match(line)) and _parsed(table) is not None:
            table, is_kept = "", header[1] != "criterion"
        table += line
        kept += line * is_kept
    if _parsed(kept) != whole:
        raise CourseError(f"{path}: write each criterion as a `[[criterion]]` table.")
    return {path.name: kept.rstrip() + "\n", SIDE_FILE: versioned({"criteria": tables})}


def _parsed(text: str) -> dict[str, Any] | None:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return None
