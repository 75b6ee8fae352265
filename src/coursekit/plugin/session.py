"""A person's own `pytest` run: which code is tested, and the points at the end."""

import bdb
import sys
from collections.abc import Generator
from dataclasses import replace
from pathlib import Path

import pytest

from coursekit.feedback.report import Line, for_terminal, report
from coursekit.model import corrections, first_part, workspace
from coursekit.model.completeness import require_every_suite, required_rules
from coursekit.model.course import INSTRUCTOR, Course
from coursekit.model.errors import CourseError
from coursekit.model.scoring import CaseResult, score_stage
from coursekit.run.recorder import Recorder
from coursekit.student.checking import earlier_failure

_BEGIN = "open stages/{name}/{file}, follow docs/stages/{name}.md, and run `course check {number}`."


class CourseSession:
    """Chooses between the student's code and the reference, and reports on the stages run."""

    def __init__(self, course: Course, config: pytest.Config) -> None:
        self._course = course
        self._config = config
        self._last_line = ""
        corrections.refresh(course)
        asked = config.getoption("solutions")
        released = workspace.reference_sources(course)
        if asked and not released:
            raise CourseError(
                "No reference has been released here. Run pytest without --solutions."
            )

        self._stages = list(course.assignments)
        self.on_reference = asked or self._names_only_tools()
        if not self.on_reference:
            require_every_suite(course)
        if config.args_source is not pytest.Config.ArgsSource.ARGS and not asked:
            self._choose_for_bare_run(all(stage.name in released for stage in course.assignments))
        if self.on_reference:
            self._stages = [stage for stage in course.assignments if stage.name in released]
        if config.args_source is not pytest.Config.ArgsSource.ARGS:
            for stage in self._stages:
                required_rules(stage)
        sources = released if self.on_reference else workspace.student_sources(course)
        if not self.on_reference:
            workspace.handouts(course)  # A damaged record is refused before any test runs.
        own = (stage for stage in course.assignments if sources.get(stage.name) == stage.work)
        self._locked = [stage for stage in own if first_part.is_locked(course, stage)]
        self._recorder = Recorder(course, sources, course.assignments, debugging=_debugging(config))
        config.pluginmanager.register(self._recorder)

    def pytest_sessionstart(self) -> None:
        # The report shows one failure at a time. `-v` or `--tb=short` brings back all of them.
        option = self._config.option
        terminal = self._config.pluginmanager.get_plugin("terminalreporter")
        if terminal and not self.on_reference and option.verbose <= 0 and option.tbstyle == "auto":
            option.tbstyle = "no"
            if option.reportchars == "fE":
                terminal.reportchars = ""
        if terminal and self.on_reference and option.reportchars == "fE":
            terminal.reportchars += "s"  # Say why a test of the tools was skipped.

    def _choose_for_bare_run(self, has_reference: bool) -> None:
        self._stages = workspace.in_progress(self._course)
        if self._stages or not self._course.graded:
            return
        first = self._course.graded[0]
        begin = _BEGIN.format(name=first.name, file=first.exercises[0], number=first.number)
        if has_reference:
            self.on_reference = True
            self._last_line = f"No stub is edited, so this tested the reference. To begin, {begin}"
        else:
            self._stages = [first]
            self._last_line = f"No stub is edited yet. To begin, {begin}"

    def _is_tool_test(self, path: Path) -> bool:
        tests = self._course.root / "tests"
        return tests in path.parents and not any(
            path.is_relative_to(stage.suite) for stage in self._course.assignments
        )

    def _named_paths(self) -> list[Path]:
        start = self._config.invocation_params.dir
        return [(start / arg.partition("::")[0]).resolve() for arg in self._config.args]

    def _names_only_tools(self) -> bool:
        paths = self._named_paths()
        return bool(paths) and all(map(self._is_tool_test, paths))

    def pytest_report_header(self) -> str:
        if self.on_reference:
            return "course: testing the REFERENCE in solutions/, not the code in stages/"
        return "course: testing your code in stages/"

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        if collection_path in (self._course.root / "stages", self._course.root / "solutions"):
            return True
        if stage := self._recorder.stage_at(collection_path):
            return None if stage in self._stages else True
        return True if self._is_tool_test(collection_path) and not self.on_reference else None

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        # Stages come before the tools, and a stage's visible tests before its hidden ones.
        def rank(item: pytest.Item) -> tuple[float, bool]:
            stage = self._recorder.stage_at(item.path)
            return stage.position if stage else 100, item.path.parent.name == INSTRUCTOR

        items.sort(key=rank)
        for locked in self._locked:
            if left_out := [item for item in items if item.path in locked.change_tests]:
                items[:] = [item for item in items if item.path not in locked.change_tests]
                self._config.hook.pytest_deselected(items=left_out)
                if not items:
                    self._last_line = f"Part two is not open yet. Run `course check {locked.key}`."
        stages = (self._recorder.stage_at(item.path) for item in items)
        try:
            for stage in {stage.name: stage for stage in stages if stage}.values():
                required_rules(stage)
        except CourseError as error:
            pytest.exit(str(error), returncode=2)
        if self._config.option.tbstyle == "no" and not all(map(self._recorder.task_of, items)):
            self._config.option.tbstyle = "auto"  # The report cannot speak for an ungraded test.

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self._config.option.tbstyle = "short"

    def pytest_sessionfinish(self, exitstatus: int) -> None:
        if exitstatus == pytest.ExitCode.TESTS_FAILED:
            list(self._recorder.diagnose(1))
            list(self._recorder.try_alone())
        if exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED:
            for stage in self._course.assignments:
                if any(path.is_relative_to(stage.work) for path in self._named_paths()):
                    self._last_line = (
                        f"The tests of {stage.noun} are in {self._course.show_path(stage.suite)}. "
                        f"To run them on your code, run `course check {stage.key}`."
                    )

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_terminal_summary(
        self, terminalreporter: pytest.TerminalReporter
    ) -> Generator[None, None, None]:
        yield
        results = list(self._recorder.results.values())
        ran = {r.id.split("/")[1] for r in results if r.status != "not run"}
        lent = [] if self.on_reference else workspace.borrowed(self._course)
        scores = [
            score_stage(
                stage,
                results,
                borrowed=stage.name in lent,
                missing=CaseResult("", "not run"),
                locked=stage in self._locked,
            )
            for stage in self._course.assignments
            if stage.name in ran
        ]
        if scores:
            scores = [replace(each, printed=self._recorder.printed_at_import) for each in scores]
            earlier = None
            if not self.on_reference:
                earlier = earlier_failure(self._course, scores)
            terminalreporter.section("points for the reference" if self.on_reference else "points")
            notices = [] if self.on_reference else workspace.notices(self._course)
            for line in report(scores, notices, earlier):
                self._write(line)

    def pytest_unconfigure(self) -> None:
        if self._last_line and not self._config.option.help:
            self._write(Line(self._last_line, "yellow"))

    def _write(self, line: Line) -> None:
        if (terminal := self._config.pluginmanager.get_plugin("terminalreporter")) is not None:
            markup = {line.style: True} if line.style else {}
            terminal.write_line(for_terminal(line.text, sys.stdout.encoding), **markup)


def _debugging(config: pytest.Config) -> bool:
    return bool(
        config.getoption("usepdb", False)
        or config.getoption("trace", False)
        or "pydevd" in sys.modules
        or isinstance(getattr(sys.gettrace(), "__self__", None), bdb.Bdb)
    )
