"""An autograder zip for Gradescope, and the program that runs inside it."""

import json
import os
import sys
import traceback
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from string import Template

from coursekit.handin.answers import AnswerFinder
from coursekit.model.course import Course, Stage, load_course
from coursekit.model.files import printable, read_text, write
from coursekit.model.zips import zipped
from coursekit.site.tools import package_sources, tool_sources
from coursestaff.autograde.autograder import Autograder, Counted, Machine
from coursestaff.gradescope.results import indented, not_graded, results
from coursestaff.intake.receiving import receive
from coursestaff.intake.submissions import one_submission
from coursestaff.ledger.grades import Grade
from coursestaff.release.contents import Scope, contents
from coursestaff.sandbox.interface import Wanted
from coursestaff.sandbox.temporary import private_folder

_SCRIPTS = ("setup.sh", "run_autograder")
_SHOW_HIDDEN, _PREPARE = "--show-hidden", "--prepare"
_OWN_MB = 384  # For the grader and Deno, which were measured at 270.


def autograder(course: Course, stage: Stage, show_hidden: bool = False) -> bytes:
    """Return the zip: the two scripts, the grader, and the course as far as this stage."""
    files = contents(course, Scope(max(stage.number, 1), stage.position, hidden_tests=True))
    files["pyproject.toml"] = (course.root / "pyproject.toml").read_bytes()
    if course.packages:
        files.update([*tool_sources(course), *package_sources(course, "coursestaff")])
    files = {f"course/{p}": content for p, content in files.items() if not p.startswith("docs/")}
    arguments = f"{stage.name} {_SHOW_HIDDEN}" if show_hidden else stage.name
    for script in _SCRIPTS:
        template = Template(read_text(Path(__file__).parent / "scripts" / script))
        files[script] = template.safe_substitute(arguments=arguments).encode("utf-8")
    files["not_graded.json"] = json.dumps(not_graded("The grader was stopped.")).encode("utf-8")
    return zipped(sorted(files.items()), programs=_SCRIPTS)


def prepare(root: Path, stage_name: str) -> None:
    """Fetch what WebAssembly needs, and prove it by grading the reference there."""
    course = load_course(root / "source" / "course")
    stage = course.stage(stage_name)
    with private_folder() as folder:
        for name in stage.exercises:
            write(folder / "work" / stage.name / name, read_text(stage.reference / name))
        [result] = _grade(course, stage, folder / "work", "wasm").stages
    print(f"In WebAssembly, the reference scores {result.score:g} / {result.max_score}.")


def run(root: Path, stage_name: str, show_hidden: bool = False) -> None:
    """Grade `root`/submission, and write Gradescope's results file, whatever goes wrong."""
    try:
        # The metadata repeats earlier results, those of hidden tests too.
        for private in (root / "source", root / "results", *root.glob("submission_metadata.json")):
            private.chmod(0o700)
        course = load_course(root / "source" / "course")
        # Runaway memory must meet our limit, which costs one test, before it meets Gradescope's.
        room = int(os.environ["AUTOGRADER_MB"]) - _OWN_MB
        course = replace(course, memory_mb=min(course.memory_mb, room))
        stage = course.stage(stage_name)
        grade = _grade(course, stage, root / "submission", "auto")
        for line in _for_staff(grade):
            print(printable(line))
        outcome = results(stage, grade, show_hidden)
    except Exception as error:
        traceback.print_exc()
        outcome = not_graded(f"{type(error).__name__}: {error}")
    write(root / "results" / "results.json", json.dumps(outcome, indent=1))


def _grade(course: Course, stage: Stage, work: Path, sandbox: Wanted) -> Grade:
    with private_folder() as folder:
        out = folder / "out"
        deliveries = receive(one_submission(work), AnswerFinder(course), work, out)
        grader = Autograder(course, Machine(jobs=1, sandbox=sandbox))
        [grade] = grader.grades(out, Counted((stage,)), deliveries)
    return grade


def _for_staff(grade: Grade) -> Iterator[str]:
    yield from map(str, grade.flags)
    for failure in (each for result in grade.stages for each in result.failures if each.hidden):
        yield f"Failed, hidden: {failure.staff_case or failure.id}"
        yield from indented(f"{failure.staff_message}\n{failure.staff_frames}")


if __name__ == "__main__":
    if _PREPARE in sys.argv[3:]:
        prepare(Path(sys.argv[1]).resolve(), sys.argv[2])
    else:
        run(Path(sys.argv[1]).resolve(), sys.argv[2], _SHOW_HIDDEN in sys.argv[3:])
