"""Follows a wrong answer back through a trace, to the steps that it came from."""

import ast
from collections import defaultdict, deque

from coursekit.feedback.trace import Trace


def sources_of_failure(trace: Trace, suite: str) -> dict[int, int]:
    """Return each step that the failure depends on, with the number of stored values between.

    A step that worked out the wrong answer has 0. One that last wrote an attribute which that
    step read has 1, and so on. `suite` is the folder of the tests.
    """
    direct, stored = _dependencies(trace, suite)
    distances: dict[int, int] = {}
    waiting = deque((step, 0) for step in trace.failed_at)
    while waiting:
        step, distance = waiting.popleft()
        if step not in distances:
            distances[step] = distance
            waiting.extendleft((each, distance) for each in direct[step])
            waiting.extend((each, distance + 1) for each in stored[step])
    return distances


def _dependencies(trace: Trace, suite: str) -> tuple[dict[int, list[int]], dict[int, list[int]]]:
    """Link each step to those that it depends on: directly, and through an attribute.

    Attributes are told apart by name alone. That finds the right function, if not the right call.
    """
    direct: dict[int, list[int]] = defaultdict(list)
    stored: dict[int, list[int]] = defaultdict(list)
    followed: set[int] = set()
    for call in trace.calls:
        if call.made_at < 0 or call.last_step < 0:
            continue
        match (found := trace.statement(call.made_at)) and found.node:
            case ast.Expr(ast.Call(ast.Attribute(attr=name))) if call.name.endswith(f".{name}"):
                followed.add(call.made_at)  # Its result is dropped, and its writes are traced.
            case _ if not call.name.endswith("__init__"):
                direct[call.made_at].append(call.last_step)
    attributes: dict[str, int] = {}
    variables: dict[tuple[int, str], int] = {}
    branch: dict[int, int] = {}
    previous: dict[int, tuple[int, object]] = {}
    for index, (number, _) in enumerate(trace.steps):
        call = trace.calls[number]
        if (statement := trace.statement(index)) is None:
            continue
        before, same = previous.get(number, (-1, None))
        previous[number] = index, statement
        if same is statement:  # Another line of a long statement.
            direct[index].append(before)
        for name in statement.reads:
            if name in attributes:
                stored[index].append(attributes[name])
            elif (number, name) in variables:
                direct[index].append(variables[number, name])
        if not call.file.startswith(suite):
            # It ran because of the last decision in its call, or because its caller chose to call.
            reason = branch.get(number, call.made_at)
            if reason >= 0 and not trace.place(reason)[0].startswith(suite):
                direct[index].append(reason)
            if statement.is_branch:
                branch[number] = index
        for name in statement.writes | (set() if index in followed else statement.hands_over):
            if name.startswith("."):
                attributes[name] = index
            else:
                variables[number, name] = index
    return direct, stored
