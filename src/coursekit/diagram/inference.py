"""Works out types in code that has no annotations. Where the evidence is unclear, it has none."""

import ast
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain
from typing import NamedTuple

from coursekit.diagram import classes, types
from coursekit.diagram.sources import Sources
from coursekit.diagram.types import Type, is_vague, item_of, name_of, named
from coursekit.syntax.index import ClassMember, Unit
from coursekit.syntax.nodes import assignments, on_self, type_name

_BUILT_IN = {name for kind in (list, dict, set, str, int) for name in dir(kind)} | {"name", "value"}
COPIES = {"sorted": "list", "reversed": "list", "sample": "list", "iter": "Iterator"}
COPIES |= {name: name for name in ("list", "tuple", "set", "frozenset", "deque")}
ITEM_METHODS = ("pop", "popleft", "get", "setdefault")
_RESULTS = {"len": "int"} | {name: name for name in ("int", "str", "bool", "float", "dict")}
_DEEPEST = 30


class Flow(NamedTuple):
    """A value that goes into a `place`: a variable, a field or any other target."""

    place: ast.expr
    value: ast.expr | None
    annotation: Type = None


class Inference:
    """The types in one stage's code."""

    def __init__(self, found: Sources) -> None:
        self._known, self._stubs, self._functions = found.known, found.stubs, found.functions
        self.near = [name for name in found.known if name in found.own or name in found.imported]
        self._flows = cache(_flows)
        self._found: dict[object, Type] = {}
        self._depth = 0

    def family(self, name: str) -> list[str]:
        """Return a class and its ancestors, the nearest first."""
        found = [name] if name in self._known else []
        for each in found:
            parents = dict.fromkeys(self._known[each].bases)
            found += [base for base in parents if base in self._known and base not in found]
        return found

    def offered(self, name: str) -> set[str]:
        """Return the name of every member that a class defines or inherits."""
        return {each for kin in self.family(name) for each in self._known[kin].members}

    def member(self, owner: str, name: str) -> Type:
        """Return the type of a field or a property, or what a method returns."""
        return self._once((owner, name), lambda: self._member(owner, name))

    def into(self, spelling: str, scope: Unit) -> list[Flow]:
        """Return what one function puts in `x` or `self.x`."""
        return [flow for flow in self._flows(scope) if _spelled(flow.place) == spelling]

    def of(self, node: ast.expr | None, scope: Unit) -> Type:
        """Return the type of an expression."""
        match node:
            case ast.Constant(value) if value is not None and value is not ...:
                return named(type(value).__name__)
            case ast.JoinedStr():
                return named("str")
            case ast.Compare() | ast.UnaryOp(ast.Not()):
                return named("bool")
            case ast.Name("self" | "cls"):
                return named(scope.owner.name) if scope.owner else None
            case ast.Name(name):
                return self._once((scope, name), lambda: self._variable(name, scope))
            case ast.Attribute():
                return self._attribute(node, scope, is_called=False)
            case ast.Call():
                return self._call(node, scope)
            case ast.Tuple(items) if isinstance(self._shared(items, scope), ast.BinOp):
                return types.fixed_tuple([self.of(each, scope) for each in items])
            case ast.List(items) | ast.Set(items) | ast.Tuple(items):
                return named(type(node).__name__.lower(), self._shared(items, scope))
            case ast.ListComp(item) | ast.GeneratorExp(item) | ast.SetComp(item):
                outer = "set" if isinstance(node, ast.SetComp) else "list"
                return named(outer, self.of(item, scope))
            case ast.Dict(keys, values):
                return named("dict", self._shared(keys, scope), self._shared(values, scope))
            case ast.DictComp(key, value):
                return named("dict", self.of(key, scope), self.of(value, scope))
            case ast.Subscript(value, ast.Slice()) | ast.UnaryOp(_, value):
                return self.of(value, scope)
            case ast.Subscript(value, ast.Constant(int(place))) if parts := types.parts_of(
                self.of(value, scope)
            ):
                return parts[place] if place < len(parts) else None
            case ast.Subscript(value):
                return self._item(self.of(value, scope), looked_up=True)
            case ast.Starred(value):
                return self._item(self.of(value, scope))
            case ast.IfExp(_, one, other) | ast.BoolOp(_, [one, *_, other]):
                return _best(self.of(each, scope) for each in (one, other))
            case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult(), right):
                both = [self.of(left, scope), self.of(right, scope)]
                return _best(filter(types.is_collection, both)) or both[0]
        return None

    def _once(self, key: object, work: Callable[[], Type]) -> Type:
        """Remember an answer. A question that leads back to itself gets none."""
        if key not in self._found and self._depth < _DEEPEST:
            self._found[key] = None
            self._depth += 1
            try:
                self._found[key] = work()
            finally:
                self._depth -= 1
        return self._found.get(key)

    def _declarations(self, owner: str, name: str) -> Iterator[ClassMember]:
        for kin in self.family(owner):
            for each in (self._known[kin], self._stubs.get(kin)):
                if each and name in each.members:
                    yield each.members[name]

    def _member(self, owner: str, name: str) -> Type:
        declared = _best(each.annotation for each in self._declarations(owner, name))
        if not is_vague(declared):
            return declared
        evidence = list(self._evidence(owner, name))
        found = _best([declared, *evidence])
        if name_of(found) in self._known:
            return self._common(
                [each for each in evidence if each and name_of(each) in self._known]
            )
        if found is None and owner in self._known:
            found = self._by_use(f"self.{name}", self._known[owner].methods)
        return found

    def _evidence(self, owner: str, name: str) -> Iterator[Type]:
        for kin in self.family(owner):
            member = self._known[kin].members.get(name)
            if member and member.unit and member.kind != "field":
                yield from self._returned(member.unit)
            elif member:
                for scope in self._known[kin].methods:
                    yield from self._stored(f"self.{name}", scope)
                yield from self._stored(name, self._known[kin])
                # A property that hands a field out has its type.
                for scope in self._known[kin].methods:
                    match scope.body:
                        case [*_, ast.Return(value)] if on_self(value) == name:
                            getters = self._declarations(kin, scope.short_name)
                            yield from (each.annotation for each in getters)

    def _returned(self, scope: Unit) -> Iterator[Type]:
        return (self.of(each, scope) for each in results(scope))

    def _stored(self, spelling: str, scope: Unit) -> Iterator[Type]:
        """Yield the type of a variable or a field, as each use of it in one function shows it."""
        for flow in self.into(spelling, scope):
            yield flow.annotation or self.of(flow.value, scope)

    def _variable(self, name: str, scope: Unit) -> Type:
        given = self._parameter(name, scope)
        return _best(chain(given, self._stored(name, scope))) or self._by_use(name, [scope])

    def _parameter(self, name: str, scope: Unit) -> Iterator[Type]:
        names = [each.arg for each in scope.parameters]
        if name not in names:
            return
        at = names.index(name)
        yield scope.parameters[at].annotation
        for member in self._declarations(_owner(scope), scope.short_name):
            theirs = member.unit.parameters if member.unit else []
            yield from (each.annotation for each in theirs if each.arg == name)
            # A renamed parameter keeps its place, but a parent's __init__ may differ.
            if len(theirs) == len(names) and scope.short_name != "__init__":
                yield theirs[at].annotation
        yield self._by_use(name, [scope])
        yield from (self.of(value, caller) for value, caller in self.arguments(name, scope))

    def arguments(self, name: str, to: Unit) -> Iterator[tuple[ast.expr, Unit]]:
        """Yield each argument that the code passes for a parameter, and the function that does."""
        position = [each.arg for each in to.parameters].index(name)
        if to.owner and "staticmethod" not in to.decorators:
            position -= 1
        callers = [scope for each in self.near for scope in self._known[each].methods]
        for scope in (*callers, *self._functions.values()):
            for node in scope.all(ast.Call):
                if self._calls(node, scope, to):
                    by_name = [each.value for each in node.keywords if each.arg == name]
                    for value in by_name or node.args[position : position + 1]:
                        yield value, scope

    def _calls(self, call: ast.Call, scope: Unit, to: Unit) -> bool:
        made = _owner(scope) if type_name(call) == "cls" else type_name(call)
        if to.short_name == "__init__" and made in self._known:
            nearest = next(self._declarations(made, "__init__"), None)
            return nearest is not None and nearest.unit is to
        if not to.owner:
            return type_name(call) == to.short_name
        match call.func:
            case ast.Attribute(ast.Name(to.owner.name), to.short_name):
                return bool({"staticmethod", "classmethod"} & set(to.decorators))
            case ast.Attribute(receiver, to.short_name):
                return to.owner.name in self.family(name_of(self.of(receiver, scope)))
        return False

    def _by_use(self, spelling: str, scopes: Iterable[Unit]) -> Type:
        """Name the most general class with all that is asked of a value, if only one has it."""
        uses = (node for scope in scopes for node in scope.all(ast.Attribute))
        asked = {node.attr for node in uses if _spelled(node.value) == spelling}
        if not asked - _BUILT_IN:
            return None
        able = [name for name in self.near if asked <= self.offered(name)]
        general = [name for name in able if not set(self.family(name)[1:]) & set(able)]
        protocols = [name for name in able if "protocol" in classes.kinds(self._known[name])]
        word = spelling.removeprefix("self.").replace("_", "").lower()
        for choice in ([name for name in able if name.lower() == word], general, protocols):
            if len(choice) == 1:
                return named(choice[0])
        return None

    def _call(self, call: ast.Call, scope: Unit) -> Type:
        name, first = type_name(call), call.args[0] if call.args else None
        if name in self._known:
            return named(name)
        match call.func:
            case ast.Name("cls"):
                return named(_owner(scope))
            case ast.Name("super"):
                return next(map(named, self.family(_owner(scope))[1:]), None)
            case ast.Name() if (unit := self._functions.get(name)) and unit.function:
                found = chain([unit.function.returns], self._returned(unit))
                return self._once(unit, lambda: _best(found))
            case _ if name in COPIES:
                return named(COPIES[name], self._item(self.of(first, scope)))
            case ast.Name("dict") if first:
                return types.as_dict(self.of(first, scope))
            case ast.Name("zip"):
                items = [self._item(self.of(each, scope)) for each in call.args]
                return named("list", types.fixed_tuple(items))
            case ast.Attribute(ast.Name("copy"), "copy" | "deepcopy"):
                return self.of(first, scope)
            case ast.Name() if name in _RESULTS:
                return named(_RESULTS[name])
            case ast.Attribute(value) if types.is_collection(whole := self.of(value, scope)):
                item = item_of(whole, looked_up=True)
                gives = {"copy": whole, "values": named("list", item)}
                return (gives | dict.fromkeys(ITEM_METHODS, item)).get(name)
            case ast.Attribute():
                return self._attribute(call.func, scope, is_called=True)
        return None

    def _attribute(self, node: ast.Attribute, scope: Unit, *, is_called: bool) -> Type:
        owner = getattr(node.value, "id", "")
        if owner not in self._known:
            owner = name_of(self.of(node.value, scope))
        elif "enum" in classes.kinds(self._known[owner]):
            return named(owner)
        is_method = any(each.kind == "method" for each in self._declarations(owner, node.attr))
        if is_method and not is_called:
            return named("Callable")
        kind = self.member(owner, node.attr)
        return None if is_called and name_of(kind) == "Callable" else kind

    def _item(self, whole: Type, *, looked_up: bool = False) -> Type:
        if name_of(whole) in self._known:
            return item_of(self.member(name_of(whole), "__iter__"))
        return item_of(whole, looked_up=looked_up)

    def _shared(self, items: Iterable[ast.expr | None], scope: Unit) -> Type:
        return self._common([kind for each in items if (kind := self.of(each, scope))])

    def _common(self, found: list[ast.expr]) -> Type:
        """Return one type for all of these: their nearest common class, or else a union."""
        distinct = list({classes.type_text(each): each for each in found}.values())
        if len(distinct) < 2:
            return _best(distinct)
        families = [self.family(name_of(each)) for each in distinct]
        for name in families[0]:
            if all(name in family for family in families):
                return named(name)
        union = distinct[0]
        for each in distinct[1:]:
            union = ast.BinOp(union, ast.BitOr(), each)
        return union


def results(function: Unit) -> list[ast.expr]:
    """Return what a function returns, in the order of the source. `yield x` counts as `[x]`."""
    found = []
    nodes: list[ast.Return | ast.Yield | ast.YieldFrom] = [
        *function.all(ast.Return),
        *function.all(ast.Yield),
        *function.all(ast.YieldFrom),
    ]
    for node in sorted(nodes, key=lambda each: each.lineno):
        if node.value:
            found.append(ast.List([node.value]) if isinstance(node, ast.Yield) else node.value)
    return found


def _spelled(node: ast.expr) -> str:
    """Return `x` or `self.x`, and nothing for any other expression."""
    return f"self.{name}" if (name := on_self(node)) else getattr(node, "id", "")


def _owner(scope: Unit) -> str:
    return scope.owner.name if scope.owner else ""


def _flows(scope: Unit) -> list[Flow]:
    """List what a unit stores, in the order of the source. `x.append(y)` counts as `x = [y]`."""
    found = []
    for node in scope.nodes:
        for target, value in assignments(node):
            found.append(Flow(target, value, getattr(node, "annotation", None)))
        match node:
            case ast.For(target, source) | ast.comprehension(target, source):
                match target, source:
                    case ast.Tuple([_, item]), ast.Call(ast.Name("enumerate"), [whole, *_]):
                        target, source = item, whole
                found.append(Flow(target, ast.Starred(source)))
            case ast.AugAssign(target, _, value):
                found.append(Flow(target, value))
            case ast.Call(ast.Attribute(target, "append" | "appendleft" | "insert"), [*_, item]):
                found.append(Flow(target, ast.List([item])))
            case ast.Call(ast.Attribute(target, "add"), [item]):
                found.append(Flow(target, ast.Set([item])))
            case ast.Call(ast.Attribute(target, "extend" | "extendleft"), [items]):
                found.append(Flow(target, ast.List([ast.Starred(items)])))
            case ast.Call(ast.Attribute(target, "update"), [items]):
                found.append(Flow(target, items))
            case ast.Call(ast.Attribute(target, "setdefault"), [key, item]):
                found.append(Flow(target, ast.Dict([key], [item])))
    return sorted(map(_into_the_whole, found), key=lambda flow: flow.place.lineno)


def _into_the_whole(flow: Flow) -> Flow:
    """Count `x[key] = y` as `x = {key: y}`, however deep it goes."""
    match flow.place:
        case ast.Subscript(whole, ast.Slice()):
            return _into_the_whole(Flow(whole, flow.value))
        case ast.Subscript(whole, key) | ast.Call(ast.Attribute(whole, "setdefault"), [key, _]) if (
            flow.value
        ):
            return _into_the_whole(Flow(whole, ast.Dict([key], [flow.value])))
    return flow


def _best(candidates: Iterable[Type]) -> Type:
    """Return the first type that is fully known. A bare `list` takes its items from a later one."""
    vague: Type = None
    for kind in candidates:
        if not is_vague(kind):
            if vague and types.is_collection(kind) and name_of(vague) in ("list", "deque"):
                return named(name_of(vague), item_of(kind, looked_up=True))
            return kind
        vague = vague or types.plain(kind)
    return vague
