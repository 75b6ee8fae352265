"""A folder that `course grade` wrote, read back for the commands that follow it."""

from dataclasses import dataclass
from pathlib import Path

from coursekit.model.course import Course, Stage
from coursekit.model.errors import CourseError
from coursekit.model.files import decode, read_versioned
from coursestaff.ledger.grades import RESULTS_VERSION, Grade


@dataclass(frozen=True)
class Graded:
    """A class's results. `grades` has everyone, with or without a submission of their own."""

    folder: Path
    stages: tuple[Stage, ...]
    grades: tuple[Grade, ...]

    def code(self, grade: Grade) -> dict[str, str]:
        """Return a submission's Python files, by paths such as `s03_hand/hand.py`."""
        sources = self.folder / "sources" / grade.student.slug
        paths = [path for path in grade.files if path.endswith(".py")]
        try:
            return {path: decode((sources / path).read_bytes()) for path in paths}
        except FileNotFoundError as error:
            raise CourseError(f"{error.filename} is missing. Run `course grade` again.") from error


def read_graded(course: Course, folder: Path) -> Graded:
    """Read the results in a folder, as any release wrote them."""
    path = folder / "results.json"
    if not path.is_file():
        raise CourseError(f"{folder} has no results.json. Name the --out folder of `course grade`.")
    stored = read_versioned(path, RESULTS_VERSION)
    try:
        stages = tuple(course.stage(each["stage"]) for each in stored["stages"])
        grades = tuple(map(Grade.from_json, stored["students"]))
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise CourseError(f"{path} is damaged. Run `course grade` again.") from error
    return Graded(folder, stages, grades)
