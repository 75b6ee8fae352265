"""What the site's pages call in Pyodide. Arguments and results are JSON; the course is the cwd."""

import base64
import builtins
import io
import json
import os
import random
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any

from coursekit import checking, workspace
from coursekit.course import Course, current_course
from coursekit.errors import CourseError
from coursekit.files import write
from coursekit.report import Line, report
from coursekit.running.supervisor import Job, Run
from coursekit.scoring import Result, score_stage

Json = dict[str, Any]
_MODULE = re.compile(r"stages/(\w+)/(\w+/)*[\w -]+\.py")
# A worker's stack is small. At Python's usual 1,000, a `__str__` that calls itself overflows it
# and crashes the interpreter, where it should raise RecursionError.
_DEEPEST_CALL = 250
_placed: set[str] = set()
_tell: Callable[[str], None] = print  # How progress reaches the page, once `dispatch` has set it.


def dispatch(module: str, function: str, arguments: str, tell: Callable[[str], None]) -> str:
    """Make one call for the worker. An exception comes back as its message."""
    global _tell
    _tell = tell
    try:
        called = getattr(import_module(module), function)
        return json.dumps({"value": called(*json.loads(arguments))})
    except BaseException as error:  # Even SystemExit must leave the interpreter standing.
        ours = type(error).__module__.partition(".")[0] in _course().packages
        return json.dumps({"error": str(error) if ours else f"{type(error).__name__}: {error}"})


def place(files: Mapping[str, str]) -> None:
    """Make the course hold this work and no other. Work on an unreleased stage is left out."""
    course = _course()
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
    import_module("coursekit.running.job")


def check(stage: str, files: Mapping[str, str]) -> Json:
    """Do `course check STAGE` on this work."""
    place(files)
    course = _course()
    score = checking.check(course, course.stage(stage), runner=_run_job)
    earlier = checking.earlier_failure(course, [score], runner=_run_job)
    return {"lines": report([score], workspace.notices(course), earlier), "score": score.to_json()}


def stopped(stage: str, files: Mapping[str, str], events: Sequence[Json], reason: str) -> Json:
    """Report on a check that the page had to stop, from the events that it had sent by then."""
    place(files)
    course = _course()
    runs: dict[str, dict[str, Result]] = {stage: {}}
    for event in events:
        results = runs.setdefault(event["stage"], {})
        match event:
            case {"cases": cases}:
                results.update({case: Result(case, "not run") for case in cases})
            case {"start": case}:
                results[case] = Result(case, "failed", reason)
            case {"result": fields}:
                results[fields["id"]] = Result(**fields)
    missing = Result("", "failed", f"{reason} It happened before any test could start.")
    lent = stage in workspace.borrowed(course)
    score = score_stage(course.stage(stage), runs[stage].values(), borrowed=lent, missing=missing)
    running = course.stage(events[-1]["stage"] if events else stage)
    notice = f"{reason} The tests of stage {running.number} after that point did not run."
    return {"lines": report([score], [notice]), "score": score.to_json()}


def hint(stage: str, task: int) -> list[Line]:
    """Give the next hint for a task, as `course hint` does."""
    from coursekit.student.hints import next_hint

    found = _course().stage(stage)
    return next_hint(_course(), found, found.tasks[task - 1])


def submission(files: Mapping[str, str]) -> str:
    """Return the zip that `course submit` would write for this work, in base 64."""
    from coursekit.student.submit import pack, work_of

    place(files)
    return base64.b64encode(pack(work_of(_course()))).decode("ascii")


def backup(files: Mapping[str, str]) -> str:
    """Return a zip of exactly these files, in base 64."""
    from coursekit.student.submit import pack

    encoded = {path: text.encode("utf-8", "replace") for path, text in files.items()}
    return base64.b64encode(pack(encoded)).decode("ascii")


def unpack(name: str, content: str) -> Json:
    """Find the work in an uploaded zip or Python file (in base 64), as the grader would."""
    from coursekit.grading.archives import Entry
    from coursekit.grading.intake import Intake
    from coursekit.grading.results import Student
    from coursekit.grading.roster import Submission

    data = base64.b64decode(content)
    entry = Entry((name,), len(data), partial(io.BytesIO, data))
    handed_in = Submission(Student(name, name, name), [(lambda _: iter([entry]), ())])
    work = Intake(_course()).take(handed_in)
    if not work.files:
        raise CourseError(" ".join(work.notes).replace("Not graded.", "Nothing was taken."))
    files = {f"stages/{path}": text for path, text in work.files.items()}
    return {"files": files, "notes": work.notes + work.flags}


@cache
def _course() -> Course:
    return current_course()


def _run_job(job: Job) -> Run:
    """Run a job in this interpreter, as a browser has no child processes."""
    from coursekit.running.job import run_here

    run = Run()

    def send(event: Json) -> None:
        if error := event.get("error"):
            run.problem = f"The tests could not be loaded. {error}"
        _tell(json.dumps({"stage": job.stage.name, **event}))

    send({})
    with _as_if_in_a_new_process(job.course):
        results = run_here(job.course, job.stage, job.sources, send)
    run.cases = [result.id for result in results]
    run.results = {result.id: result for result in results if result.status != "not run"}
    return run


@contextmanager
def _as_if_in_a_new_process(course: Course) -> Iterator[None]:
    """Undo what one run leaves behind, so that the next is judged on its own."""
    shared = {module: dict(vars(module)) for module in (builtins, random)}
    path, depth = list(sys.path), sys.getrecursionlimit()
    scratch = course.root.with_name("scratch")
    scratch.mkdir(exist_ok=True)
    os.chdir(scratch)
    sys.setrecursionlimit(_DEEPEST_CALL)
    try:
        yield
    finally:
        for module, names in shared.items():
            vars(module).update(names)
            for added in vars(module).keys() - names.keys():
                delattr(module, added)
        random.seed()
        sys.path[:] = path
        sys.setrecursionlimit(depth)
        os.chdir(course.root)
        # A suite holds on to the classes that it imported, which are the last check's.
        for name in list(_modules_in(course.root / "tests")):
            del sys.modules[name]


def _modules_in(folder: Path) -> Iterable[str]:
    for name, module in sys.modules.items():
        file = getattr(module, "__dict__", {}).get("__file__") or ""
        if name.partition(".")[0] == folder.name or file.startswith(f"{folder}{os.sep}"):
            yield name
