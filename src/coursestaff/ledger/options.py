"""What the staff have decided about an assignment. A folder remembers it, or term.toml has it."""

from dataclasses import dataclass, fields
from typing import Annotated, Literal, Self

from coursekit.model.records import Must

Percent = Annotated[float, Must("a number from 0 to 100", lambda number: 0 <= number <= 100)]
Counts = Literal["latest", "best"]
PenaltyBy = Literal["course", "lms"]


@dataclass(frozen=True)
class Options:
    """Each is named like its flag, and is None if it was never given.

    Attributes:
        design: Design's share of each stage that has criteria.
        counts: Which of a student's attempts gives the grade.
        penalty_by: Who takes off the late penalty, where the LMS may have one of its own.
    """

    stages: str | None = None
    tasks: str | None = None
    column: str | None = None
    due: str | None = None
    late_penalty: Percent | None = None
    time_zone: str | None = None
    design: Percent | None = None
    counts: Counts | None = None
    penalty_by: PenaltyBy | None = None

    @property
    def given(self) -> dict[str, object]:
        values = {field.name: getattr(self, field.name) for field in fields(Options)}
        return {name: value for name, value in values.items() if value is not None}

    @classmethod
    def combined(cls, *layers: "Options") -> Self:
        """Return all that these give. A later one overrules an earlier one."""
        return cls(**{key: value for each in layers for key, value in each.given.items()})  # type: ignore[arg-type]


def flag(option: str) -> str:
    """Spell an option as the command line does."""
    return f"--{option.replace('_', '-')}"
