"""Branching on a class or a name, where a method should answer."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import is_dataclass
from enum import Enum

from coursekit.review.code import (
    Code,
    Observation,
    course_class,
    is_of_the_course,
    listed,
    value_of,
    values_of,
)
from coursekit.review.uses import ADDS, conditions
from coursekit.syntax.index import Unit
from coursekit.syntax.nodes import last_name, quote

_LABELS = ("name", "kind", "type", "role", "tag")
_COST = (
    "A new kind would work only after you edit this code too. Try calling a method that every "
    "kind has, so that nobody has to ask what it is. If the classes are yours, you can add one."
)
_COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def type_switch(
    code: Code,
    scope: Sequence[Unit],
    *,
    names: Sequence[str] = (),
    allow: Sequence[str] = (),
    tables: int = 0,
) -> Iterator[Observation]:
    """Find code that asks which kind of object it has, and then chooses what to do.

    That many `tables` may have the `names` as their keys.
    """
    cost = _cost_of_a_sign(code, allow)
    factories = _lone_factories(code, scope)
    for unit in scope:
        if not unit.is_operator:
            yield from _by_class(code, unit, names, allow)
            yield from _by_looks(code, unit, cost)
            if names or unit not in factories:
                yield from _by_name(unit, names, cost)
    yield from list(_tables(scope, names))[tables:]
    yield from _by_tag(code, scope, cost)


def _cost_of_a_sign(code: Code, allow: Sequence[str]) -> str:
    """Advise on a name, a tag or an attribute that stands for a kind.

    A student cannot add a method to a given family, so its stage allows a test of the class.
    """
    for family in filter(None, map(course_class, allow)):
        if type.__subclasses__(family) and not code.class_of(family):
            return (
                "A name or an attribute is a weak sign of what an object is: if it changes, this "
                f"code can go wrong with no error. To tell one kind of `{family.__name__}` from "
                "another, try using the class itself, as `isinstance` does."
            )
    return _COST


def comparisons(unit: Unit) -> Iterator[tuple[ast.AST, ast.expr, list[ast.expr]]]:
    """Yield each `==`, `is`, `in (...)` and `case`: the node, its subject, and the other side."""
    for node in unit.all(ast.Compare):
        left, right = node.left, node.comparators[0]
        if isinstance(node.ops[0], ast.Eq | ast.NotEq | ast.Is | ast.IsNot):
            is_reversed = value_of(unit, left) is not None
            yield (node, right, [left]) if is_reversed else (node, left, [right])
        elif isinstance(node.ops[0], ast.In | ast.NotIn):
            yield node, left, getattr(right, "elts", [])
    for match in unit.all(ast.Match):
        for case in match.cases:
            values = (n.value for n in ast.walk(case.pattern) if isinstance(n, ast.MatchValue))
            yield case.pattern, match.subject, list(values)


def _class_tests(unit: Unit) -> Iterator[tuple[ast.AST, ast.AST, Sequence[ast.AST | None]]]:
    for call in unit.all(ast.Call):
        if last_name(call) in ("isinstance", "issubclass") and len(call.args) == 2:
            yield call, call.args[0], list(ast.walk(call.args[1]))
    yield from comparisons(unit)
    for pattern in unit.all(ast.MatchClass):
        yield pattern, pattern, [pattern.cls]
    if (
        any(last_name(n) in ("type", "__class__") for n in unit.all(ast.Name, ast.Attribute))
        or not unit.function
    ):
        for table in unit.all(ast.Dict):
            yield table, table, table.keys


def _by_class(
    code: Code, unit: Unit, names: Sequence[str], allow: Sequence[str]
) -> Iterator[Observation]:
    tests: list[tuple[ast.AST, type]] = []
    for node, subject, others in _class_tests(unit):
        if not _is_validation(unit, node, subject):
            values = values_of(unit, others)
            values += (each for value in values[:1] if type(value) is tuple for each in value)
            tests += [(node, v) for v in values if _is_a_kind(v, allow)]
    if _words_records(unit, [kind for _, kind in tests], names):
        tests = []
    kinds = [kind.__name__ for _, kind in tests]
    for node, kind in tests:
        has_family = any(map(is_of_the_course, kind.__mro__[1:]))
        is_choice = len(set(kinds)) > 1 and len({id(n) for n, _ in tests}) > 1
        if has_family or is_choice or kind.__name__ in names:
            seen = f"`{unit.title}` asks which class an object has: {listed(kinds)}."
            yield Observation(unit, node, seen, _COST)


def _by_looks(code: Code, unit: Unit, cost: str) -> Iterator[Observation]:
    """Find a kind that is told by the attributes of an object, or by the name of its class."""
    for node in unit.all(ast.Attribute, ast.Call):
        if isinstance(node, ast.Call) and _is_probe(code, unit, node):
            seen = f"`{unit.title}` tells objects apart by what they have: see {quote(node)}."
            yield Observation(unit, node, seen, cost)
        elif _is_class_name(node) and not _is_only_shown(unit, node):
            seen = f"`{unit.title}` uses the name of an object's class: see {quote(node)}."
            yield Observation(unit, node, seen, cost)


def _words_records(unit: Unit, kinds: Sequence[type], names: Sequence[str]) -> bool:
    """Whether a function only turns plain records into text, to keep the wording in one place."""
    results = [node.value for node in unit.all(ast.Return) if node.value]
    is_wording = sum(isinstance(each, ast.JoinedStr) for each in results) * 2 > len(results)
    return is_wording and all(is_dataclass(kind) and kind.__name__ not in names for kind in kinds)


def _is_probe(code: Code, unit: Unit, call: ast.Call) -> bool:
    """Whether a call asks if an object has some attribute.

    To read a yes-or-no fact that only some of the course's objects have is not to ask their kind.
    """
    match last_name(call), call.args:
        case "getattr", [subject, ast.Constant(name), default]:
            is_fact = value_of(unit, default) is False or call in conditions(unit)
        case "hasattr", [subject, key]:
            name = value_of(unit, key)
            is_fact = name in map(last_name, getattr(unit.parents.get(call), "values", ()))
        case _:
            return False
    if is_fact and not any(name in each.members for each in code.classes):
        return False
    is_own_lazy_value = unit.is_self(subject) and any(s.name == name for s in unit.stores)
    return not (is_own_lazy_value or _is_validation(unit, call, subject))


def _is_a_kind(value: object, allow: Sequence[str]) -> bool:
    if not (isinstance(value, type) and is_of_the_course(value)):
        return False
    is_allowed = any(each.__name__ in allow for each in value.__mro__)
    return not (is_allowed or issubclass(value, Enum | BaseException))


def _is_class_name(node: ast.AST) -> bool:
    is_name = isinstance(node, ast.Attribute) and node.attr in ("__name__", "__qualname__")
    return is_name and last_name(getattr(node, "value", None)) in ("type", "__class__")


def _is_only_shown(unit: Unit, node: ast.AST) -> bool:
    around = list(unit.around(node))
    is_text = any(isinstance(each, ast.Raise | ast.JoinedStr) for each in around)
    return is_text and "getattr" not in map(last_name, around)


def _is_validation(unit: Unit, node: ast.AST, subject: ast.AST) -> bool:
    """Whether a test only refuses an argument."""
    statement = next((n for n in unit.around(node) if isinstance(n, ast.stmt)), None)
    if isinstance(statement, ast.Assert):
        return True
    if not isinstance(statement, ast.If):
        return False
    refusals = [s for s in (statement.body[0], *statement.orelse[:1]) if isinstance(s, ast.Raise)]
    is_argument = not unit.own_attribute(subject) or unit.is_constructor
    is_in_a_ladder = statement in getattr(unit.parents.get(statement), "orelse", ())
    return (
        bool(refusals)
        and is_argument
        and not (is_in_a_ladder and refusals[0] not in statement.body)
    )


def _by_name(unit: Unit, names: Sequence[str], cost: str) -> Iterator[Observation]:
    for node, subject, others in comparisons(unit):
        texts = [text for text in values_of(unit, others) if type(text) is str]
        is_label = isinstance(subject, ast.Attribute) and subject.attr.strip("_") in _LABELS
        is_search = any(isinstance(n, _COMPREHENSIONS | ast.Assert) for n in unit.around(node))
        # An enum's `name` is in capitals, and a stage that lists names has said which ones matter.
        if set(texts) & set(names) or (
            is_label and not (names or is_search) and any(t and not t.isupper() for t in texts)
        ):
            seen = f"`{unit.title}` looks for one particular name: see {quote(node)}."
            yield Observation(unit, node, seen, cost)


def _tables(scope: Sequence[Unit], names: Sequence[str]) -> Iterator[Observation]:
    for unit in (each for each in scope if not each.is_operator):
        for table in unit.all(ast.Dict):
            keys = [key for key in values_of(unit, table.keys) if type(key) is str]
            if len(known := [key for key in keys if key in names]) > 1:
                seen = f"`{unit.title}` has its own table of the kinds, by name: {listed(known)}."
                yield Observation(unit, table, seen, _COST)


def _by_tag(code: Code, scope: Sequence[Unit], cost: str) -> Iterator[Observation]:
    """Find a value that never changes, and that several functions compare with a list of kinds."""
    changing = {s.name for f in code.units if not f.is_constructor for s in f.stores}
    changing |= {
        _key(node)
        for f in code.units
        for node in f.all(ast.Subscript)
        if isinstance(node.ctx, ast.Store) and not f.is_constructor
    }
    # What each class sets to a literal of its own is a tag, whatever it is called.
    fixed = {
        last_name(target)
        for f in code.units
        for target in (
            f.all(ast.Name) if f.owner and not f.function else [s.node for s in f.stores]
        )
        if isinstance(f.assigned(target), ast.Constant)
    }
    uses: dict[str, dict[Unit, tuple[ast.AST, set[str]]]] = defaultdict(dict)
    for unit in scope:
        for node, subject, others in comparisons(unit):
            name, word = _tag_of(subject)
            is_tag = word in (*_LABELS, "mode", "style")
            is_fixed = (is_tag or unit.own_attribute(subject) in fixed) and name not in changing
            for value in values_of(unit, others) if is_fixed else ():
                if type(value) in (str, int) or (is_tag and code.class_of(type(value))):
                    label = value.name if isinstance(value, Enum) else str(value)
                    uses[name].setdefault(unit, (node, set()))[1].add(label)
    for name, places in uses.items():
        if len(places) == 1 and _is_factory(code, *places):
            continue
        sizes = sorted(len(values) for _, values in places.values())
        if sizes[-1] > 2 or (len(sizes) > 1 and sizes[-1] > 1):
            unit, (node, _) = next(iter(places.items()))
            titles = listed(each.title for each in places)
            yield Observation(
                unit, node, f"The value of `{name}` chooses what happens in {titles}.", cost
            )


def _key(node: ast.AST) -> str:
    """Return `kind` for `x["kind"]` and `x.get("kind")`, and nothing for any other expression."""
    match node:
        case ast.Subscript(_, ast.Constant(str(key))):
            return key
        case ast.Call(ast.Attribute(_, "get"), [ast.Constant(str(key)), *_]):
            return key
    return ""


def _tag_of(subject: ast.expr) -> tuple[str, str]:
    """Return the name of what is compared, and its last word: `kind` for an item of `_kinds`."""
    if isinstance(subject, ast.Subscript) and not _key(subject):
        name = last_name(subject.value)
        word = name.strip("_").rpartition("_")[2]
        return name, word[:-1] if word.endswith("s") else ""
    name = _key(subject) or last_name(subject)
    return name, name.strip("_").rpartition("_")[2]


def _lone_factories(code: Code, scope: Sequence[Unit]) -> set[Unit]:
    """Return the factories whose labels no other function compares with a text."""
    askers: dict[str, set[Unit]] = defaultdict(set)
    for unit in scope:
        for _, subject, others in comparisons(unit):
            label = last_name(subject).strip("_")
            if label in _LABELS and str in map(type, values_of(unit, others)):
                askers[label].add(unit)
    shared = {unit for units in askers.values() if len(units) > 1 for unit in units}
    return {
        unit for unit in set[Unit]().union(*askers.values()) - shared if _is_factory(code, unit)
    }


def _is_factory(code: Code, unit: Unit) -> bool:
    """Whether a function returns, or collects, new objects of several of the student's classes."""
    results = [node.value for node in unit.all(ast.Return)]
    results += [unit.assigned(node) for node in unit.all(ast.Subscript)]
    results += [new for call in unit.all(ast.Call) if last_name(call) in ADDS for new in call.args]
    variables = {each.id for each in results if isinstance(each, ast.Name)}
    results += [unit.assigned(node) for node in unit.all(ast.Name) if node.id in variables]
    called = values_of(unit, (each.func for each in results if isinstance(each, ast.Call)))
    return len(set(filter(None, map(code.class_of, called)))) > 1
