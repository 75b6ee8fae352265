"""Runs a trial and watches it. This runs student code, so only a confined child may call it."""

import ast
import json
import sys
import traceback
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import cache
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

import pytest

from coursekit import loader
from coursekit.feedback.tracer import TraceFull, Tracer
from coursekit.guard.accidents import Accident, AskedForInput
from coursekit.guard.guard import Guard
from coursekit.model.files import shorten
from coursekit.run.job import Job
from coursestaff.questions import chance
from coursestaff.questions.trial import Ending, Held, HeldKind, Line, Seen, Trial
from coursestaff.questions.values import short_answer
from coursestaff.sandbox import isolation

_MOST_LINES = 20_000
_TURNS_FOLLOWED = 4  # After so many turns of a loop, a reader has seen its pattern.
_MOST_HELD = 60
_LONGEST_MESSAGE = 500


def preload() -> None:
    """Get a launcher's process ready. Naming this module has already imported it there."""
    isolation.preload()


def observe(trial: Trial, job: Job) -> str:
    """Run a trial, and return what was seen as JSON."""
    stage = _ServedStage.current or _ServedStage(job)
    with stage.afresh(trial):
        watcher = _Watcher(stage.folder, f"stages.{job.stage.name}.")
        seen = watcher.run(trial)
    return json.dumps(asdict(seen))


class _ServedStage:
    """Imports the earlier stages once in a process, and the stage in question for every trial."""

    current: "_ServedStage | None" = None

    def __init__(self, job: Job) -> None:
        self.folder, self._package = job.sources[job.stage.name], f"stages.{job.stage.name}"
        self._guard = Guard(job.course.test_seconds, job.course.memory_mb)
        self._salt = 0
        loader.serve(job.sources, self._rewrite)
        _ServedStage.current = self

    def _rewrite(self, tree: ast.Module, module: ModuleType) -> None:
        if module.__name__.startswith(self._package):
            chance.salt_module(tree, module, self._salt)
        self._guard.rewrite(tree, module)

    @contextmanager
    def afresh(self, trial: Trial) -> Iterator[None]:
        """Forget what earlier trials left in the stage's classes, and make the trial's edit."""
        # A test's setup plants its bug in an earlier stage, so that has to be forgotten too.
        stale = "stages." if trial.is_test else f"{self._package}."
        for name in [name for name in sys.modules if f"{name}.".startswith(stale)]:
            del sys.modules[name]
        self._salt = trial.salt
        chance.salt_generators(trial.salt)
        edits = {self.folder / file: text for file, text in filter(None, [trial.edited])}
        before = {path: path.read_bytes() for path in edits}
        for path, text in edits.items():
            path.write_bytes(text.encode("utf-8"))
        try:
            with self._guard.watching():
                yield
        finally:
            for path, content in before.items():
                path.write_bytes(content)


class _Watcher(Tracer):
    """Follows the lines that run in one folder, and the values that they keep."""

    def __init__(self, folder: Path, package: str) -> None:
        super().__init__(_MOST_LINES)
        self._package = package
        self._file: Callable[[str], str] = cache(lambda path: _name_in(folder, path))
        self._ran: Counter[Line] = Counter()
        self._calls: Counter[str] = Counter()
        self._variables: dict[str, dict[str, object]] = {}
        self._first: dict[tuple[str, str, str], str] = {}

    def run(self, trial: Trial) -> Seen:
        names: dict[str, Any] = {"__name__": "calls"}
        try:
            exec(trial.setup, names)
        except BaseException as error:
            what = _accident(error) or f"it raises {type(error).__name__}"
            return Seen(problem=f"on import, {what}", message=_message(error))
        imported = set(names)
        statements = ast.parse(trial.calls).body
        held: list[Held] = []
        finished, message = False, ""
        try:
            for statement in statements:
                finished = statement is statements[-1]
                value = self._follow(statement, names)
                held = [*self._fields({n: v for n, v in names.items() if n not in imported})]
            ending, detail = Ending.PASSED, ""
            if not trial.is_test:
                ending, detail = Ending.VALUE, short_answer(value)
                held += self._locals()
        except BaseException as error:
            if accident := _accident(error):
                return Seen(problem=accident)
            ending, detail = self._failure(error, trial)
            held, message = [], _message(error)
        ran: dict[str, list[int]] = {}
        for file, line in sorted(self._ran):
            ran.setdefault(file, []).append(line)
        steps = sum(min(times, _TURNS_FOLLOWED) for times in self._ran.values())
        return Seen(ending, detail, "", finished, ran, steps, tuple(held[:_MOST_HELD]), message)

    def _follow(self, statement: ast.stmt, names: dict[str, Any]) -> object:
        if isinstance(statement, ast.Expr):
            code = compile(ast.Expression(statement.value), "<calls>", "eval")
        else:
            code = compile(ast.Module([statement], []), "<calls>", "exec")
        with self.tracing():
            return eval(code, names)

    def follows(self, frame: FrameType) -> bool:
        return bool(self._file(frame.f_code.co_filename))

    def on_line(self, frame: FrameType) -> None:
        self._ran[self._file(frame.f_code.co_filename), frame.f_lineno] += 1

    def on_return(self, frame: FrameType, value: object) -> None:
        code = frame.f_code
        if code.co_name.isidentifier():
            function = code.co_qualname.rpartition("<locals>.")[2]
            self._calls[function] += 1
            own = code.co_varnames[code.co_argcount + code.co_kwonlyargcount :] + code.co_cellvars
            given = code.co_varnames[: code.co_argcount]
            kept = {n: v for n, v in frame.f_locals.items() if n in own and n not in given}
            # A list may be changed after the function has returned it.
            copies = {n: v.copy() for n, v in kept.items() if type(v) in (list, dict)}
            self._variables[function] = kept | copies

    def _fields(self, objects: dict[str, Any]) -> Iterator[Held]:
        for owner, thing in objects.items():
            if not type(thing).__module__.startswith(self._package) or isinstance(thing, type):
                continue
            for name, value in _attributes(thing).items():
                forms: dict[HeldKind, str] = {"field": short_answer(value)}
                if type(value) in (list, tuple, dict, set, deque):
                    forms["length"] = str(len(value))
                for kind, text in forms.items():
                    first = self._first.setdefault((owner, name, kind), text)
                    if text:
                        yield Held(owner, name, kind, text, text != first)

    def _locals(self) -> Iterator[Held]:
        for function, variables in self._variables.items():
            for name, value in variables.items() if self._calls[function] == 1 else ():
                if name.isidentifier() and (text := short_answer(value)):
                    yield Held(function, name, "variable", text, changed=False)

    def _failure(self, error: BaseException, trial: Trial) -> tuple[Ending, str]:
        if not trial.is_test:
            return Ending.ERROR, type(error).__name__
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if self._file(frame.f_code.co_filename)]
        # Any other error shows that the test is damaged, and not what it checks.
        is_a_verdict = isinstance(error, AssertionError | pytest.fail.Exception)
        return (Ending.FAILED, str(lines[-1])) if lines and is_a_verdict else (Ending.VALUE, "")


def _name_in(folder: Path, file: str) -> str:
    path = Path(file)
    return path.relative_to(folder).as_posix() if path.is_relative_to(folder) else ""


def _attributes(thing: object) -> dict[str, Any]:
    """Return an object's fields, under the names that its code spells: `__x`, not `_Hand__x`."""
    state: Any = object.__getstate__(thing)
    parts = state if isinstance(state, tuple) else (state,)
    found = {str(name): value for part in parts for name, value in (part or {}).items()}
    for kind in type(thing).__mro__:
        mangled = f"_{kind.__name__.lstrip('_')}"
        for name in [name for name in found if name.startswith(f"{mangled}__")]:
            found[name.removeprefix(mangled)] = found.pop(name)
    return found


def _message(error: BaseException) -> str:
    """Unlike `str`, this does not fail if the student's own `__str__` does."""
    text = shorten("".join(traceback.format_exception_only(error)), _LONGEST_MESSAGE)
    return text.encode(errors="replace").decode()


def _accident(error: BaseException) -> str:
    if isinstance(error, AskedForInput):
        return "it asks for input"
    if isinstance(error, Accident | TraceFull | RecursionError | MemoryError):
        return "it does not end"
    if isinstance(error, NotImplementedError):
        return "parts of it are not written yet"
    return "it ends the program" if isinstance(error, SystemExit | KeyboardInterrupt) else ""
