"""One run of a suite, in this process."""

import random
import sys
from collections.abc import Callable, Collection, Sequence
from contextlib import nullcontext
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest

from coursekit.feedback.replay.recording import Recording
from coursekit.guard.accidents import EndlessLoop
from coursekit.model.criteria import Review
from coursekit.model.errors import CourseError
from coursekit.model.outline import suite_files
from coursekit.model.scoring import CaseResult
from coursekit.review.reviewer import get_ready, import_exercises, review
from coursekit.run import events
from coursekit.run.integrity import Snapshot, runner_modules
from coursekit.run.job import QUIET, Job
from coursekit.run.recorder import Recorder

Send = Callable[[events.Event], None]
_USED_BY_SUITES = (
    *(f"coursekit.testing.{name}" for name in ("causes", "checks", "design")),
    *(f"encodings.{name}" for name in ("ascii", "unicode_escape")),  # pytest names cases by them.
)


def with_runner(settings: Path, work: Callable[["SuiteRunner"], object]) -> None:
    """Start pytest with the settings in a pyproject.toml, and hand `work` a runner inside it.

    Starting pytest takes as long as a suite does, so a process may do it before it has a job.
    """
    outcome: list[BaseException | None] = []

    class Host:
        def pytest_collection(self, session: pytest.Session) -> bool:
            return True

        def pytest_runtestloop(self, session: pytest.Session) -> bool:
            try:
                work(SuiteRunner(session))
            except BaseException as error:  # pytest would swallow it.
                outcome.append(error)
            else:
                outcome.append(None)
            return True

    # No test's path is an argument: pytest would read `[` and `::` in it as its own syntax.
    options = [*QUIET, "--capture=no", "--override-ini=testpaths=", "-c", str(settings)]
    status = pytest.main(options, plugins=[Host()])
    if not outcome:
        raise RuntimeError(f"pytest could not start with {settings}: {status!r}")
    if outcome[0] is not None:
        raise outcome[0]


class SuiteRunner:
    """Runs one job. For another, use a fork of this process from before the first."""

    def __init__(self, session: pytest.Session) -> None:
        self._session = session
        # What is done here is done once, and not in every fork.
        for name in _USED_BY_SUITES:
            import_module(name)
        get_ready()
        self._runner = Snapshot(runner_modules())

    def run(self, job: Job, send: Send, done: Collection[str] = ()) -> None:
        """Run a job's suite, except the cases in `done`, and `send` each step as it happens."""
        if job.own_cases is not None:
            _run_own_cases(job, send, done)
            return
        session = self._session
        recorder = Recorder(job.course, job.sources, [job.stage] if job.diagnoses else [])
        recorder.guard.loops.caught.update(dict.fromkeys(job.loops, EndlessLoop))
        session.config._rootpath = job.course.root  # Test modules are named from here.
        session.config.pluginmanager.register(recorder)
        send(events.Began())
        if job.review == "only":
            send(events.Finished(review=_review(job, recorder)))
            return
        left_out = job.stage.change_tests if job.locked else ()
        files = [path for path in suite_files(job.stage) if path not in left_out]
        modules = [pytest.Module.from_parent(session, path=path) for path in files]
        items = [item for m in modules for item in session.genitems(m) if recorder.task_of(item)]
        cases = tuple(map(recorder.id_of, items))
        send(events.Collected(cases, recorder.collection_error, recorder.printed_at_import))
        items = [item for item in items if recorder.id_of(item) not in done]

        # The rest of the recorder's hooks are for pytest's own loop.
        session.config.pluginmanager.unregister(recorder)
        suite = Snapshot(m for name, m in sys.modules.items() if name.startswith("tests."))
        how = _passes_what_must_fail(items, recorder)
        recording = None
        for item, following in zip(items, [*items[1:], None], strict=False):
            if how:
                break
            send(events.CaseStarted(recorder.id_of(item)))
            if job.replay and job.replay.case == recorder.id_of(item):
                recording = _replay(job, job.replay.skip, item, recorder, send)
                break
            result = recorder.record(item, recorder.run_case(item, following))
            send(events.CaseEnded(result, tuple(recorder.guard.loops.caught)))
            if job.stop_at_failure and result.status != "passed":
                break
        if replaced := self._runner.change() or suite.change():
            how = f"it replaced {replaced}"
        how = how or _passes_what_must_fail(items, recorder)
        for result in recorder.diagnose(0 if how else job.diagnoses):
            send(events.Diagnosed(result))
        if not (how or job.stop_at_failure or job.replay or job.tried_alone == "none"):
            for result in recorder.try_alone(only_hidden=job.tried_alone == "hidden"):
                send(events.Diagnosed(result))
        passed = all(result.status == "passed" for result in recorder.results.values())
        is_due = job.review == "always" or (job.review == "if passed" and passed)
        reviewed = _review(job, recorder) if is_due and not how else None
        send(events.Finished(how, reviewed, recording))


def _passes_what_must_fail(items: Sequence[pytest.Item], recorder: Recorder) -> str:
    """Run a case that cannot pass, under a real one's name. It shows even a hidden change."""
    if not items:
        return ""
    assert items[0].parent is not None
    items[0].session._setupstate.teardown_exact(None)
    case = pytest.Function.from_parent(items[0].parent, name=items[0].name, callobj=_fail)
    if recorder.run_case(case, None) is None:
        return "a test that must fail was reported as passed"
    return ""


def _run_own_cases(job: Job, send: Send, done: Collection[str]) -> None:
    send(events.Began())
    for name, case in (job.own_cases or {}).items():
        if name not in done:
            send(events.CaseStarted(name))
            send(events.CaseEnded(CaseResult(name, "passed", case(job))))
    send(events.Finished())


def _replay(job: Job, skip: int, item: pytest.Item, recorder: Recorder, send: Send) -> Recording:
    """Record a case. Those before it have run, as what they left behind may be why it fails."""
    from coursekit.feedback.replay.camera import Camera

    # A suite that judges the student's own tests has a function that runs those instead.
    instead = getattr(getattr(item, "module", None), "replay_instead", None)
    camera = Camera(job.course, job.stage, job.sources, skip, follows_suite=not instead)
    random.seed(0)  # A long case is run twice, and should take the same steps.
    error = recorder.run_case(item, None, nullcontext if instead else camera.tracing)
    send(events.CaseEnded(recorder.record(item, error)))
    if not instead:
        return camera.recording()
    with recorder.guarding():
        note = instead(item, camera.tracing)
    return replace(camera.recording(), note=note)


def _review(job: Job, recorder: Recorder) -> Review:
    """Review a job's stage. Nothing that goes wrong here may cost the run its results."""
    try:
        criteria = job.stage.criteria
        if not any(criterion.check for criterion in criteria):
            return Review()
        with recorder.guarding():
            try:
                import_exercises(job.stage)
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                return Review(problem=f"Importing it raises {type(error).__name__}.")
            return review(job.stage, criteria)
    except CourseError as error:
        return Review(problem=str(error))
    except Exception as error:
        return Review(problem=f"The review could not follow it ({type(error).__name__}).")


def _fail() -> None:
    raise AssertionError
