"""An instructor's copy of a course, with ways to hand in work and to grade it."""

import csv

import pytest

from coursekit.model.files import write
from coursestaff.autograde.batch import Batch
from coursestaff.grading import Grading, Options
from coursestaff.ledger.submissions import SubmissionStore
from coursestaff.sandbox import isolation

from .harness import Workspace

WHY_NOT = isolation.why_not()
FLAGS = ["--no-isolation"] if WHY_NOT else []
isolated = pytest.mark.skipif(bool(WHY_NOT), reason=f"no isolation: {WHY_NOT}")


def grading(course, out, stages=None, tasks=(), **options):
    """`grading(...).finish(grades)` does all that follows the tests. By default, for stage 1."""
    batch = Batch(course, stages or course.stages[:1], out.with_name("in"), out, 1, tasks=tasks)
    store = SubmissionStore(course, out, add=options.get("add", False))
    return Grading(batch, Options(**options), store)


class Classroom(Workspace):
    """Work goes into `inbox` and results into `out`. `said` is what the last grading printed."""

    def __init__(self, root, source):
        super().__init__(root, source)
        self.inbox, self.out, self.said = root.with_name("in"), root.with_name("out"), ""

    def hand_in(self, student, **files):
        """Hand in `book="..."` as book.py."""
        (self.inbox / student).mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            write(self.inbox / student / f"{name}.py", text)

    def grade(self, *options, jobs=1, env=None):
        """Return the rows of grades.csv, by student."""
        command = ("grade", self.inbox, "--out", self.out, "--jobs", jobs, *FLAGS, *options)
        done = self.course(*command, env=env)
        assert done.returncode == 0, done.said
        self.said = done.said
        with (self.out / "grades.csv").open(encoding="utf-8", newline="") as file:
            return {row["student"]: row for row in csv.DictReader(file)}
