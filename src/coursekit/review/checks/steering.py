"""True-or-false values that steer the code, where a `return` or a second class would be plainer."""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum

from coursekit.review.code import Code, Observation, is_record, listed, value_of
from coursekit.review.uses import (
    changing,
    conditions,
    methods_of,
    returned_attribute,
    statement_count,
    values_given,
    with_own_methods,
)
from coursekit.syntax.index import Class, Unit
from coursekit.syntax.nodes import last_name

_MANY = 3
_TWO_FUNCTIONS = 7  # Statements in a function that is nothing but `if flag: ... else: ...`.


def steering_flags(code: Code, scope: Sequence[Unit]) -> Iterator[Observation]:
    """Find a flag that stands for a kind of object, for a result, or for a second function."""
    for each in (c for c in code.classes if c in scope):
        yield from _kinds(code, scope, each)
    for unit in (each for each in scope if each.function):
        yield from _result_in_an_attribute(code, unit)
        yield from _variables(unit)
        yield from _parameters(code, unit)


def _is_truth(node: ast.AST | None) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, bool)


def _switches(code: Code, unit: Unit) -> set[str]:
    """Name the parameters to which some call, or a default, gives `True` or `False`."""
    if not unit.function:
        return set()
    arguments = unit.function.args
    names = [each.arg for each in arguments.args]
    pairs: list[tuple[str | None, ast.expr | None]] = []
    pairs += zip(reversed(names), reversed(arguments.defaults), strict=False)
    pairs += zip((a.arg for a in arguments.kwonlyargs), arguments.kw_defaults, strict=True)
    if unit.owner and "staticmethod" not in unit.decorators:
        names = names[1:]
    called = {unit.short_name, unit.owner.short_name if unit.owner and unit.is_constructor else ""}
    for call in (call for each in code.units for call in each.all(ast.Call)):
        if last_name(call) in called - {""}:
            pairs += zip(names, call.args, strict=False)
            pairs += ((each.arg, each.value) for each in call.keywords)
    return {name for name, value in pairs if name and _is_truth(value)}


def _fixed_flags(code: Code, of: Class) -> set[str]:
    """Name the true-or-false attributes that an object is made with, and that never change."""
    names = set()
    for unit in (each for each in of.methods if each.is_constructor):
        given = _switches(code, unit)
        given |= {a.arg for a in unit.parameters if last_name(a.annotation) == "bool"}
        given |= {a.arg for a in unit.parameters if a.arg.startswith("is_")}
        for name, value, _ in unit.stores:
            is_given = isinstance(value, ast.Name) and value.id in given
            if is_given or isinstance(value, ast.Compare) or _is_truth(value):
                names.add(name)
    for node in of.all(ast.Name):
        annotation = getattr(of.parents.get(node), "annotation", None)
        if _is_truth(of.assigned(node)) or last_name(annotation) == "bool":
            names.add(node.id)
    changed = {name for each in code.classes for name in changing(each)}
    for unit in code.units:
        stored = (node for node in unit.all(ast.Attribute) if isinstance(node.ctx, ast.Store))
        changed |= {node.attr for node in stored if not unit.is_self(node.value)}
        calls = (call for call in unit.all(ast.Call) if last_name(call).endswith("replace"))
        changed |= {each.arg or "" for call in calls for each in call.keywords}
    return names - changed


def _kinds(code: Code, scope: Sequence[Unit], of: Class) -> Iterator[Observation]:
    if is_record(of) and of.name in code.interface:
        return
    fixed = _fixed_flags(code, of)
    flag_of = {name: name for name in fixed}
    flag_of |= {f.short_name: n for f in of.methods if (n := returned_attribute(f)) in fixed}
    # Other code may ask a class for its constant: that is the class answering for itself.
    in_objects = {store.name for unit in of.methods for store in unit.stores}
    tests = [
        (unit, test, flag_of[last_name(test)])
        for unit in scope
        if unit.function and not unit.is_constructor and not unit.is_operator
        for test in conditions(unit)
        if last_name(test) in flag_of and not isinstance(test, ast.Name)
        if (unit.owner and of in code.family(unit.owner)) or flag_of[last_name(test)] in in_objects
    ]
    places = Counter(name for _, name in {(unit, name) for unit, _, name in tests})
    is_parent = any(of in code.family(each)[1:] for each in code.classes)
    is_told_by_children = is_parent and any(name in in_objects for name in places)
    if len(places) > 1 or max(places.values(), default=0) > 1 or is_told_by_children:
        unit, test, _ = tests[0]
        yield Observation(
            unit,
            test,
            f"{of.name} uses `True` or `False` to say which kind it is: see "
            f"{listed(sorted(places))}. That chooses what happens in "
            f"{listed(each.title for each, _, _ in tests)}.",
            "One more kind would need another such value, and another branch in each of those "
            "places. Try one class for each kind, with a method of the same name in each.",
        )


def _result_in_an_attribute(code: Code, unit: Unit) -> Iterator[Observation]:
    """Find a call of a helper that returns nothing, and then a test of the flag that it sets."""
    methods = methods_of(code, unit.owner)
    # What callers can ask for, or what keeps a loop going, is real state.
    lasting = {returned_attribute(each) for each in methods.values()}
    for each in methods.values():
        loops = (loop for loop in each.all(ast.While) if not each.short_name.startswith("_"))
        lasting |= {each.own_attribute(node) for loop in loops for node in ast.walk(loop.test)}
    results = [node.value for node in unit.all(ast.Return) if node.value]
    # A result that is set back to None for each use is as short-lived as a flag.
    later = (s for each in methods.values() if not each.is_constructor for s in each.stores)
    emptied = {s.name for s in later if isinstance(s.value, ast.Constant) and s.value.value is None}
    results += (node.left for node in unit.all(ast.Compare))
    for test in (*conditions(unit), *results):
        name = unit.own_attribute(test)
        for statement in unit.all(ast.Expr) if name and name not in lasting else ():
            helper = methods.get(unit.own_attribute(getattr(statement.value, "func", statement)))
            if not helper or not helper.short_name.startswith("_"):
                continue
            stores = (s for each in with_own_methods(code, helper) for s in each.stores)
            values = [store.value for store in stores if store.name == name]
            is_set = any(_is_truth(value) or isinstance(value, ast.Compare) for value in values)
            if name in emptied:
                is_set = any(isinstance(value_of(unit, value), Enum) for value in values)
            if is_set and statement.lineno < test.lineno:
                yield Observation(
                    unit,
                    test,
                    f"`{unit.title}` calls `{helper.short_name}`, and then reads `{name}` to "
                    "learn what happened.",
                    "The call does not show that it gives an answer, and an old value can be left "
                    f"there for next time. Try letting `{helper.short_name}` return its answer.",
                )


def _variables(unit: Unit) -> Iterator[Observation]:
    tests = [test for test in conditions(unit) if isinstance(test, ast.Name)]
    tests = [test for test in tests if sum(map(_is_truth, values_given(unit, test.id))) > 1]
    if len(tests) >= _MANY:
        yield Observation(
            unit,
            tests[0],
            f"`{unit.title}` remembers what has happened in true-or-false variables, and tests "
            f"them {len(tests)} times: {listed(test.id for test in tests)}.",
            "To know whether a line runs, you must follow every place that sets them. Try a "
            "smaller function that uses `return` as soon as it knows the answer.",
        )


def _parameters(code: Code, unit: Unit) -> Iterator[Observation]:
    names = {each.arg for each in unit.parameters}
    tests = [test for test in conditions(unit) if isinstance(test, ast.Name) and test.id in names]
    if not tests or unit.is_constructor or unit.name in code.asked:
        return
    switches = _switches(code, unit)
    tests = [test for test in tests if test.id in switches]
    is_two_functions = any(
        isinstance(each, ast.If) and each.orelse and statement_count(unit) >= _TWO_FUNCTIONS
        for test in tests
        for each in unit.around(test)
        if [each] == unit.body
    )
    if len(tests) > 1 or is_two_functions:
        yield Observation(
            unit,
            tests[0],
            f"`{unit.title}` does different things, chosen by a `True` or `False` from its "
            f"caller: {listed(test.id for test in tests)}.",
            "A change for one caller can break the others, and a new case needs another such "
            "parameter. Try one function for each case, each with a name that says what it does.",
        )
