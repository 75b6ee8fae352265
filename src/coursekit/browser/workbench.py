"""What the workbench asks of Python. Arguments and results are JSON."""

import base64
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module

from coursekit.browser.buttons import for_page, lines_for_page
from coursekit.browser.runner import run_job
from coursekit.browser.worker import Json, site_course
from coursekit.feedback.commands import Prose
from coursekit.feedback.report import Line, report
from coursekit.model import first_part, workspace
from coursekit.model.files import read_text, write
from coursekit.model.scoring import CaseResult, StageScore, score_stage
from coursekit.run import events
from coursekit.run.job import Run
from coursekit.student import checking

_MODULE = re.compile(r"stages/(\w+)/(\w+/)*[\w -]+\.py")
_placed: set[str] = set()
_checked: dict[str, StageScore] = {}  # The page checks a stage just before it asks for a hint.


def place(files: Mapping[str, str]) -> None:
    """Make the course hold this work and no other. Work on an unreleased stage is left out."""
    course = site_course()
    stubs = workspace.stubs(course.root)
    given = workspace.given(course.root)
    names = {stage.name for stage in course.written}

    copies = {course.show_path(first_part.path(s)) for s in course.written if s.second_part}

    def belongs(path: str) -> bool:
        module = _MODULE.fullmatch(path)
        is_work = module is not None and module[1] in names and path not in given
        return is_work or path in copies or path == workspace.BORROWED.as_posix()

    work = {path: text for path, text in files.items() if belongs(path)}
    for path in (_placed | copies) - work.keys():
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
    import_module("coursekit.run.in_process")


def check(stage: str, files: Mapping[str, str], test_seconds: float | None = None) -> Json:
    """Do `course check STAGE` on this work."""
    place(files)
    course, runner = site_course(), partial(run_job, test_seconds=test_seconds)
    score = checking.check(course, course.stage(stage), runner=runner, review=True)
    _checked[score.stage.name] = score
    earlier = checking.earlier_failure(course, [score], runner=runner)
    return _checked_json(score, report([score], workspace.notices(course), earlier))


def _checked_json(score: StageScore, lines: Sequence[Line]) -> Json:
    """`kept` is the copy of the first part, which the page stores with the work."""
    copy = first_part.path(score.stage)
    return {
        "lines": lines_for_page(lines, score.stage.key),
        "score": score.to_json(),
        "kept": read_text(copy) if copy.exists() else None,
    }


def explain(stage: str, files: Mapping[str, str], test_seconds: float | None = None) -> Json:
    """Do `course explain STAGE` on this work. `html` is the stepper, if there are any steps."""
    from coursekit.student import explain as explaining

    place(files)
    course, runner = site_course(), partial(run_job, test_seconds=test_seconds)
    told = explaining.explain(course, course.stage(stage), runner=runner)
    told = replace(told, worded=partial(for_page, stage=told.stage.key), unfolding="The stepper")
    html = told.html() if told.recording.steps else None
    return {"lines": lines_for_page(told.lines), "html": html}


def review(stage: str, files: Mapping[str, str], test_seconds: float | None = None) -> Json:
    """Do `course review STAGE` on this work."""
    from coursekit.student import review as reviewing

    place(files)
    course = site_course()
    chosen, runner = course.stage(stage), partial(run_job, test_seconds=test_seconds)
    found = reviewing.review(course, chosen, runner=runner)
    lines = reviewing.review_lines(chosen, found)
    lines += reviewing.change_lines(chosen, reviewing.change(course, chosen, runner=runner))
    return {"lines": lines_for_page(lines, chosen.key), "review": reviewing.to_json(chosen, found)}


def diagram(stage: str, files: Mapping[str, str]) -> Json:
    """Do `course diagram STAGE --out` on this work. The page names any file that is left out."""
    from coursekit.diagram.model import read_diagram
    from coursekit.diagram.page import page
    from coursekit.diagram.text import diagram_lines
    from coursekit.student.review import edits_so_far

    place(files)
    course = site_course()
    chosen = course.stage(stage)
    drawn = read_diagram(course, chosen, edits_so_far(course, chosen))
    if drawn.boxes:
        return {"lines": [], "html": page(drawn)}
    return {"lines": lines_for_page(diagram_lines(drawn)), "html": None}


def stopped(stage: str, files: Mapping[str, str], sent: Sequence[Json], reason: str) -> Json:
    """Report on a check that the page had to stop, from the events that it had sent by then."""
    place(files)
    course = site_course()
    run = Run()
    for news in sent:
        if news["stage"] == stage and "event" in news:
            run.record(events.decode({key: news[key] for key in news if key != "stage"}))
    run.stop(reason)
    results = [run.results.get(case, CaseResult(case, "not run")) for case in run.cases]
    lent = stage in workspace.borrowed(course)
    chosen = course.stage(stage)
    locked = not lent and first_part.is_locked(course, chosen)
    score = score_stage(chosen, results, borrowed=lent, missing=run.missing, locked=locked)
    if locked and score.first_part_passed:  # It was the second part that had to be stopped.
        first_part.keep(course, chosen)
    running = course.stage(sent[-1]["stage"] if sent else stage)
    notice = f"{reason} The tests of {running.noun} after that point did not run."
    return _checked_json(score, report([score], [notice]))


def hint(stage: str, task: int, seen: Mapping[str, int]) -> Json:
    """Give the next hint for a task. The page keeps `seen`, as these files end with Python."""
    from coursekit.student.hints import next_hint

    course = site_course()
    found = course.stage(stage)
    workspace.remember(course, "hints", dict(seen))
    score = _checked.get(found.name)
    failure = score.tasks[task - 1].first_problem if score else None
    lines = lines_for_page(next_hint(course, found, found.tasks[task - 1], failure), found.key)
    return {"lines": lines, "seen": workspace.recall(course, "hints")}


def unpack(name: str, content: str) -> Json:
    """Find the work in an uploaded zip or Python file, which is in base 64."""
    from coursekit.browser.uploads import take

    files, notes = take(site_course(), name, base64.b64decode(content))
    return {"files": files, "notes": [for_page(Prose(note)) for note in notes]}
