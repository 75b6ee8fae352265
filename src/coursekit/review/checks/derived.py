"""A stored value that other attributes already tell, and that methods must keep up to date."""

import ast
from collections.abc import Iterator, Sequence

from coursekit.review.code import Code, Observation, listed
from coursekit.review.uses import (
    ADDS,
    REMOVES,
    changed_by,
    changed_collections,
    methods_of,
    own_name,
    values_given,
    with_own_methods,
)
from coursekit.syntax.index import Class, Store, Unit
from coursekit.syntax.nodes import last_name

_COST = (
    "If one method forgets to update it, the two disagree, and no error tells you. Try working it "
    "out each time that it is needed, and not storing it."
)
_MANY = 3  # So many stored answers are too many, even if one method sets them all.

Stores = list[tuple[Unit, Store]]
Steps = set[tuple[Unit, int]]
"""The methods in which something goes up (1) or down (-1)."""


def stored_answer(code: Code, scope: Sequence[Unit]) -> Iterator[Observation]:
    """Find a number or a truth that is kept in step with other attributes by hand."""
    for each in (c for c in code.classes if c in scope):
        stores: dict[str, Stores] = {}
        for unit in each.methods:
            for store in unit.stores:
                stores.setdefault(store.name, []).append((unit, store))
        derived = {name: _worked_out_from(code, each, name, stores[name]) for name in stores}
        is_crowded = sum(map(bool, derived.values())) >= _MANY
        for name, found in reversed(stores.items()):
            places = _updaters(code, each, name)
            is_scattered = len(places) + _has_a_formula_at_the_start(code, found) > 1
            is_in_a_setter = any("setter" in method.decorators for method in places)
            sources = derived[name] if is_scattered or is_crowded or is_in_a_setter else set()
            if sources := sources or _follows(code, each, name):
                unit, store = found[-1]
                where = listed(method.short_name for method in places or [unit])
                yield Observation(
                    unit,
                    store.node,
                    f"{each.name} stores `{name}`, which follows from {listed(sorted(sources))}. "
                    f"It is kept up to date by hand, in {where}.",
                    _COST,
                )
                break


def _has_a_formula_at_the_start(code: Code, found: Stores) -> bool:
    values = ((unit, store.value) for unit, store in found if unit.is_constructor)
    return any(value and _is_arithmetic(value) and _read_by(code, f, value) for f, value in values)


def _worked_out_from(code: Code, of: Class, name: str, found: Stores) -> set[str]:
    """Name the attributes from which this one is worked out again whenever they change."""
    constants: list[object] = []
    formulas: list[tuple[Unit, ast.expr]] = []
    for unit, store in found:
        match store.value, _branch(unit, store.node):
            case ast.Constant(True), ast.If(test):
                formulas.append((unit, test))
            case ast.Constant(value), _:
                constants.append(value)
            case ast.expr() as formula, _:
                formulas.append((unit, formula))
    if not all(isinstance(each, int | float) and each is not True for each in constants):
        return set()
    if not (constants or any(_is_arithmetic(value) for _, value in formulas)):
        return set()
    read = [_read_by(code, unit, value) for unit, value in formulas if not unit.is_constructor]
    sources = set[str]().union(*read)
    if not all(read) or name in sources:
        return set()
    if len(read) > 1 and all(isinstance(value, ast.Attribute) for _, value in formulas):
        return sources  # A copy of what another object knows.
    moving = {source for source in sources if _changers(of, source)}
    # A value that stays behind when its sources change is a record of an earlier moment.
    last_formulas = {unit: value for unit, value in formulas if not unit.is_constructor}
    if any(moving & _changed_after(code, unit, value) for unit, value in last_formulas.items()):
        return set()
    if any(_stays_true(of, found, source) for source in moving):
        return set()
    return moving if all(_keeps_up(code, of, name, source) for source in moving) else set()


def _changed_after(code: Code, unit: Unit, value: ast.expr) -> set[str]:
    """Name the attributes that a method changes below an expression, also through its methods."""
    methods = methods_of(code, unit.owner)
    changes = [*(store.node for store in unit.stores), *changed_collections(unit)]
    calls = [call.func for call in unit.all(ast.Call) if unit.own_attribute(call.func) in methods]
    start = value.end_lineno or 0, value.end_col_offset or 0
    names = {
        unit.own_attribute(node)
        for node in (*changes, *calls)
        if isinstance(node, ast.expr) and (node.lineno, node.col_offset) >= start
    }
    called = (f for name in names & methods.keys() for f in with_own_methods(code, methods[name]))
    return names.union(*map(changed_by, called))


def _stays_true(of: Class, found: Stores, source: str) -> bool:
    """Whether a source goes both up and down in methods that can only turn a flag on."""
    is_on = [(f, isinstance(s.value, ast.Constant) and s.value.value is True) for f, s in found]
    only_on = {unit for unit, on in is_on if on} - {unit for unit, on in is_on if not on}
    steps = _steps(of, source)[0] | _size_changes(of, source)
    return len({direction for unit, direction in steps if unit in only_on}) > 1


def _is_arithmetic(value: ast.expr) -> bool:
    is_count = isinstance(value, ast.Call) and last_name(value) in ("len", "sum")
    return is_count or isinstance(value, ast.BinOp | ast.Compare | ast.UnaryOp | ast.IfExp)


def _read_by(code: Code, unit: Unit, value: ast.expr) -> set[str]:
    """Name the attributes that an expression reads, also through variables and methods."""
    names = {node.id for node in ast.walk(value) if isinstance(node, ast.Name)}
    arguments = names & {each.arg for each in unit.parameters[1:]}
    kept = _kept_by_setter(unit)
    if not arguments <= kept.keys():
        return set()
    parts = [value, *(given for name in names for given in values_given(unit, name))]
    read = {own_name(unit, node) for part in parts for node in ast.walk(part)}
    read |= {kept[name] for name in arguments}
    methods = methods_of(code, unit.owner)
    for name in read & methods.keys():
        for used in with_own_methods(code, methods[name]):
            if changed_by(used):
                return set()
            read |= {own_name(used, node) for node in used.all(ast.Attribute, ast.Call)}
    return read - methods.keys() - {""}


def _kept_by_setter(unit: Unit) -> dict[str, str]:
    """Return the attribute in which a setter always keeps a variable, by the variable's name."""
    return {
        store.value.id: store.name
        for store in (unit.stores if "setter" in unit.decorators else ())
        if isinstance(store.value, ast.Name) and not _branch(unit, store.node)
    }


def _changers(of: Class, name: str) -> list[Unit]:
    """Return the methods that change an attribute, or that tell its object to do something."""
    return [
        unit
        for unit in of.methods
        if not unit.is_constructor and name in changed_by(unit) | _told_by(unit)
    ]


def _told_by(unit: Unit) -> set[str]:
    calls = (node.value for node in unit.all(ast.Expr) if isinstance(node.value, ast.Call))
    return {unit.own_attribute(c.func.value) for c in calls if isinstance(c.func, ast.Attribute)}


def _updaters(code: Code, of: Class, name: str) -> list[Unit]:
    """Return the methods that must remember an attribute. A helper stands for its callers."""
    found = []
    for unit in _changers(of, name):
        callers = [f for f in of.methods if unit.short_name in map(last_name, f.all(ast.Call))]
        reads = set(map(unit.own_attribute, unit.all(ast.Attribute)))
        is_refresh = unit.short_name.startswith("_") and len(unit.parameters) == 1
        only_refreshes = is_refresh and reads - changed_by(unit) and not unit.all(ast.AugAssign)
        found += callers if callers and only_refreshes else [unit]
    return [unit for unit in dict.fromkeys(found) if not unit.is_constructor]


def _keeps_up(code: Code, of: Class, name: str, source: str) -> bool:
    """Whether an attribute is set whenever its source changes: by that method, or its callers."""

    methods = methods_of(code, of)

    def sets_it(start: Unit) -> bool:
        """Whether it does, or a method that it is sure to call when it changes the source."""
        found = [start]
        for unit in found:
            sure = {None, *_branches(unit, source)}
            calls = (call for call in unit.all(ast.Call) if _branch(unit, call) in sure)
            called = (methods.get(unit.own_attribute(call.func)) for call in calls)
            found += [each for each in called if each and each not in found]
        return any(name in changed_by(f) and not _only_resets(f, name, source) for f in found)

    for unit in (f for f in _changers(of, source) if not sets_it(f)):
        callers = [f for f in of.methods if unit in with_own_methods(code, f)[1:]]
        if not (unit.short_name.startswith("_") and callers and all(map(sets_it, callers))):
            return False
    return True


def _only_resets(unit: Unit, name: str, source: str) -> bool:
    """Whether a method sets an attribute to 0 under an `if`, and changes its source elsewhere."""
    values = [store.value for store in unit.stores if store.name == name]
    is_zero = all(value and ast.unparse(value) == "0" for value in values)
    branches = _branches(unit, name)
    return is_zero and None not in branches and bool(_branches(unit, source) - branches)


def _follows(code: Code, of: Class, name: str) -> set[str]:
    """Name a collection, or another count, that this count always moves with."""
    steps, is_by_one = _steps(of, name)
    is_both_ways = len({direction for _, direction in steps}) > 1
    if not steps or not (is_by_one or is_both_ways):
        return set()
    for other in (each for each in of.members if each != name):
        other_steps, other_is_by_one = _steps(of, other)
        is_in_step = {unit for unit, _ in steps} == {unit for unit, _ in other_steps}
        is_twin = (is_by_one and other_is_by_one and is_in_step) or (
            is_both_ways and steps == other_steps
        )
        is_alike = (is_twin or steps == _size_changes(of, other)) and _together(of, name, other)
        if is_alike and _keeps_up(code, of, name, other) and _keeps_up(code, of, other, name):
            return {other}
    return set()


def _steps(of: Class, name: str) -> tuple[Steps, bool]:
    """Return where an attribute is added to or taken from, and whether that is always by 1."""
    steps: Steps = set()
    amounts = []
    for unit in of.methods:
        for store in (each for each in unit.stores if each.name == name):
            match unit.parents[store.node]:
                case ast.AugAssign(_, ast.Add() | ast.Sub() as operator, amount):
                    pass
                case ast.Assign(_, ast.BinOp(left, operator, amount)) if (
                    unit.own_attribute(left) == name
                ):
                    pass
                case _:
                    continue
            steps.add((unit, 1 if isinstance(operator, ast.Add) else -1))
            amounts.append(ast.unparse(amount))
    return steps, set(amounts) == {"1"}


def _size_changes(of: Class, name: str) -> Steps:
    """Return where a collection gains or loses an item, unless `del` changes its size too."""
    deleted = ((f, n) for f in of.methods for each in f.all(ast.Delete) for n in ast.walk(each))
    if any(unit.own_attribute(node) == name for unit, node in deleted):
        return set()
    return {
        (unit, 1 if method in ADDS else -1)
        for unit in of.methods
        for node in changed_collections(unit)
        if unit.own_attribute(node) == name
        and (method := last_name(unit.parents[node])) in (*ADDS, *REMOVES)
        and (not unit.is_constructor)
    }


def _together(of: Class, name: str, other: str) -> bool:
    """Whether no `if` lets a count move without the other attribute, as a count of aces does."""
    for unit, _ in _steps(of, name)[0]:
        # To be reset in the same branch is not to move together.
        moves = (
            store.node
            for store in unit.stores
            if store.name == name
            and (
                isinstance(unit.parents[store.node], ast.AugAssign)
                or isinstance(store.value, ast.BinOp)
            )
        )
        if not {_branch(unit, node) for node in moves} & _branches(unit, other):
            return False
    return True


def _branches(unit: Unit, name: str) -> set[ast.If | None]:
    """Return each `if` under which a method changes an attribute. None stands for no `if`."""
    changed = [*(store.node for store in unit.stores), *changed_collections(unit)]
    return {_branch(unit, node) for node in changed if unit.own_attribute(node) == name}


def _branch(unit: Unit, node: ast.AST) -> ast.If | None:
    return next((each for each in unit.around(node) if isinstance(each, ast.If)), None)
