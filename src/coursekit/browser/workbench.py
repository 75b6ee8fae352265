"""What the workbench asks of Python. Arguments and results are JSON."""

import base64
import re
from collections.abc import Mapping, Sequence
from importlib import import_module

from coursekit import workspace
from coursekit.browser.runner import run_job
from coursekit.browser.worker import Json, site_course
from coursekit.errors import CourseError
from coursekit.feedback.report import Line, report
from coursekit.files import write
from coursekit.running import events
from coursekit.running.job import Run
from coursekit.scoring import CaseResult, score_stage
from coursekit.student import checking
from coursekit.submission_zip import pack

_MODULE = re.compile(r"stages/(\w+)/(\w+/)*[\w -]+\.py")
_placed: set[str] = set()


def place(files: Mapping[str, str]) -> None:
    """Make the course hold this work and no other. Work on an unreleased stage is left out."""
    course = site_course()
    stubs = workspace.stubs(course.root)
    given = workspace.given(course.root)
    names = {stage.name for stage in course.graded}

    def belongs(path: str) -> bool:
        module = _MODULE.fullmatch(path)
        is_work = module is not None and module[1] in names and path not in given
        return is_work or path == workspace.BORROWED.as_posix()

    work = {path: text for path, text in files.items() if belongs(path)}
    for path in _placed - work.keys():
        if path in stubs:
            write(course.root / path, stubs[path])
        else:
            (course.root / path).unlink(missing_ok=True)
    _placed.clear()
    _placed.update(work)
    for path, text in work.items():
        write(course.root / path, text.encode("utf-8", "replace"))


def warm_up() -> None:
    """Import pytest while the student is still reading."""
    import_module("coursekit.running.in_process")


def check(stage: str, files: Mapping[str, str]) -> Json:
    """Do `course check STAGE` on this work."""
    place(files)
    course = site_course()
    score = checking.check(course, course.stage(stage), runner=run_job)
    earlier = checking.earlier_failure(course, [score], runner=run_job)
    return {"lines": report([score], workspace.notices(course), earlier), "score": score.to_json()}


def stopped(stage: str, files: Mapping[str, str], sent: Sequence[Json], reason: str) -> Json:
    """Report on a check that the page had to stop, from the events that it had sent by then."""
    place(files)
    course = site_course()
    run = Run()
    for event in sent:
        if event["stage"] == stage and "event" in event:
            run.record(events.decode(event))
    run.stop(reason)
    results = [run.results.get(case, CaseResult(case, "not run")) for case in run.cases]
    lent = stage in workspace.borrowed(course)
    score = score_stage(course.stage(stage), results, borrowed=lent, missing=run.missing)
    running = course.stage(sent[-1]["stage"] if sent else stage)
    notice = f"{reason} The tests of stage {running.number} after that point did not run."
    return {"lines": report([score], [notice]), "score": score.to_json()}


def hint(stage: str, task: int) -> list[Line]:
    """Give the next hint for a task, as `course hint` does."""
    from coursekit.student.hints import next_hint

    found = site_course().stage(stage)
    return next_hint(site_course(), found, found.tasks[task - 1])


def submission(files: Mapping[str, str]) -> str:
    """Return the zip that `course submit` would write for this work, in base 64."""
    from coursekit.student.packing import gather

    place(files)
    return base64.b64encode(pack(gather(site_course()).files)).decode("ascii")


def backup(files: Mapping[str, str]) -> str:
    """Return a zip of exactly these files, in base 64."""
    encoded = {path: text.encode("utf-8", "replace") for path, text in files.items()}
    return base64.b64encode(pack(encoded)).decode("ascii")


def unpack(name: str, content: str) -> Json:
    """Find the work in an uploaded zip or Python file (in base 64), as the grader would."""
    from coursekit.grading.intake.answers import Intake
    from coursekit.grading.intake.submissions import upload

    work = Intake(site_course()).take(upload(name, base64.b64decode(content)))
    if not work.files:
        raise CourseError(" ".join(work.notes).replace("Not graded.", "Nothing was taken."))
    files = {f"stages/{path}": text for path, text in work.files.items()}
    left = ["The workbench holds only Python files, so it left out the data."] * bool(work.data)
    return {"files": files, "notes": work.notes + work.flags + left}
