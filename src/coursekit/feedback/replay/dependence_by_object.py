"""Works out which acts a failure depends on, from the objects that each one read and changed."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence

from coursekit.feedback.replay.acts import Act
from coursekit.feedback.replay.recording import Box, Recording, Value
from coursekit.feedback.replay.wording import Heap

_Part = tuple[int, str]
"""The number of an object, and one of its attributes. With no attribute, it is all of it."""


def distances(acts: Sequence[Act], recording: Recording) -> dict[Act, int]:
    """Return each act that the failure depends on, with the number of student's lines between."""
    needs = _Needs(acts, recording)
    found: dict[Act, int] = {}
    waiting: dict[int, list[Act]] = defaultdict(list)
    for act, distance in _ends(acts):
        waiting[distance].append(act)
    while waiting:
        distance = min(waiting)
        for act in waiting.pop(distance):
            if act not in found:
                found[act] = distance
                is_own_line = act.kind == "line" and act.frame.owner == "student"
                waiting[distance + 1 if is_own_line else distance] += needs.of(act)
    return found


def _ends(acts: Sequence[Act]) -> Iterator[tuple[Act, int]]:
    """Yield where to start from: the line that failed, or with no failure, every `assert`."""
    tests = [act for act in acts if act.parent is None]
    failed = [act for act in tests if act.end and act.end.event == "raise"]
    yield from ((act, 0) for act in failed)
    for act in acts if not failed else ():
        if act.statement and isinstance(act.statement.node, ast.Assert | ast.With):
            yield act, 0
    # Nothing depends on a call that should have raised an error, or that never ended.
    own = [act for act in acts if act.kind == "line" and act.frame.owner == "student"]
    for act in own[-1:]:
        yield from ((each, 2) for each in (act, *act.around()) if each.frame.owner == "student")


class _Needs:
    """What each act took a value from, or ran because of."""

    def __init__(self, acts: Sequence[Act], recording: Recording) -> None:
        self._recording = recording
        self._changes: dict[int, list[Act]] = defaultdict(list)
        self._earlier: dict[Act, list[Act]] = {}
        setters: dict[tuple[Act | None, str], Act] = {}
        decisions: dict[Act | None, Act] = {}
        for act in acts:
            if act.kind == "change":
                self._changes[act.changed[0]].append(act)
            elif statement := act.statement:
                names = [(act.parent, name) for name in sorted(statement.reads)]
                self._earlier[act] = [setters[name] for name in names if name in setters]
                if act.frame.owner == "student" and act.parent in decisions:
                    self._earlier[act].append(decisions[act.parent])
                setters |= {(act.parent, name): act for name in statement.writes if name[0] != "."}
                if statement.is_branch:
                    decisions[act.parent] = act

    def of(self, act: Act) -> Iterator[Act]:
        if act.kind == "call":
            yield from [each for each in act.inner if each.kind == "line"][-1:]
        if act.kind == "line":
            yield from self._earlier.get(act, ())
            yield from (each for each in act.inner if each.kind == "call" and _answers(each))
            yield from self._changes_read(act)
        # It happened because of the line that it is in, or the line that made its call.
        cause = next((each for each in act.around() if each.kind == "line"), None)
        if cause and cause.frame.owner == "student":
            yield cause

    def _changes_read(self, line: Act) -> Iterator[Act]:
        if line.statement is None:
            return
        heap = self._recording.heap(self._recording.steps[line.at])
        variables = {name.removesuffix(" (global)"): value for name, value in line.frame.rows}
        node = line.statement.node
        for path in _paths(node.test if isinstance(node, ast.Assert) else node):
            for number, name in _parts_read(variables.get(path[0], ""), path[1:], heap):
                before = [each for each in self._changes[number] if each.at <= line.at]
                yield from [c for c in before if c.changed[1] == name][-1:] if name else before


def _answers(call: Act) -> bool:
    """Whether a call gave its caller a value or an error. The test's helpers are taken to."""
    return bool(call.outcome) or call.frame.owner == "test"


def _paths(node: ast.AST) -> Iterator[list[str]]:
    """Yield `["a", "b"]` for each `a.b` that a statement reads, outside the blocks in it."""
    names: list[str] = []
    inner = node
    while isinstance(inner, ast.Attribute):
        names.insert(0, inner.attr)
        inner = inner.value
    if not isinstance(inner, ast.Name):
        for child in ast.iter_child_nodes(inner):
            if not isinstance(child, ast.stmt):
                yield from _paths(child)
    elif isinstance(getattr(node, "ctx", None), ast.Load):
        yield [inner.id, *names]
    if isinstance(node, ast.AugAssign):
        yield ast.unparse(node.target).split(".")


def _parts_read(value: Value, names: list[str], heap: Heap) -> Iterator[_Part]:
    """Follow attributes from a value. Code that is not recorded may read all that it is given."""
    for name in names:
        if isinstance(value, str) or value not in heap:
            return
        found = next(_attributes(heap[value], name, heap), None)
        if found is None:
            if heap[value].kind == "object" and heap[value].owner != "other":
                return  # It is a method or a property, whose own lines say what it reads.
            break
        part, value = found
        yield part
    reached = [value]
    for each in reached:
        box = heap.get(each) if isinstance(each, int) else None
        if box and (box.kind != "object" or box.owner != "student"):
            yield box.number, ""
            reached += [held for _, held in box.rows if held not in reached]


def _attributes(box: Box, name: str, heap: Heap) -> Iterator[tuple[_Part, Value]]:
    """Yield each attribute that a name may mean, with its value: the object's, then its class's."""
    for label, value in box.rows:
        if label == name or (name.startswith("__") and label.endswith(name)):
            yield (box.number, label), value
        elif label == "(class)" and isinstance(value, int) and value in heap:
            yield from _attributes(heap[value], name, heap)
