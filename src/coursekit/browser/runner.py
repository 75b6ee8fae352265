"""Runs a suite in this interpreter, as a browser has no child processes."""

import builtins
import os
import random
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from time import perf_counter

from coursekit.browser.worker import small_stack, tell_page
from coursekit.model.course import Course
from coursekit.run import events
from coursekit.run.job import Job, Run

# About what `slowness` takes in a browser on a machine for which the course's limits are enough.
_USUAL_SECONDS = 0.03
_MOST_SLOWNESS = 20


def slowness() -> float:
    """Measure how many times longer than usual Python takes here, just now. It is at least 1."""
    began = perf_counter()
    sum(len(str(number)) for number in range(100_000))
    return min(max((perf_counter() - began) / _USUAL_SECONDS, 1), _MOST_SLOWNESS)


def run_job(job: Job, test_seconds: float | None = None) -> Run:
    """Run a job, and tell the page of each event, so that it can stop a run that goes quiet.

    A slow machine gets more time for each test, both from the guard and from the page.
    """
    from coursekit.run.in_process import with_runner

    run, scale = Run(), slowness()
    seconds = (test_seconds or job.course.test_seconds) * scale
    job = replace(job, course=replace(job.course, test_seconds=seconds))

    def send(event: events.Event) -> None:
        run.record(event)
        tell_page({"stage": job.stage.name, **events.encode(event)})

    tell_page({"stage": job.stage.name, "slowness": scale})
    with as_if_in_a_new_process(job.course):
        with_runner(job.course.root / "pyproject.toml", lambda runner: runner.run(job, send))
    return run


@contextmanager
def as_if_in_a_new_process(course: Course) -> Iterator[None]:
    """Undo what one run leaves behind, so that the next is judged on its own."""
    shared = {module: dict(vars(module)) for module in (builtins, random)}
    path = list(sys.path)
    scratch = course.root.with_name("scratch")
    scratch.mkdir(exist_ok=True)
    os.chdir(scratch)
    try:
        with small_stack():
            yield
    finally:
        for module, names in shared.items():
            vars(module).update(names)
            for added in vars(module).keys() - names.keys():
                delattr(module, added)
        random.seed()
        sys.path[:] = path
        os.chdir(course.root)
        # A suite holds on to the classes that it imported, which are the last check's.
        for name in list(_modules_in(course.root / "tests")):
            del sys.modules[name]


def _modules_in(folder: Path) -> Iterable[str]:
    for name, module in sys.modules.items():
        file = getattr(module, "__dict__", {}).get("__file__") or ""
        if name.partition(".")[0] == folder.name or file.startswith(f"{folder}{os.sep}"):
            yield name
