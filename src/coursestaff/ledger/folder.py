"""A folder that `course grade` wrote, read back for the commands that follow it."""

from dataclasses import dataclass
from pathlib import Path

from coursekit.model.course import Course, Stage
from coursekit.model.errors import CourseError
from coursekit.model.files import decode, walk
from coursestaff.ledger.grades import Grade
from coursestaff.ledger.stored import read_results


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

    def attempt_code(self, content: str) -> dict[str, str]:
        """Return the Python files of one of `Grade.attempts`, by the same paths."""
        folder = self.folder / "attempts" / content
        paths = (path for path in walk(folder) if path.suffix == ".py")
        return {path.relative_to(folder).as_posix(): decode(path.read_bytes()) for path in paths}


def read_graded(course: Course, folder: Path) -> Graded:
    """Read the results in a folder, as any release wrote them."""
    results = read_results(folder / "results.json")
    if results is None:
        raise CourseError(f"{folder} has no results.json. Name the --out folder of `course grade`.")
    stages = tuple(course.stage(each.stage) for each in results.stages)
    return Graded(folder, stages, results.students)
