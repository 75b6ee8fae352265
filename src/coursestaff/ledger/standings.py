"""standings.json: an assignment's grades in brief, and a digest of all that they came from."""

from dataclasses import dataclass
from pathlib import Path

from coursekit.model.errors import CourseError
from coursekit.model.files import write
from coursekit.model.records import read_record, versioned
from coursestaff.ledger.grades import Grade

STANDINGS = "standings.json"


@dataclass(frozen=True)
class Standing:
    """One student's grade for one assignment. The fields are as in `Grade`."""

    total: float
    maximum: float
    absent: bool = False
    excused: bool = False
    pending: bool = False
    late: bool = False
    slip_days: int = 0

    @classmethod
    def of(cls, grade: Grade) -> "Standing":
        return cls(
            grade.total,
            grade.maximum,
            absent=grade.absent,
            excused=grade.excused,
            pending=bool(grade.pending),
            late=grade.student.late,
            slip_days=grade.slip_days,
        )

    @property
    def percent(self) -> float:
        return 100 * self.total / self.maximum if self.maximum else 0


@dataclass(frozen=True)
class Standings:
    """The standings by `student` key. They are current while their `inputs` have this digest."""

    students: dict[str, Standing]
    inputs: str = ""
    remarks: tuple[str, ...] = ()

    def save(self, out: Path) -> None:
        write(out / STANDINGS, versioned(self))


def read_standings(out: Path) -> Standings:
    """Return the last standings. Damaged ones are simply worked out again."""
    try:
        return read_record(out / STANDINGS, Standings, "") or Standings({})
    except CourseError:
        return Standings({})
