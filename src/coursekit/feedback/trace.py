"""Records the lines that one case runs, in the suite and in the stages."""

import ast
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice
from types import FrameType
from typing import NamedTuple

from coursekit.feedback.places import Modules
from coursekit.feedback.tracer import TraceFull, Tracer
from coursekit.syntax.statements import Statement

MOST_STEPS = 12_000


@dataclass
class Call:
    """One call of a function.

    Attributes:
        name: As Python names it, such as `Shape.area`.
        made_at: The step that made the call, or -1 if pytest did.
        last_step: The last step that it took itself.
    """

    file: str
    name: str
    made_at: int
    last_step: int = -1
    gave_none: bool = False


class LineRun(NamedTuple):
    """One line run, and the position of its call."""

    call: int
    line: int


@dataclass
class Trace:
    """What one case did.

    Attributes:
        failed_at: The steps that its error passed through, from the outermost. It is empty if the
            case passed this time, or was too long.
        objects: Each object whose method ran, in order of appearance.
    """

    module: Modules
    calls: list[Call] = field(default_factory=list)
    steps: list[LineRun] = field(default_factory=list)
    failed_at: list[int] = field(default_factory=list)
    objects: dict[int, object] = field(default_factory=dict)

    def place(self, step: int) -> tuple[str, int]:
        """Return the file and line of a step."""
        call, line = self.steps[step]
        return self.calls[call].file, line

    def statement(self, step: int) -> Statement | None:
        file, line = self.place(step)
        return self.module(file).statement_at(line)


class CaseTracer(Tracer):
    """Follows the files that `wanted` accepts, and leaves out what only words a failure."""

    def __init__(self, wanted: Callable[[str], bool], module: Modules) -> None:
        super().__init__(MOST_STEPS)
        self.trace = Trace(module)
        self._wanted = wanted
        self._calls: dict[FrameType, int] = {}

    def finish(self, error: BaseException | None) -> Trace:
        """Note how the case ended, and return its trace."""
        if error is not None and not isinstance(error, TraceFull):
            # A suite may catch the student's error, to word it better.
            errors = [error, *filter(None, [error.__cause__])]
            frames = (frame for e in errors for frame, _ in traceback.walk_tb(e.__traceback__))
            calls = dict.fromkeys(self._calls[frame] for frame in frames if frame in self._calls)
            self.trace.failed_at = [s for c in calls if (s := self.trace.calls[c].last_step) >= 0]
        self._calls.clear()
        return self.trace

    def follows(self, frame: FrameType) -> bool:
        code = frame.f_code
        if not self._wanted(code.co_filename):
            return False
        caller = frame.f_back
        while caller is not None and caller not in self._calls:
            if self._wanted(caller.f_code.co_filename):
                return False  # That call was left out, so this one is too.
            caller = caller.f_back
        if only_words_a_failure(frame, caller, self.trace.module):
            return False
        made_at = self.trace.calls[self._calls[caller]].last_step if caller else -1
        self._calls[frame] = len(self.trace.calls)
        self.trace.calls.append(Call(code.co_filename, code.co_qualname, made_at))
        if code.co_varnames[:1] == ("self",) and "self" in frame.f_locals:
            self.trace.objects.setdefault(id(frame.f_locals["self"]), frame.f_locals["self"])
        return True

    def on_line(self, frame: FrameType) -> None:
        call = self._calls[frame]
        self.trace.calls[call].last_step = len(self.trace.steps)
        self.trace.steps.append(LineRun(call, frame.f_lineno))

    def on_return(self, frame: FrameType, value: object) -> None:
        self.trace.calls[self._calls[frame]].gave_none = value is None


def only_words_a_failure(frame: FrameType, caller: FrameType | None, module: Modules) -> bool:
    """Whether a call is for pytest's `repr`, or for the message of an `assert` in `caller`."""
    between = frame.f_back
    while between is not None and between is not caller:
        if "saferepr" in between.f_code.co_filename:
            return True
        between = between.f_back
    statement = caller and module(caller.f_code.co_filename).statement_at(caller.f_lineno)
    if not (caller and statement and isinstance(statement.node, ast.Assert) and statement.node.msg):
        return False
    line, _, column, _ = next(islice(caller.f_code.co_positions(), caller.f_lasti // 2, None))
    test = statement.node.test
    return (line or 0, column or 0) >= (test.end_lineno or 0, test.end_col_offset or 0)
