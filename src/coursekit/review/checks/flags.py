"""Flags in place of states."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum

from coursekit.review.checks.guarding import stores_from_outside
from coursekit.review.checks.switching import comparisons
from coursekit.review.code import Code, Observation, listed, value_of
from coursekit.syntax.index import Class, Unit
from coursekit.syntax.nodes import last_name

Assignments = list[tuple[Unit, ast.AST, object]]
_UNKNOWN = object()


def flags(
    code: Code, scope: Sequence[Unit], *, most: int = 2, methods: int = 5, strict: bool = False
) -> Iterator[Observation]:
    """Find more than `most` flags in a class, or a state that more than `methods` methods test.

    If `strict`, what other code assigns counts too, and so does any state that is kept as text.
    """
    for each in code.classes:
        units = [unit for unit in scope if unit.owner is each]
        assigned = _assignments(units)
        for unit, target in stores_from_outside(code, each) if strict else ():
            assigned[target.attr] += _values(unit, target)
        raised = {name: found for name, found in assigned.items() if _is_flag(found)}
        if len(raised) > most:
            unit, node, _ = next(iter(raised.values()))[0]
            cost = (
                "Nothing stops a combination that makes no sense, and each method must keep them "
                "all right. Try returning a result, or working it out when it is needed. If it "
                "must be remembered, try one attribute that says which state the object is in."
            )
            if len(raised) == 1:
                cost = (
                    "A method can forget to update it, and then an old value is used. Try "
                    "returning the answer, or working it out when it is needed."
                )
            seen = f"{each.name} tracks its state in true-or-false values: {listed(raised)}."
            yield Observation(unit, node, seen, cost)
        for name, found in assigned.items():
            yield from _codes(each, units, name, found, strict)
        yield from _tested_everywhere(each, units, assigned, methods)


def _assignments(units: Sequence[Unit]) -> dict[str, Assignments]:
    """Return what each attribute is set to. An entry of a dictionary counts as an attribute."""
    found: dict[str, Assignments] = defaultdict(list)
    for unit in units:
        targets: list[tuple[str, ast.expr]] = [(s.name, s.node) for s in unit.stores]
        if not unit.function:
            targets += [(n.id, n) for n in unit.all(ast.Name) if isinstance(n.ctx, ast.Store)]
        for node in unit.all(ast.Subscript):
            is_entry = isinstance(node.ctx, ast.Store) and isinstance(node.slice, ast.Constant)
            if is_entry and unit.own_attribute(node.value):
                targets.append((ast.unparse(node).partition(".")[2], node))
        for name, target in targets:
            found[name] += _values(unit, target)
    return found


def _values(unit: Unit, target: ast.expr) -> Assignments:
    value = unit.assigned(target)
    options = (value.body, value.orelse) if isinstance(value, ast.IfExp) else (value,)
    known = (value_of(unit, option) for option in options)
    return [(unit, target, _UNKNOWN if each is None else each) for each in known]


def _is_flag(found: Assignments) -> bool:
    values = [value for _, _, value in found]
    changes = any(unit.function and not unit.is_constructor for unit, _, _ in found)
    is_zero_or_one = all(type(value) is int for value in values) and set(values) == {0, 1}
    return changes and (is_zero_or_one or any(type(value) is bool for value in values))


def _codes(
    of: Class, units: Sequence[Unit], name: str, found: Assignments, strict: bool
) -> Iterator[Observation]:
    values = [value for _, _, value in found]
    if not all(type(value) in (str, int) for value in values) or len(set(values)) < 3:
        return
    tests = [
        (unit, node)
        for unit in units
        for node, subject, _ in comparisons(unit)
        if unit.own_attribute(subject) == name
    ]
    kind = "text" if type(values[0]) is str else "number"
    if len(titles := dict.fromkeys(unit.short_name for unit, _ in tests)) > 1:
        yield Observation(
            *tests[0],
            f"{of.name} keeps its state as a plain {kind} in `{name}`, and tests it in "
            f"{listed(titles)}.",
            "A mistyped value is not noticed, and a new state means editing each of those methods. "
            "Try an enum, with one member for each state.",
        )
    elif strict and kind == "text":
        unit, node, _ = found[0]
        yield Observation(
            unit,
            node,
            f"{of.name} keeps its state as a plain text in `{name}`.",
            "A mistyped value is not noticed. Try an enum, with one member for each state.",
        )


def _tested_everywhere(
    of: Class, units: Sequence[Unit], assigned: dict[str, Assignments], most: int
) -> Iterator[Observation]:
    names = {"phase", "state"}
    for name, found in assigned.items():
        if len({id(value) for _, _, value in found if isinstance(value, Enum)}) > 2:
            names.add(name.strip("_"))
    tests = [
        (unit, node)
        for unit in units
        for node, subject, others in comparisons(unit)
        if last_name(subject).strip("_") in names
        and any(isinstance(value_of(unit, other), Enum) for other in others)
    ]
    titles = dict.fromkeys(unit.short_name for unit, _ in tests)
    if len(titles) > most or len(tests) > 2 * most:
        yield Observation(
            *tests[0],
            f"{of.name} asks which state it is in {len(tests)} times, in {listed(titles)}.",
            "The rules of one state are spread over all of them, so a new state means editing "
            "each, and a forgotten test lets a wrong call through. Try keeping the rules of each "
            "state together, in a class of its own.",
        )
