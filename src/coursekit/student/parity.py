"""Warns of what would go differently at grading, on the evidence of a run."""

import ast
import re
import tempfile
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from coursekit.model import workspace
from coursekit.model.course import Course
from coursekit.model.handouts import STUBS
from coursekit.model.outline import read_module
from coursekit.model.records import read_toml
from coursekit.model.restrictions import Restriction
from coursekit.run.job import Job, Run
from coursekit.run.witness import Sighting, Witness, sightings
from coursekit.student.checking import Runner
from coursekit.syntax.nodes import find


class Watched:
    """A runner that also collects what the student's code was seen to do."""

    def __init__(self, course: Course, runner: Runner) -> None:
        self._course, self._runner = course, runner
        self._seen: dict[Sighting, None] = {}

    def __call__(self, job: Job) -> Run:
        with tempfile.TemporaryDirectory(prefix="course-", ignore_cleanup_errors=True) as folder:
            witness = Witness(Path(folder, "log"), tuple(job.sources.values()), self._course.root)
            run = self._runner(replace(job, prepare=witness))
            for seen in sightings(witness.log):
                is_fine = seen.rule is Restriction.PACKAGE and (
                    _is_optional(seen) or _is_of_the_course(self._course, seen.detail)
                )
                if not is_fine:
                    self._seen[seen] = None
        return run

    def files_used(self) -> set[str]:
        """Return the student's own modules and data files that were used, by path in the course."""
        root = self._course.root
        if not (root / STUBS).is_file():
            return set()  # Nothing says which files are theirs, and a score does not need to.
        paths = (Path(s.detail) for s in self._seen if s.rule is Restriction.NOT_TAKEN)
        kept = (path for path in paths if path.is_relative_to(root) and path.is_file())
        used = {self._course.show_path(path) for path in kept}
        used -= {*workspace.stubs(root), *workspace.given(root)}
        return {path for path in used if not path.startswith("solutions/")}

    def warnings(self, taken: Collection[str]) -> list[str]:
        """Return a line for each rule that was broken. `taken` is what the grader would take."""
        lines = self._broken_rules()
        left_out = sorted(self.files_used().difference(taken))
        return [*lines, *map(Restriction.NOT_TAKEN.left_out, left_out[:5])]

    def _broken_rules(self) -> Iterator[str]:
        said = set()
        for seen in self._seen:
            if seen.rule is Restriction.NOT_TAKEN or (seen.rule, seen.file) in said:
                continue
            said.add((seen.rule, seen.file))
            place = self._course.show_path(Path(seen.file))
            place = re.sub(r"^.*/(?=stages/(s[0-9][0-9]|lab)_)", "", place)  # `submit` runs a copy.
            uses = f" uses {Path(seen.detail).name}" if seen.detail else ""
            yield f"{place}:{seen.line}{uses}: {seen.rule.value}"


def _is_optional(seen: Sighting) -> bool:
    """Whether an import is inside a `try`, so that the code can do without it."""
    tries = find(read_module(Path(seen.file)).tree, ast.Try)
    return any(t.lineno <= seen.line < t.handlers[0].lineno for t in tries if t.handlers)


def _is_of_the_course(course: Course, module: str) -> bool:
    from importlib.metadata import packages_distributions

    def plain(requirement: str) -> str:
        return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement)[0]).lower()

    required = read_toml(course.root / "pyproject.toml").get("project", {}).get("dependencies", [])
    providers = [module, *packages_distributions().get(module, ())]
    return module in course.packages or bool({*map(plain, required)} & {*map(plain, providers)})
