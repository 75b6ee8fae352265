"""Redoing a collaborator's job, and leaving the stage's own mechanism unused.

What shows either is particular to a stage, so the stage describes it, in patterns.
"""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from coursekit.review import patterns
from coursekit.review.code import Code, Observation
from coursekit.review.patterns import Pattern
from coursekit.syntax.index import Unit
from coursekit.syntax.nodes import last_name, quote

_THIN = 16  # Nodes in a function that does little more than call a helper.


@dataclass(frozen=True)
class Duty:
    """A `job` of the `owner`. Code that shows `least` of the `signs` is doing it again.

    Attributes:
        job: The words that follow the code's name. They must be true wherever one sign fits.
        outside: The owner's own code, if the student writes that too.
    """

    owner: str
    job: str
    signs: Sequence[Pattern]
    only: Sequence[str] = ()
    outside: Sequence[str] = ()
    least: int = 1


@dataclass(frozen=True)
class Need:
    """What some code, with its helpers, must do: fit one of `signs`, and none of `never`.

    Attributes:
        fault: What is wrong if it does not, as the words that follow the code's name.
        cost: Why that will hurt, and what to try.
        unless: What makes `never` harmless, in the function, its helpers or its constructor.
        builds_on: A function that it must use, or be used by, or share its work with.
    """

    fault: str
    cost: str
    only: Sequence[str] = ()
    signs: Sequence[Pattern] = ()
    never: Sequence[Pattern] = ()
    unless: Sequence[Pattern] = ()
    builds_on: str = ""


def redone_job(
    code: Code, scope: Sequence[Unit], *, jobs: Sequence[Duty] = ()
) -> Iterator[Observation]:
    """Find the signs of a job that belongs to another object."""
    for duty in jobs:
        units = _with_helpers(code, code.named(duty.only), sure=True) if duty.only else scope
        owners = _with_helpers(code, code.named(duty.outside), sure=True)
        units = [unit for unit in units if unit not in owners]
        found = [
            (sign, unit, node)
            for unit in units
            for sign in duty.signs
            for node in _outside_errors([sign], unit)
        ]
        if len({sign for sign, _, _ in found}) >= duty.least:
            _, unit, node = found[0]
            yield Observation(
                unit,
                node,
                f"`{unit.title}` {duty.job}: see {_in_context(unit, node)}.",
                f"That is work for {duty.owner}. If the rule changes there, this code will still "
                f"follow the old one. Try leaving it to {duty.owner}.",
            )


def unused_mechanism(
    code: Code, scope: Sequence[Unit], *, needs: Sequence[Need] = ()
) -> Iterator[Observation]:
    """Find code that gets its result without the means that the stage teaches."""
    for need in needs:
        start = code.named(need.only) if need.only else list(scope)
        for unit in _with_helpers(code, start, sure=True) if need.never else ():
            near = [f for f in code.units if f.is_constructor and f.owner is unit.owner]
            near = _with_helpers(code, [unit, *near], sure=True) if need.unless else []
            if any(any(patterns.find(need.unless, each)) for each in near):
                continue
            for node in _outside_errors(need.never, unit):
                seen = f"`{unit.title}` {need.fault}: see {_in_context(unit, node)}."
                yield Observation(unit, node, seen, need.cost)
        # What is missing from unfinished work may be about to be written.
        for base in code.named([need.builds_on]) if not code.unwritten else ():
            for unit in (each for each in start if not _are_joined(code, each, base)):
                yield Observation(unit, unit.node, f"`{unit.title}` {need.fault}.", need.cost)
        if need.signs and any(unit.function for unit in start) and not code.unwritten:
            units = _with_helpers(code, start, sure=False)
            if not any(any(patterns.find(need.signs, unit)) for unit in units):
                first = next(f for f in start if f.function or f.owner)
                name = f"`{first.title}`" if need.only else "This code"
                yield Observation(first, first.node, f"{name} {need.fault}.", need.cost)


def _outside_errors(signs: Sequence[str], unit: Unit) -> Iterator[ast.AST]:
    """Find signs, except in the message of an error, which may mention anything."""
    for node in patterns.find(signs, unit):
        if not any(isinstance(each, ast.Raise) for each in unit.around(node)):
            yield node


def _are_joined(code: Code, one: Unit, other: Unit) -> bool:
    first, second = (set(_with_helpers(code, [each], sure=True)) for each in (one, other))
    is_thin = min(len(one.parents), len(other.parents)) < _THIN
    return other in first or one in second or (is_thin and bool(first & second))


def _with_helpers(code: Code, start: Sequence[Unit], *, sure: bool) -> list[Unit]:
    """Add the functions that these use. Unless `sure`, add all that they may use, by name."""
    found = list(start)
    for unit in found:
        plain = {node.id for node in unit.all(ast.Name)}
        nodes = unit.all(ast.Attribute)
        members = {n.attr for n in nodes if not sure or unit.is_self(n.value)}
        family = code.family(unit.owner) if unit.owner else []
        for other in (each for each in code.units if each not in found):
            if other.owner:
                is_helper = other.owner.short_name in plain - code.interface
                is_near = other.owner in family or not sure
                is_used = is_helper or (is_near and other.short_name in members)
            elif other.function:
                is_used = other.name in plain or (not sure and other.name in members)
            else:
                is_used = not sure and bool(other.locals & plain)
            if is_used:
                found.append(other)
    return found


def _in_context(unit: Unit, node: ast.AST) -> str:
    """Quote a node; or the expression around it, if it is too small to recognise."""
    parent = unit.parents.get(node)
    is_small = isinstance(node, ast.Constant | ast.Name) and isinstance(parent, ast.expr)
    is_callee = isinstance(parent, ast.Call) and last_name(parent) == last_name(node)
    return quote(parent if parent and (is_small or is_callee) else node)
