"""An object's own collection that reaches a caller, bare or inside another value."""

import ast
from collections.abc import Iterator

from coursekit.review.code import Code, Observation, is_record, value_of
from coursekit.review.uses import changed_collections, methods_of, values_given
from coursekit.syntax.index import Class, Unit
from coursekit.syntax.nodes import last_name, quote

_COLLECTIONS = ("list", "dict", "set", "deque", "defaultdict", "Counter", "sorted")
_SHALLOW_COPIES = ("list", "tuple", "dict", "copy", "MappingProxyType", "iter")
_DEEPEST = 6


def leaked(code: Code, of: Class, unit: Unit) -> Iterator[Observation]:
    """Find where a method returns a collection that its object keeps."""
    results = [node.value for node in unit.all(ast.Return)]
    results += (node.value for node in unit.all(ast.Yield))
    held = _Held(code, of)
    # A record is made to be handed on, whether or not it is returned.
    calls = (call for call in unit.all(ast.Call) if call not in results)
    made = ((call, code.class_of(value_of(unit, call.func))) for call in calls)
    results += (call for call, kind in made if kind and is_record(kind) and _is_passed(unit, call))
    for result in filter(None, results):
        for name, is_inner in held.reached_by(unit, result):
            is_replaced = any(store.name == name for store in unit.stores)
            if is_replaced and name not in map(unit.own_attribute, ast.walk(result)):
                continue  # It gives the old one away, and keeps a new one.
            what = f"a collection that is kept in `{name}`" if is_inner else f"`{name}` itself"
            where = "" if unit.own_attribute(result) == name else f": see {quote(result)}"
            yield Observation(
                unit,
                result,
                f"`{unit.title}` hands out {what}, and not a copy{where}.",
                f"A caller can add to it or empty it, and {of.name} will not know. Try handing "
                "out a copy of that collection, such as a tuple.",
            )


def _is_passed(unit: Unit, node: ast.expr) -> bool:
    """Whether a value is given to a method of another object, or to a variable."""
    match unit.parents.get(node):
        case ast.Call(ast.Attribute(receiver)):
            return not unit.is_self(receiver)
        case ast.Assign([ast.Name()]):
            return True
    return False


def _is_collection(node: ast.AST | None) -> bool:
    match node:
        case ast.BinOp(left):
            return _is_collection(left)
        case ast.Call():
            return last_name(node) in _COLLECTIONS
    return isinstance(node, ast.List | ast.Dict | ast.Set | ast.ListComp | ast.DictComp)


def _holds_collections(node: ast.AST | None) -> bool:
    match node:
        case ast.Call(_, [ast.Name("list" | "set" | "dict")]):
            return last_name(node) == "defaultdict"
        case ast.DictComp(_, item) | ast.ListComp(item) | ast.List([item, *_]):
            return _is_collection(item)
        case ast.Dict(_, items):
            return bool(items) and all(map(_is_collection, items))
    return False


class _Held:
    """The collections of one class. `nested` ones hold further collections."""

    def __init__(self, code: Code, of: Class) -> None:
        self._code = code
        self._methods = methods_of(code, of)
        stores = [store for unit in of.methods for store in unit.stores]
        self._names = {store.name for store in stores if _is_collection(store.value)}
        self._nested = {store.name for store in stores if _holds_collections(store.value)}
        has_append = any("append" in each.members for each in code.classes)
        for unit in of.methods:
            for node in changed_collections(unit):
                use = unit.parents[node]
                if last_name(use) == "append" and not has_append:
                    self._names.add(unit.own_attribute(node))
                added = getattr(unit.parents.get(use), "args", [])[-1:]
                gets_one = any(map(_is_collection, (*added, unit.assigned(use))))
                if gets_one and last_name(use) not in ("extend", "update"):
                    self._nested.add(unit.own_attribute(node))
        self._names.discard("")
        self._nested &= self._names

    def reached_by(self, unit: Unit, node: ast.expr, depth: int = 0) -> Iterator[tuple[str, bool]]:
        """Yield each attribute that a value gives access to, and whether only to what is in it."""
        outer = _items_of(unit, node) or _inner_items_in(unit, node)
        if (name := unit.own_attribute(node)) in self._names:
            yield name, False
        elif outer in self._nested:
            yield outer, True
        elif depth < _DEEPEST:
            for place, part in self._parts(unit, node):
                yield from self.reached_by(place, part, depth + 1)

    def _parts(self, unit: Unit, node: ast.expr) -> list[tuple[Unit, ast.expr]]:
        """Return the expressions that a value may be, or that it holds as they are."""
        called = node.func if isinstance(node, ast.Call) else node
        helper = self._methods.get(unit.own_attribute(called))
        if helper and helper.short_name.startswith("_"):
            return [(helper, each.value) for each in helper.all(ast.Return) if each.value]
        parts: list[ast.expr] = []
        match node:
            case ast.Name(name):
                # A variable that is given a second value may hold a copy by then.
                parts = given if len(given := values_given(unit, name)) == 1 else []
            case ast.Tuple(items) | ast.List(items) | ast.Dict(_, items) | ast.BoolOp(_, items):
                parts = items
            case ast.IfExp(_, one, other):
                parts = [one, other]
            case ast.Call(_, arguments, keywords):
                named = [each.value for each in keywords]
                if self._shows_its_arguments(unit, called):
                    parts = [*arguments, *named]
                elif last_name(called) == "dict":
                    parts = named
        return [(unit, part) for part in parts]

    def _shows_its_arguments(self, unit: Unit, called: ast.expr) -> bool:
        """Whether a call makes an object from which callers can get back what it was given."""
        made = self._code.class_of(value_of(unit, called))
        if not made:
            is_tuple = hasattr(value_of(unit, called), "_fields")
            return is_tuple or last_name(called) == "SimpleNamespace"
        constructors = [each for each in made.methods if each.is_constructor]
        if is_record(made):
            return not constructors
        stores = [store for each in constructors for store in each.stores]
        shown = {store.name for store in stores if not store.name.startswith("_")}
        for each in made.methods:
            shown |= {each.own_attribute(n.value) for n in each.all(ast.Return) if n.value}
        return bool(shown & {s.name for s in stores}) and all(
            isinstance(store.value, ast.Name) for store in stores
        )


def _items_of(unit: Unit, node: ast.expr) -> str:
    """Name the attribute of which this is an item, or a copy that has the same items."""
    match node:
        case ast.Subscript(whole) | ast.Call(ast.Attribute(whole, "get" | "setdefault")):
            return unit.own_attribute(whole)
        case ast.Call(ast.Attribute(whole, "copy" | "values" | "items"), []):
            return unit.own_attribute(whole)
        case ast.Call(_, [whole]) if last_name(node) in _SHALLOW_COPIES:
            if last_name(whole) in ("values", "items"):
                return _items_of(unit, whole)
            is_only_keys = last_name(node) in ("list", "tuple", "iter") and _is_a_table(unit, whole)
            return "" if is_only_keys else unit.own_attribute(whole)
        case ast.Dict([None], [whole]):
            return unit.own_attribute(whole)
    return ""


def _is_a_table(unit: Unit, node: ast.expr) -> bool:
    stores = (store for each in unit.owner.methods for store in each.stores) if unit.owner else ()
    return any(
        isinstance(store.value, ast.Dict | ast.DictComp) or last_name(store.value).endswith("dict")
        for store in stores
        if store.name == unit.own_attribute(node)
    )


def _inner_items_in(unit: Unit, node: ast.expr) -> str:
    """Name the dictionary whose values a comprehension keeps as they are."""
    match node:
        case ast.DictComp(_, ast.Name(kept), [loop]) | ast.ListComp(ast.Name(kept), [loop]):
            value = getattr(loop.target, "elts", [loop.target])[-1]
            if last_name(value) == kept and last_name(loop.iter) in ("values", "items"):
                return _items_of(unit, loop.iter)
    return ""
