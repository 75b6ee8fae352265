"""Finished results, each kept under a digest of everything that could change it."""

import hashlib
import json
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

import coursekit
import coursestaff
from coursekit.handin.modules import imported
from coursekit.model import workspace
from coursekit.model.course import Course, Stage
from coursekit.model.criteria import Criterion, weightiest_first
from coursekit.model.errors import CourseError
from coursekit.model.files import walk, write
from coursekit.model.outline import earlier_tests, public_files
from coursekit.model.records import read_record, read_toml, versioned
from coursestaff.ledger.grades import RESULTS_VERSION, StageGrade
from coursestaff.ledger.stored import CachedResult


class Cache:
    """Names the file in cache/ that holds each result."""

    def __init__(self, course: Course) -> None:
        shared = hashlib.sha256(repr((sys.version, version("pytest"))).encode())
        for path in (course.root / "pyproject.toml", *_tools()):
            shared.update(path.read_bytes())
        self._digests = {}
        self._course, self._installed = course, _installed()
        stubs = workspace.stubs(course.root)
        for stage in course.assignments:
            own = shared.copy()
            own.update(b"\0".join(path.read_bytes() for path in walk(stage.reference)))
            own.update(
                repr([stubs.get(f"stages/{stage.name}/{n}") for n in stage.exercises]).encode()
            )
            shared = shared if stage.is_lab else own.copy()
            hidden = [*sorted(stage.instructor.glob("*.py")), stage.twins]
            shown = [*public_files(stage), *earlier_tests(course, stage)]
            for path in filter(Path.is_file, (*shown, *hidden)):
                own.update(course.show_path(path).encode() + _what_counts(stage, path))
            self._digests[stage.name] = own.digest()

    def state(self, stage: Stage) -> object:
        """Return what is the same for as long as no result for this stage goes stale."""
        return self._digests[stage.name], self._installed

    def name(self, stage: Stage, files: Mapping[str, str], *, isolated: bool) -> str:
        """Return the file for this stage of a submission with these files."""
        names = {each.name for each in (*self._course.before(stage), stage)}
        used = sorted(item for item in files.items() if item[0].partition("/")[0] in names)
        words = {word.lower() for word in imported((text for _, text in used), ())}
        packages = [name for name in self._installed if re.split("[-.]", name)[0].lower() in words]
        facts = json.dumps([used, packages, isolated]).encode()
        return f"{hashlib.sha256(self._digests[stage.name] + facts).hexdigest()[:32]}.json"


def _what_counts(stage: Stage, path: Path) -> bytes:
    """Return a file of a suite, less what only people read or weigh of its criteria."""
    if path != stage.suite / "stage.toml":
        return path.read_bytes()
    checks = [(c.name, c.section, c.check, c.settings, c.also) for c in stage.criteria if c.check]
    return repr(read_toml(path) | {"criterion": checks}).encode()


def reweighed(grade: StageGrade, criteria: Sequence[Criterion]) -> StageGrade:
    """Order a stored review as a new one would be, since a criterion's worth may have changed."""
    if not grade.review:
        return grade
    rules = [each.name for each in weightiest_first(criteria)]
    findings = sorted(grade.review.findings, key=lambda each: _place(each.rule, rules))
    return replace(grade, review=replace(grade.review, findings=(*findings,)))


def _place(item: str, order: list[str]) -> int:
    return order.index(item) if item in order else len(order)


def _tools() -> list[Path]:
    """Return all of the tools' code, so that none that decides a result can be overlooked."""
    packages = (Path(package.__path__[0]) for package in (coursekit, coursestaff))
    return [path for folder in packages for path in walk(folder) if path.suffix in (".py", ".toml")]


def _installed() -> list[str]:
    """Name what student code could import. A package's `.dist-info` folder names its version."""
    folders = (Path(entry) for entry in sys.path if entry.endswith("-packages"))
    names = (path.name for folder in folders if folder.is_dir() for path in folder.iterdir())
    return sorted(set(names) - {"__pycache__"})


def load(path: Path) -> CachedResult | None:
    """Return a stored result. What cannot be read is simply tested again."""
    try:
        return read_record(path, CachedResult, "", RESULTS_VERSION)
    except (OSError, CourseError):
        return None


def store(path: Path, result: CachedResult) -> None:
    """Keep one result for this run and later ones."""
    write(path, versioned(result, RESULTS_VERSION))
