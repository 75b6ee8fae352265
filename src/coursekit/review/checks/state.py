"""State that outsiders can change."""

import ast
from collections.abc import Iterator, Sequence

from coursekit.review.code import Class, Code, Function, Observation, last_name, listed

CHANGES_A_LIST = ("append", "extend", "insert", "pop", "remove", "clear", "sort", "reverse")
_CHANGES = (*CHANGES_A_LIST, "add", "discard", "update", "setdefault", "popleft", "appendleft")
_COLLECTIONS = ("list", "dict", "set", "deque", "defaultdict", "Counter", "sorted")


def open_state(
    code: Code,
    scope: Sequence[Function],
    *,
    allow: Sequence[str] = (),
    stateless: bool = False,
    shared_only: bool = False,
) -> Iterator[Observation]:
    """Find public attributes, setters, leaked collections, and state that objects share.

    If `stateless`, a class of the tasks may have public attributes, but may change none.
    """
    for each in code.classes if not shared_only else ():
        if methods := [function for function in scope if function.owner is each]:
            is_asked = any(each in code.family(c) for c in code.classes if c.name in code.interface)
            if stateless:
                yield from _remembered(methods) if is_asked else ()
            elif is_asked or not (code.interface & _names(code) or each.name.startswith("_")):
                yield from _public(each, methods, allow, is_asked)
                yield from _doors(each, methods, allow)
    for function in scope:
        yield from _shared(code, function) if function.name else ()


def changed_collections(function: Function) -> Iterator[ast.expr]:
    """Yield each expression that is changed in place, as `x` is by `x.append(1)` or `x[0] = 1`."""
    for call in function.all(ast.Call):
        if isinstance(call.func, ast.Attribute) and call.func.attr in _CHANGES:
            yield call.func.value
    yield from (n.value for n in function.all(ast.Subscript) if not isinstance(n.ctx, ast.Load))


def _names(code: Code) -> set[str]:
    return {each.name for each in code.classes}


def _is_collection(node: ast.AST | None) -> bool:
    match node:
        case ast.BinOp(left):
            return _is_collection(left)
        case ast.Call():
            return last_name(node) in _COLLECTIONS
    return isinstance(node, ast.List | ast.Dict | ast.Set | ast.ListComp | ast.DictComp)


def _public(
    of: Class, methods: list[Function], allow: Sequence[str], is_asked: bool
) -> Iterator[Observation]:
    live = {
        name: v
        for c in reversed(of.live.__mro__[:-1] if of.live else ())
        for name, v in vars(c).items()
    }
    if "__setattr__" in live or (of.is_record and not is_asked):
        return
    found = [(f, store.name, store.node) for f in methods for store in f.stores]
    if of.is_record and "_fields" not in live:
        fields = (each.target for each in of.functions[0].all(ast.AnnAssign))
        found += [(of.functions[0], last_name(target), target) for target in fields]
    # A class of the student's own may hold plain facts in public. What it changes is its state.
    later = [f for f in methods if not f.is_constructor]
    changing = {store.name for f in later for store in f.stores}
    changing |= {f.own_attribute(node) for f in later for node in changed_collections(f)}
    found = [
        (function, name, node)
        for function, name, node in found
        if not (name.startswith("_") or name in allow or isinstance(live.get(name), property))
        and (is_asked or name in changing)
    ]
    for function, _, node in found[:1]:
        names = dict.fromkeys(name for _, name, _ in found)
        them = "them" if len(names) > 1 else "it"
        yield Observation(
            function,
            node,
            f"{of.name} keeps {listed(names)} in public, so any other code can change {them}.",
            f"{of.name} then cannot keep its own rules true, and you cannot store {them} in "
            "another way without checking the whole program.",
        )


def _doors(of: Class, methods: list[Function], allow: Sequence[str]) -> Iterator[Observation]:
    """Find a public method that hands out a private collection, or stores whatever it is given."""
    held = {s.name for f in of.functions for s in f.stores if _is_collection(s.value)}
    for function in methods:
        if not function.name or function.name.startswith("_") or function.name in allow:
            continue
        for node in function.all(ast.Return):
            if node.value and (name := function.own_attribute(node.value)) in held:
                yield Observation(
                    function,
                    node,
                    f"`{function.title}` hands out `{name}`, the object's own collection.",
                    f"A caller can add to it or empty it, and {of.name} will not know. A rule "
                    "about what it may hold would be impossible to keep.",
                )
        is_setter = function.name.startswith("set_") or "setter" in map(
            last_name, function.decorators
        )
        for store in function.stores if is_setter and len(function.body) == 1 else ():
            if isinstance(store.value, ast.Name):
                yield Observation(
                    function,
                    store.node,
                    f"`{function.title}` lets any code put any value in `{store.name}`.",
                    f"That is the same as a public attribute: {of.name} cannot keep its own "
                    "rules true, and a wrong value could come from anywhere.",
                )


def _remembered(methods: list[Function]) -> Iterator[Observation]:
    for function in (f for f in methods if not f.is_constructor):
        changed = [*(store.node for store in function.stores), *changed_collections(function)]
        for node in filter(function.own_attribute, changed):
            yield Observation(
                function,
                node,
                f"`{function.title}` remembers something in `{function.own_attribute(node)}`.",
                "The same object serves every caller, so what one call leaves there can change "
                "the result of another. Using it in two places at once would be unsafe.",
            )


def _shared(code: Code, function: Function) -> Iterator[Observation]:
    found: list[tuple[ast.AST, str]] = [(n, n.names[0]) for n in function.all(ast.Global)]
    own = {s.name for c in code.classes for f in c.functions for s in f.stores}
    for node in changed_collections(function):
        value, name = function.value_of(node), function.own_attribute(node)
        if name and name not in own and function.owner and function.owner.live:
            value = vars(function.owner.live).get(name)
        if isinstance(value, list | dict | set) and not _is_memo(function, node):
            found.append((node, last_name(node)))
    for target in function.all(ast.Attribute):
        if isinstance(target.ctx, ast.Store) and code.class_of(function.value_of(target.value)):
            found.append((target, target.attr))
    for place, name in found if function.name != "__init_subclass__" else ():
        yield Observation(
            function,
            place,
            f"`{function.title}` changes `{name}`, which belongs to the whole program and not "
            "to one object.",
            "Everything that uses it shares it, so two objects, or two tests, can no longer work "
            "independently.",
        )


def _is_memo(function: Function, table: ast.expr) -> bool:
    """Whether a table is filled only where a key is missing, to save working it out again."""
    tests = (n.test for n in function.around(table) if isinstance(n, ast.If))
    is_lookup = any(f"not in {ast.unparse(table)}" in ast.unparse(test) for test in tests)
    return (
        is_lookup
        and isinstance(function.parents[table], ast.Subscript)
        and not any(last_name(call) == "id" for call in function.all(ast.Call))
    )
