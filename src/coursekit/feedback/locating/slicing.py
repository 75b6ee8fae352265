"""Follows a wrong answer back through a trace, to the steps that it came from."""

import ast
from collections import defaultdict, deque
from collections.abc import Callable

from coursekit.feedback.code_map import CodeMap
from coursekit.feedback.trace import Trace


def sources_of_failure(
    trace: Trace, maps: Callable[[str], CodeMap], in_suite: Callable[[str], bool]
) -> dict[int, int]:
    """Return each step that the failure depends on, with the number of stored values between.

    A step that worked out the wrong answer has 0. One that last wrote an attribute which that
    step read has 1, and so on.
    """
    direct, stored = _dependencies(trace, maps, in_suite)
    distances: dict[int, int] = {}
    waiting = deque((step, 0) for step in trace.failed_at)
    while waiting:
        step, distance = waiting.popleft()
        if step not in distances:
            distances[step] = distance
            waiting.extendleft((each, distance) for each in direct[step])
            waiting.extend((each, distance + 1) for each in stored[step])
    return distances


def _dependencies(
    trace: Trace, maps: Callable[[str], CodeMap], in_suite: Callable[[str], bool]
) -> tuple[dict[int, list[int]], dict[int, list[int]]]:
    """Link each step to those that it depends on: directly, and through an attribute.

    Attributes are told apart by name alone. That finds the right function, if not the right call.
    """
    direct: dict[int, list[int]] = defaultdict(list)
    stored: dict[int, list[int]] = defaultdict(list)
    followed: set[int] = set()
    for call in trace.calls:
        if call.made_at < 0 or call.last_step < 0:
            continue
        number, line = trace.steps[call.made_at]
        match (found := maps(trace.calls[number].file).statement_at(line)) and found.node:
            case ast.Expr(ast.Call(ast.Attribute(attr=name))) if call.name.endswith(f".{name}"):
                followed.add(
                    call.made_at
                )  # Its result is dropped, and its writes are in the trace.
            case _ if not call.name.endswith("__init__"):
                direct[call.made_at].append(call.last_step)
    attributes: dict[str, int] = {}
    variables: dict[tuple[int, str], int] = {}
    branch: dict[int, int] = {}
    previous: dict[int, tuple[int, object]] = {}
    for index, (number, line) in enumerate(trace.steps):
        call = trace.calls[number]
        if (statement := maps(call.file).statement_at(line)) is None:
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
        if not in_suite(call.file):
            # It ran because of the last decision in its call, or because its caller chose to call.
            reason = branch.get(number, call.made_at)
            if reason >= 0 and not in_suite(trace.calls[trace.steps[reason].call].file):
                direct[index].append(reason)
            if statement.is_branch:
                branch[number] = index
        for name in statement.writes | (set() if index in followed else statement.hands_over):
            if name.startswith("."):
                attributes[name] = index
            else:
                variables[number, name] = index
    return direct, stored
