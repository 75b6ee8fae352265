"""Links each step of a trace to the steps that it depends on, by the names in its statement.

A replay records the objects too, so it uses `replay/dependence_by_object.py`.
"""

import ast
from collections import defaultdict, deque
from collections.abc import Iterable
from functools import cache

from coursekit.feedback.trace import Trace
from coursekit.syntax.index import Module
from coursekit.syntax.nodes import find
from coursekit.syntax.statements import Statement

Links = dict[int, list[int]]


class Dependence:
    """What each step used. Attributes and globals are told apart by name alone.

    That finds the right function, if not the right call.
    """

    def __init__(self, trace: Trace, suite: str) -> None:
        self._trace, self._suite = trace, suite
        self._direct: Links = defaultdict(list)
        self._stored: Links = defaultdict(list)
        self._missed: Links = defaultdict(list)
        self._link_steps(followed=self._link_calls())

    def distances(self, starts: Iterable[int], *, with_missed: bool = False) -> dict[int, int]:
        """Return the steps behind `starts`, each with the number of stored values between.

        `with_missed` adds each decision that would have changed a value by going the other way.
        """
        distances: dict[int, int] = {}
        waiting = deque((step, 0) for step in starts)
        while waiting:
            step, distance = waiting.popleft()
            if step not in distances:
                distances[step] = distance
                waiting.extendleft((each, distance) for each in self._direct[step])
                waiting.extend((each, distance + 1) for each in self._stored[step])
                if with_missed:
                    waiting.extend((each, distance + 1) for each in self._missed[step])
        return distances

    def _link_calls(self) -> set[int]:
        """Link a step to the results of its calls. Return those that only give a command."""
        followed: set[int] = set()
        for call in self._trace.calls:
            if call.made_at < 0 or call.last_step < 0:
                continue
            match (found := self._trace.statement(call.made_at)) and found.node:
                case ast.Expr(ast.Call(ast.Attribute(attr=name) | ast.Name(name))) if (
                    call.name.rpartition(".")[2] == name
                ):
                    followed.add(call.made_at)  # Its result is dropped, and its writes are traced.
                case _ if not call.name.endswith("__init__"):
                    self._direct[call.made_at].append(call.last_step)
        return followed

    def _link_steps(self, followed: set[int]) -> None:
        trace = self._trace
        shared_names, guarded_names = cache(_globals), cache(_written_under)
        writer: dict[tuple[int, str], int] = {}
        deciders: dict[tuple[int, str], dict[Statement, int]] = defaultdict(dict)
        branch: dict[int, int] = {}
        previous: dict[int, tuple[int, Statement]] = {}

        def key(name: str) -> tuple[int, str]:
            """A variable belongs to its call. An attribute or a global belongs to none."""
            is_shared = name[0] == "." or name in shared_names(module, statement)
            return -1 if is_shared else number, name

        for index, (number, _) in enumerate(trace.steps):
            call = trace.calls[number]
            if (statement := trace.statement(index)) is None:
                continue
            module = trace.module(call.file)
            if number in previous and previous[number][1] is statement:  # It has several lines.
                self._direct[index].append(previous[number][0])
            previous[number] = index, statement
            for read in map(key, statement.reads):
                if read in writer:
                    (self._stored if read[0] < 0 else self._direct)[index].append(writer[read])
                self._missed[index] += deciders[read].values()
            if not call.file.startswith(self._suite):
                # It ran because of its call's last decision, or because its caller chose to call.
                reason = branch.get(number, call.made_at)
                if reason >= 0 and not trace.place(reason)[0].startswith(self._suite):
                    self._direct[index].append(reason)
                if statement.is_branch:
                    branch[number] = index
                    for name in guarded_names(module, statement):
                        deciders[key(name)][statement] = index
            changed = statement.writes | (set() if index in followed else statement.hands_over)
            for written in map(key, changed):
                writer[written] = index
                deciders[written].clear()


def _globals(module: Module, statement: Statement | None) -> set[str]:
    """Return the names in a statement that mean something at the top of its module."""
    if statement is None or (unit := module.unit_at(statement.node.lineno)) is None:
        return set()
    declared = {name for node in unit.all(ast.Global) for name in node.names}
    return declared | ((statement.reads | statement.writes) - unit.locals)


def _written_under(module: Module, branch: Statement) -> set[str]:
    inside = filter(None, (module.statement_at(n.lineno) for n in find(branch.node, ast.stmt)))
    return {name for each in inside for name in each.writes | each.hands_over}
