"""Works out types in code that has no annotations. Where the evidence is unclear, it has none."""

import ast
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import chain
from typing import NamedTuple

from coursekit.diagram import classes, types
from coursekit.diagram.classes import Function, Member, field_name, last_name, spelled
from coursekit.diagram.types import Type, is_vague, item_of, name_of, named

ADDS_ONE = ("append", "insert", "appendleft", "add")
_BUILT_IN = {name for kind in (list, dict, set, str, int) for name in dir(kind)} | {"name", "value"}
_COPIES = {"sorted": "list", "reversed": "list"}
_COPIES |= {name: name for name in ("list", "tuple", "set", "frozenset", "deque")}
_RESULTS = {"len": "int"} | {name: name for name in ("int", "str", "bool", "float", "dict")}
_DEEPEST = 30


class Scope(NamedTuple):
    """Where an expression is: the name of its class, if any, and its function or class body."""

    owner: str
    node: Function | ast.ClassDef


class Inference:
    """The types in one stage's code.

    `known` has every class that could be meant, and `near` names those that the stage defines or
    imports. `stubs` has the classes as they were handed out, with their annotations.
    """

    def __init__(
        self,
        known: Mapping[str, ast.ClassDef],
        near: Iterable[str],
        stubs: Mapping[str, ast.ClassDef],
        functions: Mapping[str, Function],
    ) -> None:
        self._known, self._stubs, self._functions = known, stubs, functions
        self._near = [name for name in near if name in known]
        self._members = cache(lambda node: {each.name: each for each in classes.members(node)})
        self._inside = cache(lambda node: list(classes.inside(node)))
        self._found: dict[object, Type] = {}
        self._depth = 0

    def family(self, name: str) -> list[str]:
        """Return a class and its ancestors, the nearest first."""
        found = [name] if name in self._known else []
        for each in found:
            parents = dict.fromkeys(classes.bases(self._known[each]))
            found += [base for base in parents if base in self._known and base not in found]
        return found

    def offered(self, name: str) -> set[str]:
        """Return the name of every member that a class defines or inherits."""
        return {each for kin in self.family(name) for each in self._members(self._known[kin])}

    def scopes(self, name: str) -> list[Scope]:
        """Return a class's methods."""
        return [Scope(name, each) for each in self._known[name].body if isinstance(each, Function)]

    def member(self, owner: str, name: str) -> Type:
        """Return the type of a field or a property, or what a method returns."""
        return self._once((owner, name), lambda: self._member(owner, name))

    def of(self, node: ast.expr | None, scope: Scope) -> Type:
        """Return the type of an expression."""
        match node:
            case ast.Constant(value) if value is not None and value is not ...:
                return named(type(value).__name__)
            case ast.JoinedStr():
                return named("str")
            case ast.Compare() | ast.UnaryOp(ast.Not()):
                return named("bool")
            case ast.Name("self"):
                return named(scope.owner) if scope.owner else None
            case ast.Name(name):
                return self._once((scope, name), lambda: self._variable(name, scope))
            case ast.Attribute(ast.Name(name), attribute) if name in self._known:
                is_enum = "enum" in classes.kinds(self._known[name])
                return named(name) if is_enum else self.member(name, attribute)
            case ast.Attribute(value, attribute):
                return self.member(name_of(self.of(value, scope)), attribute)
            case ast.Call():
                return self._call(node, scope)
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

    def _declarations(self, owner: str, name: str) -> Iterator[Member]:
        for kin in self.family(owner):
            for node in (self._known[kin], self._stubs.get(kin)):
                if node and name in self._members(node):
                    yield self._members(node)[name]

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
            found = self._by_use(f"self.{name}", self.scopes(owner))
        return found

    def _evidence(self, owner: str, name: str) -> Iterator[Type]:
        for kin in self.family(owner):
            member = self._members(self._known[kin]).get(name)
            if member and member.function and member.kind != "field":
                yield from self._returned(Scope(kin, member.function))
            elif member:
                for scope in self.scopes(kin):
                    yield from self._stored(f"self.{name}", scope)
                for statement in self._known[kin].body:
                    for target, value in classes.assignments(statement):
                        if spelled(target) == name:
                            yield self.of(value, Scope(kin, self._known[kin]))
                # A property that hands a field out has its type.
                for scope in self.scopes(kin):
                    match scope.node.body[-1]:
                        case ast.Return(ast.expr() as value) if field_name(value) == name:
                            getters = self._declarations(kin, scope.node.name)
                            yield from (each.annotation for each in getters)

    def _returned(self, scope: Scope) -> Iterator[Type]:
        for node in self._inside(scope.node):
            if isinstance(node, ast.Return):
                yield self.of(node.value, scope)

    def _stored(self, spelling: str, scope: Scope) -> Iterator[Type]:
        """Yield the type of a variable or a field, as each use of it in one function shows it."""
        for node in self._inside(scope.node):
            for target, value in classes.assignments(node):
                if spelled(target) == spelling:
                    yield getattr(node, "annotation", None) or self.of(value, scope)
                elif isinstance(target, ast.Subscript) and spelled(target.value) == spelling:
                    yield named("dict", self.of(target.slice, scope), self.of(value, scope))
            match node:
                case ast.For(target, source) | ast.comprehension(target, source):
                    match target, source:
                        case ast.Tuple([_, item]), ast.Call(ast.Name("enumerate"), [whole, *_]):
                            target, source = item, whole
                    if spelled(target) == spelling:
                        yield self._item(self.of(source, scope))
                case ast.AugAssign(target, _, value) if spelled(target) == spelling:
                    yield self.of(value, scope)
                case ast.Call(ast.Attribute(to, how), [*_, value]) if spelled(to) == spelling:
                    if how in ADDS_ONE:
                        yield named("set" if how == "add" else "list", self.of(value, scope))
                    elif how == "extend":
                        yield named("list", self._item(self.of(value, scope)))

    def _variable(self, name: str, scope: Scope) -> Type:
        given = self._parameter(name, scope)
        return _best(chain(given, self._stored(name, scope))) or self._by_use(name, [scope])

    def _parameter(self, name: str, scope: Scope) -> Iterator[Type]:
        if isinstance(scope.node, ast.ClassDef):
            return
        listed = classes.parameters(scope.node)
        for at in (at for at, each in enumerate(listed) if each.arg == name):
            yield listed[at].annotation
            for member in self._declarations(scope.owner, scope.node.name):
                theirs = classes.parameters(member.function) if member.function else []
                yield from (each.annotation for each in theirs if each.arg == name)
                # A renamed parameter keeps its place, but a parent's __init__ may differ.
                if len(theirs) == len(listed) and scope.node.name != "__init__":
                    yield theirs[at].annotation
            kept = [
                spelled(target)
                for node in self._inside(scope.node)
                for target, value in classes.assignments(node)
                if value and spelled(value) == name and field_name(target)
            ]
            yield self._by_use(name, [scope])
            yield from (
                self._by_use(each, self.scopes(scope.owner)) for each in kept if scope.owner
            )
            yield from self._passed(name, at - bool(scope.owner), scope)

    def _passed(self, name: str, position: int, to: Scope) -> Iterator[Type]:
        """Yield the type of each argument that the code passes for a parameter."""
        callers = [scope for each in self._near for scope in self.scopes(each)]
        for scope in (*callers, *(Scope("", each) for each in self._functions.values())):
            for node in self._inside(scope.node):
                if isinstance(node, ast.Call) and self._calls(node, scope, to):
                    by_name = [each.value for each in node.keywords if each.arg == name]
                    for value in by_name or node.args[position : position + 1]:
                        yield self.of(value, scope)

    def _calls(self, call: ast.Call, scope: Scope, to: Scope) -> bool:
        if to.node.name == "__init__" and last_name(call) in self._known:
            nearest = next(self._declarations(last_name(call), "__init__"), None)
            return nearest is not None and nearest.function is to.node
        if not to.owner:
            return last_name(call) == to.node.name
        match call.func:
            case ast.Attribute(receiver, to.node.name):
                return to.owner in self.family(name_of(self.of(receiver, scope)))
        return False

    def _by_use(self, spelling: str, scopes: Iterable[Scope]) -> Type:
        """Name the most general class with all that is asked of a value, if only one has it."""
        nodes = (node for scope in scopes for node in self._inside(scope.node))
        uses = (node for node in nodes if isinstance(node, ast.Attribute))
        asked = {node.attr for node in uses if spelled(node.value) == spelling}
        if not asked - _BUILT_IN:
            return None
        able = [name for name in self._near if asked <= self.offered(name)]
        general = [name for name in able if not set(self.family(name)[1:]) & set(able)]
        protocols = [name for name in able if "protocol" in classes.kinds(self._known[name])]
        word = spelling.removeprefix("self.").replace("_", "").lower()
        for choice in ([name for name in able if name.lower() == word], general, protocols):
            if len(choice) == 1:
                return named(choice[0])
        return None

    def _call(self, call: ast.Call, scope: Scope) -> Type:
        name, first = last_name(call), call.args[0] if call.args else None
        if name in self._known:
            return named(name)
        match call.func:
            case ast.Name("cls"):
                return named(scope.owner)
            case ast.Name("super"):
                return next(map(named, self.family(scope.owner)[1:]), None)
            case ast.Name() if function := self._functions.get(name):
                found = chain([function.returns], self._returned(Scope("", function)))
                return self._once(function, lambda: _best(found))
            case _ if name in _COPIES:
                return named(_COPIES[name], self._item(self.of(first, scope)))
            case ast.Name() if name in _RESULTS:
                return named(_RESULTS[name])
            case ast.Attribute(value) if types.is_collection(whole := self.of(value, scope)):
                item = item_of(whole, looked_up=True)
                results = {"copy": whole, "values": named("list", item)}
                return (results | dict.fromkeys(("pop", "popleft", "get"), item)).get(name)
            case ast.Attribute():
                return self.of(call.func, scope)
        return None

    def _item(self, whole: Type, *, looked_up: bool = False) -> Type:
        if name_of(whole) in self._known:
            return item_of(self.member(name_of(whole), "__iter__"))
        return item_of(whole, looked_up=looked_up)

    def _shared(self, items: Iterable[ast.expr | None], scope: Scope) -> Type:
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
