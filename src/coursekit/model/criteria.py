"""What a stage asks of a design, and what a review says about one."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from coursekit.model.records import Invalid, Must, Words

_NAME = Must('small letters, such as "private-state"', re.compile(r"[a-z][a-z0-9_-]*").fullmatch)


@dataclass(frozen=True)
class Criterion:
    """One thing to look for in a design. With no `check`, a person judges it.

    Attributes:
        poor: What needs a comment.
        worth: Its weight among the stage's criteria.
        section: The anchor of the heading, in the stage's page, that teaches it.
        also: Further checks, by name, with their settings. They comment, and fail no test.
    """

    name: Annotated[str, _NAME]
    good: Words
    poor: Words
    section: Words
    worth: Annotated[int, Must("a whole number, 1 or more", lambda worth: worth >= 1)] = 1
    check: str = ""
    settings: Mapping[str, Any] = field(default_factory=dict)
    also: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.settings and not self.check:
            raise Invalid("`settings` needs a `check`.")
        if self.also and (not self.check or self.check in self.also):
            raise Invalid("`also` needs a `check`, and cannot name the same one.")


@dataclass(frozen=True)
class Finding:
    """One comment. `rule` names its criterion, and `lesson` is a page with an anchor."""

    rule: str
    file: str
    line: int
    message: str
    lesson: str
    check: str = ""


@dataclass(frozen=True)
class Review:
    """The comments on one stage, the weightiest first.

    Attributes:
        praise: Only in stored reviews, and never shown: to find no fault is no evidence of merit.
        problem: Why the code could not be reviewed, if it could not.
    """

    findings: tuple[Finding, ...] = ()
    praise: tuple[str, ...] = ()
    problem: str = ""

    @property
    def shown(self) -> list[Finding]:
        """What a student reads: three comments at most, each of a different kind."""
        return self.one_of_each_kind[:3]

    @property
    def one_of_each_kind(self) -> list[Finding]:
        first: dict[tuple[str, str], Finding] = {}
        for finding in self.findings:
            first.setdefault((finding.rule, finding.check), finding)
        return list(first.values())


def weightiest_first(criteria: Iterable[Criterion]) -> list[Criterion]:
    """Return those that have a check, in the order of a review."""
    return sorted((each for each in criteria if each.check), key=lambda each: -each.worth)
