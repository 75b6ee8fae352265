"""An autograder zip for Gradescope, and the program that runs inside it."""

import json
import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from string import Template
from typing import Any

from coursekit.handin.answers import AnswerFinder
from coursekit.model.course import Course, Stage, Task, load_course
from coursekit.model.files import printable, read_text, write
from coursekit.model.outline import Rule, rules
from coursekit.model.scoring import CaseResult, score_stage, tidy
from coursekit.model.zips import zipped
from coursekit.site.tools import package_sources, tool_sources
from coursestaff.autograde.autograder import Autograder, Counted, Machine
from coursestaff.intake.receiving import receive
from coursestaff.intake.submissions import one_submission
from coursestaff.ledger.grades import Grade, StageGrade
from coursestaff.release.contents import Scope, contents
from coursestaff.sandbox import isolation

_SCRIPTS = ("setup.sh", "run_autograder")
_NOBODY = 65534
_SHOW_HIDDEN = "--show-hidden"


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
    return zipped(sorted(files.items()), programs=_SCRIPTS)


def run(root: Path, stage_name: str, show_hidden: bool = False) -> None:
    """Grade `root`/submission, and write Gradescope's results file."""
    course = load_course(root / "source" / "course")
    stage = course.stage(stage_name)
    why_not = isolation.why_not()
    # Without Landlock, the container and a user who can read none of this are what is left.
    user = _NOBODY if why_not and os.geteuid() == 0 else None
    (root / "results").mkdir(exist_ok=True)
    # The metadata repeats earlier results, those of hidden tests too.
    for private in (root / "source", root / "results", *root.glob("submission_metadata.json")):
        private.chmod(0o700)
    with tempfile.TemporaryDirectory(prefix="course-") as folder:
        work, out = root / "submission", Path(folder, "out")
        deliveries = receive(one_submission(work), AnswerFinder(course), work, out)
        machine = Machine(jobs=1, sandbox="none" if why_not else "auto", user=user)
        [grade] = Autograder(course, machine).grades(out, Counted((stage,)), deliveries)
    for line in (*_for_staff(grade), *([f"Not isolated: {why_not}."] if why_not else [])):
        print(printable(line))
    text = json.dumps(results(stage, grade, show_hidden), indent=1)
    write(root / "results" / "results.json", text)


def _for_staff(grade: Grade) -> Iterator[str]:
    yield from map(str, grade.flags)
    for failure in (each for result in grade.stages for each in result.failures if each.hidden):
        yield f"Failed, hidden: {failure.staff_case or failure.id}"
        yield from _indented(f"{failure.staff_message}\n{failure.staff_frames}")


def results(stage: Stage, grade: Grade, show_hidden: bool = False) -> dict[str, Any]:
    """Put a grade in Gradescope's terms, all as plain text."""
    grade = grade.for_student()
    [result], notes, listed = grade.stages, list(grade.notes), rules(stage)
    scores = result.tasks or (0,) * len(stage.tasks)
    if show_hidden or not any(rule.hidden for rule in listed):
        pairs = zip(stage.tasks, scores, strict=True)
        tests = [_entry(task, listed, result, score, task.points) for task, score in pairs]
    else:
        tests = list(_hidden_apart(stage, listed, result, scores))
        # What is said of the stage as a whole, such as that it scored 0, covers hidden tests too.
        held = [note for note in notes if note.stage]
        notes = [note for note in notes if note not in held]
        first = next(test for test in tests if "visibility" in test)
        first["output"] = "\n".join([*map(str, held), first["output"]])
    formats = dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text")
    top = {
        "score": result.score,
        "output": "\n".join(map(str, notes)),
        "stdout_visibility": "hidden",
    }
    return {**top, **formats, "tests": tests}


def _hidden_apart(
    stage: Stage, listed: Sequence[Rule], result: StageGrade, scores: Sequence[float]
) -> Iterator[dict[str, Any]]:
    """Give a task's hidden tests their own entry. While one is hidden, so is the total."""
    visible = [rule for rule in listed if not rule.hidden]
    failed = {failure.id for failure in result.failures}
    passed = (
        CaseResult(r.id, "passed") for r in visible if result.handed_in and r.id not in failed
    )
    for shown, score in zip(score_stage(stage, passed, listed=visible).tasks, scores, strict=True):
        task = shown.task
        yield _entry(task, visible, result, shown.score, task.points - task.hidden_points)
        if hidden := [rule for rule in listed if rule.hidden and rule.task == task.number]:
            entry = _entry(task, hidden, result, tidy(score - shown.score), task.hidden_points)
            about = {"number": f"{task.number}.1", "name": f"{task.title} (hidden tests)"}
            yield {**entry, **about, "visibility": "after_published"}


def _entry(
    task: Task, listed: Sequence[Rule], result: StageGrade, score: float, maximum: int
) -> dict[str, Any]:
    failed = {failure.id: failure for failure in result.failures}
    lines = []
    for rule in listed if result.handed_in else ():
        if rule.task == task.number:
            failure = failed.get(rule.id)
            name = CaseResult(rule.id, "passed").sentence
            if rule.hidden:
                name += " (hidden)"
            lines.append(f"{'FAILED' if failure else 'passed'}  {name}")
            lines += _indented(f"{failure.message}\n{failure.frames}" if failure else "")
    entry = {"number": str(task.number), "name": task.title, "output": "\n".join(lines)}
    return {**entry, "score": score, "max_score": maximum}


def _indented(text: str) -> list[str]:
    return [f"        {line}" for line in text.strip().splitlines()]


if __name__ == "__main__":
    run(Path(sys.argv[1]).resolve(), sys.argv[2], _SHOW_HIDDEN in sys.argv[3:])
