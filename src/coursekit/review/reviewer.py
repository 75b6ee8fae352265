"""Reviews the stage that `stages` serves in this process. It imports the student's code."""

import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from coursekit.model.course import Stage
from coursekit.model.criteria import Criterion, Finding, Review, weightiest_first
from coursekit.model.errors import CourseError
from coursekit.model.files import read_text, shorten
from coursekit.model.handouts import STUBS, Handouts, parse_handouts, read_handouts
from coursekit.model.outline import required
from coursekit.model.records import TYPED
from coursekit.review.catalogue import CHECKS, prepare
from coursekit.review.code import Code
from coursekit.syntax.index import Module
from coursekit.syntax.nodes import parse

MAX_LINES = 5_000
_MOST_FOR_A_CHECK = 5
_LONGEST_MESSAGE = 600


def get_ready() -> None:
    """Have cattrs write its readers ahead, as that takes longer than the rest of a review."""
    for check in CHECKS.values():
        TYPED.get_structure_hook(check.settings_record)
    parse_handouts({STUBS: Handouts().record().encode()}.get, Path(), "")


def import_exercises(stage: Stage) -> None:
    """Import a stage's exercise files, which import the student's helpers."""
    for name in (each for each in stage.exercises if each.endswith(".py")):
        module = f"stages.{stage.name}.{name[:-3].replace('/', '.')}"
        import_module(module.removesuffix(".__init__"))


def review(stage: Stage, criteria: Sequence[Criterion]) -> Review:
    """Run the checks of these criteria on the student's modules that have been imported."""
    checks = [(c, *each) for c in weightiest_first(criteria) for each in prepare(c).items()]
    asked = {name for task in stage.tasks for name in (*task.designs, *task.writes)}
    code = Code(_own_files(stage), asked)
    code.unwritten &= {name for task in stage.tasks for name in required(task)}
    findings: list[Finding] = []
    for criterion, name, check in checks:
        lesson = f"docs/stages/{stage.page_with(criterion.section).name}#{criterion.section}"
        found: dict[object, Finding] = {}
        for unit, node, seen, cost in check(code):
            message = shorten(f"{seen} {cost}", _LONGEST_MESSAGE)
            place = unit.file, getattr(node, "lineno", 1)
            found.setdefault(unit, Finding(criterion.name, *place, message, lesson, name))
        findings += list(found.values())[:_MOST_FOR_A_CHECK]
    return Review(tuple(findings))


def _own_files(stage: Stage) -> list[Module]:
    package = f"stages.{stage.name}"
    given = read_handouts(stage.root, required=False).given
    folder = Path(next(iter(import_module(package).__path__)))
    files: dict[str, Module] = {}
    lines = 0
    for name, module in sorted(sys.modules.items()):
        if not f"{name}.".startswith(f"{package}.") or not vars(module).get("__file__"):
            continue
        path = Path(str(module.__file__))
        inside = path.relative_to(folder).as_posix() if path.is_relative_to(folder) else ""
        shown = f"stages/{stage.name}/{inside}" if inside else path.name
        if shown not in files and (inside in stage.exercises or shown not in given):
            text = read_text(path)
            if (lines := lines + text.count("\n")) > MAX_LINES:
                raise CourseError(f"The review reads at most {MAX_LINES:,} lines of a stage.")
            files[shown] = Module(shown, parse(text), vars(module))
    return list(files.values())
