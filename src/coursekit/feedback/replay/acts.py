"""A recording as a tree: each call has its lines, and each line has its calls and its changes."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from coursekit.feedback.replay.recording import Frame, Recording, Step
from coursekit.feedback.replay.wording import Wording
from coursekit.syntax.index import Module
from coursekit.syntax.nodes import span
from coursekit.syntax.statements import Statement


@dataclass(eq=False)
class Act:
    """A call, one run of a statement, or a change to an object.

    Attributes:
        frame: The call that it is, or is in, as it began. `at` is the position of that step.
        outcome: What a call returned, or what a statement decided or put in a variable.
        lines: The lines that a statement covers, without the blocks inside it.
        changed: The number of the object that a change is to, and the attribute if it has any.
        end: The step at which a call returned or raised, if that was recorded.
    """

    kind: Literal["call", "line", "change"]
    frame: Frame
    at: int
    text: str
    parent: "Act | None"
    outcome: str = ""
    inner: list["Act"] = field(default_factory=list)
    statement: Statement | None = None
    lines: range = range(0)
    changed: tuple[int, str] = (-1, "")
    end: Step | None = None

    def around(self) -> Iterator["Act"]:
        """Yield the acts that this one is a part of, the nearest first."""
        act = self.parent
        while act:
            yield act
            act = act.parent


def read_acts(recording: Recording) -> list[Act]:
    """Return every act, in the order that they began. Those of the test itself are among them."""
    return _Reader(recording).read()


class _Reader:
    def __init__(self, recording: Recording) -> None:
        self._recording, self._words = recording, Wording(recording)
        self._modules = {name: Module.of(text) for name, text in recording.files.items()}
        self._acts: list[Act] = []
        self._calls: dict[tuple[int, str], Act] = {}
        self._running: dict[Act, Act] = {}  # The line that each call is at.

    def read(self) -> list[Act]:
        steps = self._recording.steps
        doer: Act | None = None
        for at, step in enumerate(steps):
            if doer and step.boxes != steps[at - 1].boxes:
                heaps = self._recording.heap(steps[at - 1]), self._recording.heap(step)
                for changed, text in self._words.changes(*heaps):
                    self._add(Act("change", doer.frame, at, text, doer, changed=changed))
            call, frame = self._call(at), self._recording.frames[step.frames[-1]]
            if step.event == "line":
                doer = self._line(call, frame, at)
            elif step.event == "call":
                doer = call
            else:
                self._finish(call, frame, step)
                call.end, call.outcome = step, self._outcome(call, frame, step)
                doer = call.parent
        for call in self._calls.values():
            if call.end is None and not self._recording.reaches_the_end:
                call.outcome = "has not returned"
        return self._acts

    def _add(self, act: Act) -> Act:
        self._acts.append(act)
        if act.parent:
            act.parent.inner.append(act)
        return act

    def _call(self, at: int) -> Act:
        """Return the innermost call of a step. A recording that starts late starts inside some."""
        step = self._recording.steps[at]
        parent = None
        for position in step.frames:
            frame = self._recording.frames[position]
            if (call := self._calls.get((frame.call, frame.name))) is None:
                is_innermost = position == step.frames[-1]
                whole = step.event == "call" and is_innermost
                text = self._words.call(frame, self._recording.heap(step), whole=whole)
                call = self._add(Act("call", frame, at, text, parent))
                self._calls[frame.call, frame.name] = call
                if frame.file and not is_innermost:
                    self._line(call, frame, at)
            parent = self._running.get(call, call)
        assert call is not None
        return call

    def _line(self, call: Act, frame: Frame, at: int) -> Act:
        last = self._running.get(call)
        if last and frame.line in last.lines:  # Python goes up and down a long statement.
            return last
        self._finish(call, frame, self._recording.steps[at])
        statement = self._modules[frame.file].statement_at(frame.line)
        lines = _heading(statement.node) if statement else range(0)
        if frame.line not in lines:  # It is an `except` or a `case`.
            lines = range(frame.line, frame.line + 1)
            is_except = statement is not None and isinstance(statement.node, ast.Try)
            if is_except and last and last.statement is not statement:
                last.outcome = "an error"
        source = self._recording.files[frame.file].split("\n")[lines.start - 1 : lines.stop - 1]
        text = " ".join(each.strip() for each in source)
        line = Act("line", frame, at, text, call, statement=statement, lines=lines)
        self._running[call] = self._add(line)
        return line

    def _finish(self, call: Act, frame: Frame, step: Step) -> None:
        """Say what the line that a call was at has done, now that `step` has come."""
        if (line := self._running.get(call)) is None or line.statement is None:
            return
        node, heap = line.statement.node, self._recording.heap(step)
        if step.event == "raise":
            line.outcome = str(step.result)
        elif isinstance(node, ast.If | ast.While):
            line.outcome = str(step.event == "line" and frame.line in _body(node))
        elif isinstance(node, ast.For) and frame.line not in _body(node):
            line.outcome = "no more"
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            method = getattr(node.value.func, "attr", "")
            ends = [each.end for each in line.inner if each.frame.name.endswith(f".{method}")]
            if (end := next(filter(None, ends), None)) and end.result != "None":
                line.outcome = self._words.value(end.result, self._recording.heap(end), 30)
        else:
            line.outcome = ", ".join(
                f"{name} = {self._words.value(value, heap, 30)}"
                for name, value in frame.rows
                if (name, value) not in line.frame.rows
            )

    def _outcome(self, call: Act, frame: Frame, step: Step) -> str:
        if step.event == "raise":
            return f"raised {step.result}"
        if frame.name.rpartition(".")[2].startswith("test_"):
            return "passed"
        since = (act for act in reversed(self._acts) if act.kind == "change")
        has_changed = next(since, call).at > call.at
        if step.result == "None" and (has_changed or frame.name.endswith("init__")):
            return ""
        return f"returned {self._words.value(step.result, self._recording.heap(step), 40)}"


def _body(node: ast.If | ast.While | ast.For) -> range:
    return range(node.body[0].lineno, span(node.body[-1]).stop)


def _heading(node: ast.stmt) -> range:
    """Return the lines of a statement, without those of the blocks inside it."""
    last = node.end_lineno
    if hasattr(node, "body") or isinstance(node, ast.Match):
        parts = (getattr(each, "context_expr", each) for each in ast.iter_child_nodes(node))
        last = max((p.end_lineno or 0 for p in parts if isinstance(p, ast.expr)), default=0)
    return range(node.lineno, (last or node.lineno) + 1)
