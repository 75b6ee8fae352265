"""The pytest hooks that guard graded tests and record a CaseResult for each."""

import ast
import traceback
from collections.abc import Collection, Generator, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest
from _pytest.assertion.rewrite import rewrite_asserts
from _pytest.python import get_direct_param_fixture_func

from coursekit import loader
from coursekit.feedback.diagnosis import Diagnoser
from coursekit.feedback.earlier import with_earlier_calls
from coursekit.feedback.explainer import Explainer
from coursekit.feedback.failing_run import Surround
from coursekit.guard.accidents import Accident
from coursekit.guard.guard import Guard
from coursekit.guard.peeking import lookout
from coursekit.guard.standins import BrokenImport, StandIn, forgiving_imports
from coursekit.guard.suites import check_comparisons
from coursekit.model.course import INSTRUCTOR, Course, Stage, Task
from coursekit.model.files import read_text, shorten
from coursekit.model.scoring import DOUBT, REMARK, CaseResult
from coursekit.run.leftovers import Holder, Leftovers

MARKER = "task(number): the task of its stage that this test awards points for"
_REMARK_LIMIT = 6_000
_REPEATS_TO_RULE_OUT_LUCK = 2


class Recorder:
    """Serves the stages, and keeps `results`: one for every case that was collected."""

    def __init__(
        self,
        course: Course,
        sources: loader.Sources,
        diagnosed: Collection[Stage],
        *,
        debugging: bool = False,
    ) -> None:
        """`diagnosed` are the stages whose failures may later be given to `diagnose`."""
        self._covered = tuple(f"stages.{stage.name}." for stage in diagnosed if not debugging)
        self.results: dict[str, CaseResult] = {}
        self.collection_error = self.printed_at_import = ""
        self._sources = sources
        self._debugging = debugging
        self.guard = Guard(course.test_seconds, course.memory_mb, debugging=debugging)
        self._explainer = Explainer(course, sources)
        self._diagnoser = Diagnoser(course, sources, self.guarding)
        self._items: dict[str, pytest.Item] = {}
        self._traceable: list[tuple[CaseResult, Stage, Task]] = []
        self._traced: set[str] = set()
        self._leftovers = Leftovers(course, sources)
        self._first_failures: dict[str, tuple[CaseResult, list[Holder]]] = {}
        self._failed_imports: dict[str, BaseException] = {}
        self._stages = {stage.suite: stage for stage in course.assignments}
        # Every hook asks about the same few files, and comparing paths is slow.
        self.stage_at = cache(self._stage_at)
        self._show_path = cache(course.show_path)
        self.id_of = cache(self._id_of)

    def _rewrite(self, tree: ast.Module, module: ModuleType) -> None:
        file = Path(str(module.__file__))
        if module.__name__.startswith(self._covered) and not file.name.startswith("test_"):
            self._diagnoser.coverage.rewrite(tree, module)
        self.guard.rewrite(tree, module)
        if file.name.startswith("test_"):  # A student's own tests get pytest's detailed asserts.
            rewrite_asserts(tree, read_text(file).encode("utf-8"), str(file))

    def _stage_at(self, path: Path) -> Stage | None:
        """Return the stage whose suite holds this path."""
        return next((self._stages[p] for p in (path, *path.parents) if p in self._stages), None)

    def task_of(self, item: pytest.Item) -> tuple[Stage, Task] | None:
        """Return what a graded test awards points for."""
        mark, stage = item.get_closest_marker("task"), self.stage_at(item.path)
        if mark is None or stage is None or not 0 < mark.args[0] <= len(stage.tasks):
            return None
        return stage, stage.tasks[mark.args[0] - 1]

    def _id_of(self, item: pytest.Item) -> str:
        """Name a test from the top of the course, wherever pytest was started."""
        names = (node.name for node in item.listchain() if isinstance(node, pytest.Class))
        return "::".join((self._show_path(item.path), *names, item.name))

    def pytest_configure(self, config: pytest.Config) -> None:
        config.addinivalue_line("markers", MARKER)
        # Any sooner, and pytest's import hook would go in front and take a student's test files.
        loader.serve(self._sources, self._rewrite)
        tasks = [task for stage in self._stages.values() for task in stage.tasks]
        check_comparisons(self._stages, (n for t in tasks for n in (*t.writes, *t.designs)))

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        # Other right answers to a stage about testing are test files themselves.
        inside = collection_path.parent.name == INSTRUCTOR and self.stage_at(collection_path)
        return True if inside and collection_path.is_dir() else None

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        if not (isinstance(collector, pytest.Module) and self.stage_at(collector.path)):
            return (yield)
        with forgiving_imports(self.guard, self._failed_imports):
            report = yield
        printed = self.guard.screen.take()
        self.printed_at_import = self.printed_at_import or printed
        self._diagnoser.coverage.take()
        self._leftovers.note_imports()
        if report.failed:
            self.collection_error = report.longreprtext.strip().rpartition("\n")[2].lstrip("E ")
        for item in report.result:
            if isinstance(item, pytest.Item) and self.task_of(item):
                self.results[self.id_of(item)] = CaseResult(self.id_of(item), "not run")
        return report

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> Generator[None, None, None]:
        if not self.task_of(item):
            return (yield)
        with self.guarding(capture=item.config.getoption("capture") != "no"):
            return (yield)

    pytest_runtest_call = pytest_runtest_setup  # A test is guarded just as its fixtures are.

    @contextmanager
    def guarding(self, *, capture: bool = True) -> Iterator[None]:
        """Guard a part of a graded test."""
        with self.guard.watching(capture=capture):
            try:
                yield
            except pytest.exit.Exception as error:
                raise SystemExit from error

    def record(self, item: pytest.Item, error: BaseException | None) -> CaseResult:
        """Keep the result of a graded test that has run, and has raised `error` or nothing."""
        case, output, graded = self.id_of(item), self.guard.screen.take(), self.task_of(item)
        assert graded is not None
        remarks = (str(text) for key, text in item.user_properties if key == REMARK)
        remark = shorten("\n".join(dict.fromkeys(remarks)), _REMARK_LIMIT)
        if error is None:
            doubt = shorten(str(dict(item.user_properties).get(DOUBT, "")), _REMARK_LIMIT)
            result = CaseResult(case, "passed", output=output, remark=remark, doubt=doubt)
        else:
            cause = _broken_import(item, error) or error
            result, needs_tracing = self._explainer.explain(case, *graded, cause, output)
            result = replace(result, remark=remark)
            if needs_tracing and not (result.hidden or self._debugging):
                self._traceable.append((result, *graded))
            if isinstance(error, MemoryError | Accident) and not self._debugging:
                traceback.clear_frames(error.__traceback__)  # Let go of what the test piled up.
        if peek := lookout().seen:
            result = replace(result, peek=peek)
        is_ordinary = not (result.load_error or isinstance(error, MemoryError | Accident))
        is_first = result.rule_id not in self._first_failures
        if result.status == "failed" and is_ordinary and is_first and not self._debugging:
            self._first_failures[result.rule_id] = result, self._leftovers.changed()
        self._items[case] = item
        self._diagnoser.note(result, *graded)
        self.results[case] = result
        return result

    def run_case(
        self, item: pytest.Item, following: pytest.Item | None, inside: Surround = nullcontext
    ) -> BaseException | None:
        """Run one case with its fixtures, and return the first thing that it raised.

        pytest's own loop would take longer over its reports than most tests take to run.
        """
        hooks = item.config.hook
        _give_parameters(item)
        try:
            with self.guarding():
                try:
                    with inside():
                        hooks.pytest_runtest_setup(item=item)
                        hooks.pytest_runtest_call(item=item)
                finally:
                    hooks.pytest_runtest_teardown(item=item, nextitem=following)
        except BaseException as error:
            return error
        return None

    def diagnose(self, most: int) -> Iterator[CaseResult]:
        """Trace the first failing case of so many rules in each stage. Yield the new results."""
        first: dict[str, dict[str, tuple[CaseResult, Stage, Task]]] = {}
        for result, stage, task in sorted(self._traceable, key=lambda each: each[2].number):
            first.setdefault(stage.name, {}).setdefault(result.rule_id, (result, stage, task))
        for rules in first.values():
            for number, failure in enumerate(list(rules.values())[:most]):
                result = self._diagnoser.diagnose(*failure, self._run_again, thorough=not number)
                if not number:
                    result = with_earlier_calls(result, failure[1], self._run_again)
                self.results[result.id] = result
                self._traced.add(result.id)
                yield result

    def try_alone(self, *, only_hidden: bool = False) -> Iterator[CaseResult]:
        """Run failing cases on fresh imports. Yield a new result for each that then goes otherwise.

        Each rule's first failure is tried if the code is seen to have kept something. Not all that
        it keeps can be seen, so a failure that was traced is tried anyway.
        """
        for result, changed in self._first_failures.values():
            if only_hidden and not result.hidden:
                continue
            if not changed and result.id not in self._traced:
                continue
            alone = self._message_alone(result)
            if alone == result.message or (alone and not changed):
                continue
            if all(self._message_alone(result) == alone for _ in range(_REPEATS_TO_RULE_OUT_LUCK)):
                told = self._leftovers.explain(result, self.results[result.id], changed, alone)
                self.results[result.id] = told
                yield told

    def _message_alone(self, result: CaseResult) -> str:
        """Return the message that a case fails with on fresh imports, or "" if it passes."""
        used: Any = self._items[result.id]
        graded = self.task_of(used)
        assert graded is not None
        used.session._setupstate.teardown_exact(None)
        above, suite, _ = used.module.__name__.partition(graded[0].name)
        with loader.imported_afresh(above + suite):
            module = pytest.Module.from_parent(used.session, path=used.path)
            module.funcnamefilter = lambda name: name == used.originalname  # type: ignore[method-assign]
            try:
                with forgiving_imports(self.guard, dict(self._failed_imports)):
                    cases = {c.name: c for c in module.collect() if isinstance(c, pytest.Item)}
                item = cases[used.name]
            except Exception:  # The code cannot be imported twice, so nothing is learned.
                return result.message
            finally:
                self.guard.screen.take()
            error = self.run_case(item, None)
            output = self.guard.screen.take()
            self._diagnoser.coverage.take()
            if error is None:
                return ""
            if isinstance(error, BrokenImport | Accident):
                return result.message
            return self._explainer.explain(result.id, *graded, error, output)[0].message

    def _run_again(self, case: str, inside: Surround) -> BaseException | None:
        item: Any = self._items[case]
        item.session._setupstate.teardown_exact(None)
        item._initrequest()
        error = self.run_case(item, None, inside)
        self.guard.screen.take()
        return error

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        graded, raised = self.task_of(item), call.excinfo
        if graded and raised:
            # pytest's own traceback would be thrown away, and is slow to make.
            item.repr_failure = item._repr_failure_py = lambda *a, **k: ""  # type: ignore[method-assign,assignment]
        report = yield
        if graded is None:
            return report
        if raised:
            result = self.record(item, raised.value)
            report.outcome = "failed"
            vars(report).pop("wasxfail", None)
            label = "to do: " if result.status == "todo" else ""
            report.longrepr = f"{label}{result.message}\n{result.frames or result.where}"
            if result.output:
                report.sections.append(("Captured stdout call", result.output))
        elif call.when == "call":
            self.record(item, None)
        return report


def _give_parameters(item: Any) -> None:
    """Hand a case its `parametrize` values. pytest would set up a fixture for each one."""
    for name, fixtures in item._fixtureinfo.name2fixturedefs.items():
        if fixtures and fixtures[-1].func is get_direct_param_fixture_func:
            item.funcargs[name] = item.callspec.params[name]


def _broken_import(item: pytest.Item, error: BaseException) -> BrokenImport | None:
    """Blame a stand-in that the test names but did not call, as in `pytest.raises(Missing)`."""
    function: Any = getattr(item, "function", None)
    if function is None or isinstance(error, BrokenImport):
        return None
    for name in function.__code__.co_names:
        if type(used := function.__globals__.get(name)) is StandIn:
            broken = BrokenImport()
            broken.__cause__ = used.import_error
            return broken
    return None
