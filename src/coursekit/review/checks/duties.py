"""Redoing a collaborator's job, and leaving the stage's own mechanism unused.

What shows either is particular to a stage, so the stage describes it, in patterns.
"""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from coursekit.review import patterns
from coursekit.review.code import Code, Function, Observation, last_name, quote

_THIN = 16  # Nodes in a function that does little more than call a helper.


@dataclass(frozen=True)
class Duty:
    """A `job` of the `owner`. Code that shows `least` of the `signs` is doing it again.

    Attributes:
        outside: The owner's own code, if the student writes that too.
    """

    owner: str
    job: str
    signs: Sequence[str]
    only: Sequence[str] = ()
    outside: Sequence[str] = ()
    least: int = 1


@dataclass(frozen=True)
class Need:
    """What some code, with its helpers, must do: fit one of `signs`, and none of `never`.

    Attributes:
        fault: What is wrong if it does not, as the words that follow the code's name.
        builds_on: A function that it must use, or be used by, or share its work with.
    """

    fault: str
    cost: str
    only: Sequence[str] = ()
    signs: Sequence[str] = ()
    never: Sequence[str] = ()
    builds_on: str = ""


def redone_job(
    code: Code, scope: Sequence[Function], *, jobs: Sequence[Duty] = ()
) -> Iterator[Observation]:
    """Find the signs of a job that belongs to another object."""
    for duty in jobs:
        functions = _with_helpers(code, code.named(duty.only), sure=True) if duty.only else scope
        owners = _with_helpers(code, code.named(duty.outside), sure=True)
        functions = [function for function in functions if function not in owners]
        found = [
            (sign, function, node)
            for function in functions
            for sign in duty.signs
            for node in _outside_errors([sign], function)
        ]
        if len({sign for sign, _, _ in found}) >= duty.least:
            _, function, node = found[0]
            yield Observation(
                function,
                node,
                f"`{function.title}` {duty.job} by itself: see {_in_context(function, node)}. "
                f"That is the job of {duty.owner}.",
                f"The rule now has two homes. If it changes in {duty.owner}, this code will "
                "still follow the old one.",
            )


def unused_mechanism(
    code: Code, scope: Sequence[Function], *, needs: Sequence[Need] = ()
) -> Iterator[Observation]:
    """Find code that gets its result without the means that the stage teaches."""
    for need in needs:
        start = code.named(need.only) if need.only else list(scope)
        for function in _with_helpers(code, start, sure=True) if need.never else ():
            for node in _outside_errors(need.never, function):
                seen = f"`{function.title}` {need.fault}: see {_in_context(function, node)}."
                yield Observation(function, node, seen, need.cost)
        # What is missing from unfinished work may be about to be written.
        for base in code.named([need.builds_on]) if not code.unwritten else ():
            for function in (each for each in start if not _are_joined(code, each, base)):
                yield Observation(
                    function, function.node, f"`{function.title}` {need.fault}.", need.cost
                )
        if need.signs and any(function.name for function in start) and not code.unwritten:
            functions = _with_helpers(code, start, sure=False)
            if not any(any(patterns.find(need.signs, function)) for function in functions):
                first = next(f for f in start if f.name or f.owner)
                name = f"`{first.title}`" if need.only else "This code"
                yield Observation(first, first.node, f"{name} {need.fault}.", need.cost)


def _outside_errors(signs: Sequence[str], function: Function) -> Iterator[ast.AST]:
    """Find signs, except in the message of an error, which may mention anything."""
    for node in patterns.find(signs, function):
        if not any(isinstance(each, ast.Raise) for each in function.around(node)):
            yield node


def _are_joined(code: Code, one: Function, other: Function) -> bool:
    first, second = (set(_with_helpers(code, [each], sure=True)) for each in (one, other))
    is_thin = min(len(one.parents), len(other.parents)) < _THIN
    return other in first or one in second or (is_thin and bool(first & second))


def _with_helpers(code: Code, start: Sequence[Function], *, sure: bool) -> list[Function]:
    """Add the functions that these use. Unless `sure`, add all that they may use, by name."""
    found = list(start)
    for function in found:
        plain = {node.id for node in function.all(ast.Name)}
        nodes = function.all(ast.Attribute)
        members = {n.attr for n in nodes if not sure or function.is_self(n.value)}
        family = code.family(function.owner) if function.owner else []
        for other in (each for each in code.functions if each not in found):
            if other.owner:
                is_helper = other.owner.name in plain and other.owner.name not in code.interface
                is_near = other.owner in family or not sure
                is_used = is_helper or (is_near and other.name in members)
            elif other.name:
                is_used = other.name in plain or (not sure and other.name in members)
            else:
                is_used = not sure and bool(other.locals & plain)
            found += [other] * is_used
    return found


def _in_context(function: Function, node: ast.AST) -> str:
    """Quote a node; or the expression around it, if it is too small to recognise."""
    parent = function.parents.get(node)
    is_small = isinstance(node, ast.Constant | ast.Name) and isinstance(parent, ast.expr)
    is_callee = isinstance(parent, ast.Call) and last_name(parent) == last_name(node)
    return quote(parent if parent and (is_small or is_callee) else node)
