"""State that outsiders can change."""

import ast
from collections import ChainMap
from collections.abc import Iterator, Sequence

from coursekit.review.checks.guarding import unguarded
from coursekit.review.checks.leaks import leaked
from coursekit.review.code import Code, Observation, is_record, listed, value_of
from coursekit.review.uses import changed_collections
from coursekit.syntax.index import Class, Unit
from coursekit.syntax.nodes import last_name


def open_state(
    code: Code,
    scope: Sequence[Unit],
    *,
    allow: Sequence[str] = (),
    stateless: bool = False,
    shared_only: bool = False,
    every_class: bool = False,
) -> Iterator[Observation]:
    """Find public attributes, setters, leaked collections, and state that objects share.

    If `stateless`, a class of the tasks may have public attributes, but may change none. If
    `every_class`, the student's own helper classes must keep what changes private too.
    """
    asks_for_a_class = any(each.name in code.interface for each in code.classes)
    for each in code.classes if not shared_only else ():
        if methods := [unit for unit in scope if unit.owner is each]:
            is_asked = any(each in code.family(c) for c in code.classes if c.name in code.interface)
            if stateless:
                yield from _remembered(methods) if is_asked else ()
            elif is_asked or not (asks_for_a_class or each.short_name.startswith("_")):
                yield from _public(each, methods, allow, is_asked)
                yield from _doors(code, each, methods, allow)
    for unit in scope:
        yield from _shared(code, unit, allow) if unit.function else ()
    if every_class:
        yield from unguarded(code, scope)


def _public(
    of: Class, methods: list[Unit], allow: Sequence[str], is_asked: bool
) -> Iterator[Observation]:
    classes = of.live.__mro__[:-1] if of.live else ()
    live = ChainMap(*(dict(vars(each)) for each in classes))
    if "__setattr__" in live or (is_record(of) and not is_asked):
        return
    found = [(f, store.name, store.node) for f in methods for store in f.stores]
    if is_record(of) and "_fields" not in live:
        fields = (each.target for each in of.all(ast.AnnAssign))
        found += [(of, last_name(target), target) for target in fields]
    # A class of the student's own may hold plain facts in public. What it changes is its state.
    later = [f for f in methods if not f.is_constructor]
    changing = {store.name for f in later for store in f.stores}
    changing |= {f.own_attribute(node) for f in later for node in changed_collections(f)}
    found = [
        (unit, name, node)
        for unit, name, node in found
        if not (name.startswith("_") or name in allow or isinstance(live.get(name), property))
        and (is_asked or name in changing)
    ]
    if found:
        unit, _, node = found[0]
        names = dict.fromkeys(name for _, name, _ in found)
        them = "them" if len(names) > 1 else "it"
        yield Observation(
            unit,
            node,
            f"{of.name} keeps {listed(names)} in public, so any other code can change {them}.",
            f"{of.name} then cannot keep its own rules true, and you cannot store {them} in "
            "another way without checking the whole program. Try a name that starts with an "
            "underscore, and a property for what others need to read.",
        )


def _doors(
    code: Code, of: Class, methods: list[Unit], allow: Sequence[str]
) -> Iterator[Observation]:
    """Find a public method that hands out a private collection, or stores whatever it is given."""
    for unit in methods:
        if not unit.function or unit.short_name.startswith("_") or unit.short_name in allow:
            continue
        yield from leaked(code, of, unit)
        is_setter = unit.short_name.startswith("set_") or "setter" in unit.decorators
        for store in unit.stores if is_setter and len(unit.body) == 1 else ():
            if isinstance(store.value, ast.Name):
                yield Observation(
                    unit,
                    store.node,
                    f"`{unit.title}` lets any code put any value in `{store.name}`.",
                    f"That is the same as a public attribute: {of.name} cannot keep its own "
                    "rules true, and a wrong value could come from anywhere. If the value must "
                    "change, try a method that is named for what happens, and works it out itself.",
                )


def _remembered(methods: list[Unit]) -> Iterator[Observation]:
    for unit in (f for f in methods if not f.is_constructor):
        changed = [*(store.node for store in unit.stores), *changed_collections(unit)]
        for node in filter(unit.own_attribute, changed):
            yield Observation(
                unit,
                node,
                f"`{unit.title}` remembers something in `{unit.own_attribute(node)}`.",
                "The same object serves every caller, so what one call leaves there can change "
                "the result of another. Try a local variable, or ask the object that the fact "
                "is about.",
            )


def _shared(code: Code, unit: Unit, allow: Sequence[str]) -> Iterator[Observation]:
    found: list[tuple[ast.AST, str]] = [(n, n.names[0]) for n in unit.all(ast.Global)]
    own = {s.name for c in code.classes for f in c.methods for s in f.stores}
    for node in changed_collections(unit):
        value, name = value_of(unit, node), unit.own_attribute(node)
        if name and name not in own and unit.owner and unit.owner.live:
            value = vars(unit.owner.live).get(name)
        if isinstance(value, list | dict | set) and not _is_memo(unit, node):
            found.append((node, last_name(node)))
    for target in (each for each in unit.all(ast.Attribute) if each.attr not in allow):
        if isinstance(target.ctx, ast.Store) and code.class_of(value_of(unit, target.value)):
            found.append((target, target.attr))
    for place, name in found if unit.short_name != "__init_subclass__" else ():
        yield Observation(
            unit,
            place,
            f"`{unit.title}` changes `{name}`, which belongs to the whole program and not "
            "to one object.",
            "Everything that uses it shares it, so two objects, or two tests, can no longer work "
            "independently. Try giving each one its own.",
        )


def _is_memo(unit: Unit, table: ast.expr) -> bool:
    """Whether a table is filled only where a key is missing, to save working it out again."""
    tests = (n.test for n in unit.around(table) if isinstance(n, ast.If))
    is_lookup = any(f"not in {ast.unparse(table)}" in ast.unparse(test) for test in tests)
    return (
        is_lookup
        and isinstance(unit.parents[table], ast.Subscript)
        and not any(last_name(call) == "id" for call in unit.all(ast.Call))
    )
