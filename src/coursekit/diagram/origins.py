"""Works out where the objects in a field come from: the class itself, or somewhere else."""

import ast
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from coursekit.diagram import classes, types
from coursekit.diagram.classes import Relation
from coursekit.diagram.inference import COPIES, ITEM_METHODS, Inference, results
from coursekit.diagram.sources import Sources
from coursekit.syntax.index import Unit
from coursekit.syntax.nodes import is_private, type_name

_HAND_BACK = {*COPIES, "dict", "next", "zip", "enumerate", "filter", "min", "max", "choice"}
_PLAIN = {"int", "str", "bool", "float"}


class _Origin(NamedTuple):
    """How some objects came to a class. `of` is their class, where that is known."""

    how: Literal["made", "given", "unclear"]
    of: str = ""


_Work = tuple[ast.expr | None, Unit] | _Origin
"""An answer, or an expression to follow further, with the code that it is in."""


class Origins:
    """Follows the values in one class's fields back to where they came from."""

    def __init__(self, name: str, found: Sources, inference: Inference) -> None:
        self._known, self._functions = found.known, found.functions
        self._inference = inference
        children = [each for each in found.own if name in inference.family(each)]
        self._kin = dict.fromkeys([*inference.family(name), *children])

    def relation(self, fields: Iterable[str], other: str) -> Relation:
        """Say `owns` or `holds` if every way into the fields shows it, and otherwise `keeps`."""
        waiting = [work for field in fields for work in self._member(field)]
        seen: set[_Work] = set()
        ways = set()
        for work in waiting:
            if isinstance(work, _Origin):
                if self._may_be(work.of, other):
                    ways.add(work.how)
            elif work not in seen:
                seen.add(work)
                waiting += self._follow(*work)
        if ways == {"made"}:
            return "owns"
        return "holds" if ways == {"given"} else "keeps"

    def _may_be(self, name: str, other: str) -> bool:
        if name not in self._known:
            return name not in _PLAIN
        if any("protocol" in classes.kinds(self._known[each]) for each in (name, other)):
            return True
        return other in self._inference.family(name) or name in self._inference.family(other)

    def _follow(self, node: ast.expr | None, scope: Unit) -> Iterator[_Work]:
        parts: Iterable[ast.expr] = ()
        match node:
            case ast.Constant() | ast.JoinedStr() | ast.Compare():
                pass
            case ast.List(parts) | ast.Tuple(parts) | ast.Set(parts) | ast.BoolOp(_, parts):
                pass
            case ast.Dict(_, parts):
                pass
            case ast.ListComp(item) | ast.SetComp(item) | ast.GeneratorExp(item):
                parts = [item]
            case ast.DictComp(_, item) | ast.NamedExpr(_, item) | ast.Lambda(_, item):
                parts = [item]
            case ast.Starred(whole) | ast.Subscript(whole):
                if types.name_of(self._inference.of(whole, scope)) in self._known:
                    yield from self._came("given", node, scope)  # Another object hands it out.
                else:
                    parts = [whole]
            case ast.IfExp(_, one, other):
                parts = [one, other]
            case ast.BinOp(left, operator, right) if self._is_collection(node, scope):
                parts = [left, right]
                if isinstance(operator, ast.Mult):
                    parts = [each for each in parts if self._is_collection(each, scope)]
            case ast.Name(name) if name in scope.locals and not scope.is_self(node):
                yield from self._variable(node, scope)
            case ast.Name(name) if name in scope.module.imports and name not in self._known:
                yield from self._came("given", node, scope)
            case ast.Attribute(owner, name) if self._is_own(owner, scope):
                yield from self._member(name)
            case ast.Attribute(owner) if type_name(owner) not in self._known:
                yield from self._came("given", node, scope)
            case ast.Call():
                yield from self._call(node, scope)
            case _:
                yield from self._came("unclear", node, scope)
        yield from ((each, scope) for each in parts)

    def _came(
        self, how: Literal["given", "unclear"], node: ast.expr | None, scope: Unit
    ) -> list[_Origin]:
        kind = self._inference.of(node, scope)
        names = [] if types.is_vague(kind) else types.objects_in(kind)
        inside = [name for name in names if not types.is_collection(types.named(name))]
        return [_Origin(how, name) for name in inside or [""]]

    def _is_collection(self, node: ast.expr, scope: Unit) -> bool:
        return types.is_collection(self._inference.of(node, scope))

    def _is_own(self, node: ast.expr, scope: Unit) -> bool:
        """Whether an expression is the object itself, or its class."""
        is_in_the_class = scope.owner is not None and scope.owner.name in self._kin
        return (is_in_the_class and scope.is_self(node)) or getattr(node, "id", "") in self._kin

    def _member(self, name: str) -> Iterator[_Work]:
        """Yield what goes into a field, or what a method or a property gives."""
        for kin in (self._known[each] for each in self._kin):
            member = kin.members.get(name)
            if member and member.unit and member.kind != "field":
                yield from ((each, member.unit) for each in results(member.unit))
                continue
            for scope in kin.methods:
                flows = self._inference.into(f"self.{name}", scope)
                yield from ((flow.value, scope) for flow in flows)
            is_record = "dataclass" in kin.decorators or "NamedTuple" in kin.bases
            for flow in self._inference.into(name, kin):
                options = {each.arg: each.value for each in getattr(flow.value, "keywords", ())}
                is_argument = getattr(options.get("init"), "value", True)
                if is_record and flow.annotation and is_argument:
                    yield _Origin("given")
                if flow.value:
                    yield flow.value, kin

    def _variable(self, node: ast.Name, scope: Unit) -> Iterator[_Work]:
        found: list[_Work] = [(flow.value, scope) for flow in self._inference.into(node.id, scope)]
        if scope.function and node.id in [each.arg for each in scope.parameters]:
            for value, caller in self._inference.arguments(node.id, scope):
                if caller.owner.name in self._kin if caller.owner else not scope.owner:
                    found.append((value, caller))
            if default := _defaults(scope.function.args).get(node.id):
                found.append((default, scope))
            if scope.owner and not is_private(scope.short_name):
                found += self._came("given", node, scope)
        yield from found or self._came("unclear", node, scope)

    def _call(self, call: ast.Call, scope: Unit) -> Iterator[_Work]:
        name = type_name(call)
        arguments = [(each, scope) for each in call.args]
        match call.func:
            case _ if name in self._known:
                is_enum = "enum" in classes.kinds(self._known[name])
                yield _Origin("unclear" if is_enum else "made", name)
            case ast.Name("cls") if scope.owner:
                yield _Origin("made", scope.owner.name)
            case ast.Name() if function := self._functions.get(name):
                yield from ((each, function) for each in results(function))
            case _ if name == "field":
                for each in call.keywords:
                    if each.arg == "default" or isinstance(each.value, ast.Lambda):
                        yield each.value, scope
                    elif each.arg == "default_factory":
                        yield ast.Call(each.value, [], []), scope
            case ast.Name("defaultdict"):
                yield from ((ast.Call(each, [], []), scope) for each in call.args[:1])
            case ast.Lambda(_, body):
                yield body, scope
            case ast.Attribute(owner) if self._is_own(owner, scope):
                yield from self._member(name)
            case ast.Attribute(ast.Name(owner)) if owner in self._known:  # Such as a classmethod.
                member = self._known[owner].members.get(name)
                if member and member.unit:
                    yield from ((each, member.unit) for each in results(member.unit))
                else:
                    yield _Origin("unclear")
            case ast.Attribute(owner) if (
                types.name_of(self._inference.of(owner, scope)) in self._known
            ):
                yield from self._came("given", call, scope)
                yield from arguments  # It may hand one of them back.
            case ast.Attribute(owner) if name in (*ITEM_METHODS, "copy", "values", "items"):
                yield from [(owner, scope), *arguments[1:]]
            case _ if name in _HAND_BACK:
                yield from arguments[:1] if name in COPIES else arguments
            case _:
                yield from self._came("unclear", call, scope)


def _defaults(arguments: ast.arguments) -> dict[str, ast.expr | None]:
    positional = reversed([*arguments.posonlyargs, *arguments.args])
    pairs = [
        *zip(positional, reversed(arguments.defaults), strict=False),
        *zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True),
    ]
    return {parameter.arg: default for parameter, default in pairs}
