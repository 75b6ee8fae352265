"""A student's code as the checks see it: its syntax tree, joined to its live classes and values.

Nothing here calls the student's code. Values are only looked up.
"""

import ast
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

Node = TypeVar("Node", bound=ast.AST)
_NOT_CODE = ("annotation", "returns", "ctx", "op", "ops")


@dataclass(eq=False)
class File:
    """One module. `path` is as a student sees it, and `names` is its live namespace."""

    path: str
    tree: ast.Module
    names: Mapping[str, Any]


@dataclass(eq=False)
class Class:
    """One class. Its first function, which has no name, is the rest of its body."""

    name: str
    node: ast.ClassDef
    file: File
    live: type | None
    functions: list["Function"] = field(default_factory=list)

    @property
    def ancestors(self) -> tuple[type, ...]:
        return self.live.__mro__[1:-1] if self.live else ()

    @property
    def is_record(self) -> bool:
        """Whether it is declared as plain data: a dataclass or a named tuple."""
        return bool(self.live and {"__dataclass_fields__", "_fields"} & vars(self.live).keys())

    @cached_property
    def members(self) -> set[str]:
        """The names of its methods and attributes."""
        names = {function.name for function in self.functions} | self.functions[0].locals
        return names | {store.name for each in self.functions for store in each.stores}


class Store(NamedTuple):
    """An assignment to an attribute of `self`. `value` is None where it cannot be told."""

    name: str
    value: ast.expr | None
    node: ast.expr


class Function:
    """A function or method. With no name, it is the other statements of a class or a file."""

    def __init__(self, node: ast.AST, body: list[ast.stmt], file: File, owner: Class | None):
        self.node, self.file, self.owner = node, file, owner
        self.name = node.name if isinstance(node, ast.FunctionDef) else ""
        self.body = [s for s in body if not _is_text(s)]
        self.decorators: list[ast.expr] = getattr(node, "decorator_list", [])
        self.parameters: list[ast.arg] = []
        if isinstance(node, ast.FunctionDef):
            self.parameters = [*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs]
        self.parents: dict[ast.AST, ast.AST] = {}
        self._by_kind: dict[type, list[Any]] = {}
        nodes: list[ast.AST] = [*self.decorators, *self.body]
        for each in nodes:
            self._by_kind.setdefault(type(each), []).append(each)
            for child in children(each):
                self.parents[child] = each
                nodes.append(child)

    @property
    def title(self) -> str:
        """Such as `Shelf.add`; or the name of the class or the file."""
        parts = [self.owner.name if self.owner else "", self.name]
        return ".".join(filter(None, parts)) or self.file.path.rpartition("/")[2]

    @property
    def is_constructor(self) -> bool:
        return self.name in ("__init__", "__post_init__", "__new__")

    @property
    def is_operator(self) -> bool:
        return is_special(self.name) and not self.is_constructor

    @property
    def only_raises(self) -> bool:
        return len(self.body) == 1 and isinstance(self.body[0], ast.Raise)

    def all(self, *kinds: type[Node]) -> list[Node]:
        """Return every node of these kinds, the outer ones first."""
        return [node for kind in kinds for node in self._by_kind.get(kind, ())]

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """Yield the nodes that contain this one, the nearest first."""
        while node in self.parents:
            node = self.parents[node]
            yield node

    @cached_property
    def locals(self) -> set[str]:
        stored = (name.id for name in self.all(ast.Name) if isinstance(name.ctx, ast.Store))
        return {*stored, *(each.arg for each in (*self.parameters, *self.all(ast.arg)))}

    @cached_property
    def attributes(self) -> set[str]:
        """The name of every attribute that it mentions."""
        return {node.attr for node in self.all(ast.Attribute)}

    @cached_property
    def _imported(self) -> set[str]:
        return {each.name for each in self.all(ast.alias)} if self.name else set()

    def is_self(self, node: ast.AST) -> bool:
        """Whether this expression is the method's own object, its class or `super()`."""
        match node:
            case ast.Name("self" | "cls") | ast.Call(ast.Name("super")):
                return True
            case ast.Name(name) if self.owner and self.parameters:
                is_static = "staticmethod" in map(last_name, self.decorators)
                return name == self.parameters[0].arg and not is_static
            case ast.Call(ast.Name("type"), [inner]) | ast.Attribute(inner, "__class__"):
                return self.is_self(inner)
        return False

    def own_attribute(self, node: ast.AST) -> str:
        """Return `name` for `self.name`, and nothing for any other expression."""
        return node.attr if isinstance(node, ast.Attribute) and self.is_self(node.value) else ""

    def assigned(self, target: ast.AST) -> ast.expr | None:
        """Return the expression that is assigned to this target, if it has one of its own."""
        match parent := self.parents.get(target):
            case ast.Assign(value=value) | ast.AnnAssign(value=value):
                return value
            case ast.Tuple(targets):
                values = self.assigned(parent)
                if isinstance(values, ast.Tuple) and len(values.elts) == len(targets):
                    return values.elts[targets.index(target)]  # type: ignore[arg-type]
        return None

    @cached_property
    def stores(self) -> list[Store]:
        return [
            Store(node.attr, self.assigned(node), node)
            for node in self.all(ast.Attribute)
            if isinstance(node.ctx, ast.Store) and self.is_self(node.value)
        ]

    def value_of(self, node: ast.AST | None) -> Any:
        """Return the live value of a literal, a global, or a name in a module or class; or None."""
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name) if not (self.name and name in self.locals):
                return course_class(name) if name in self._imported else self.file.names.get(name)
            case ast.Attribute(inner, name):
                holder = self.owner and self.is_self(inner) and name.isupper() and self.owner.live
                holder = holder or self.value_of(inner)
                if issubclass(type(holder), type | ModuleType):
                    return vars(holder).get("_member_map_", {}).get(name, vars(holder).get(name))
        return None


class Observation(NamedTuple):
    """What a check saw, and the change that it would make hard."""

    function: Function
    node: ast.AST
    seen: str
    cost: str


class Code:
    """The files that a student wrote for one stage.

    Attributes:
        interface: The classes that the tasks name. Any other is a helper of the student's own.
        unwritten: The functions that the tasks ask for and that are still stubs.
    """

    def __init__(self, files: Iterable[File], asked: Collection[str] = ()) -> None:
        self.classes: list[Class] = []
        self.functions: list[Function] = []
        for file in files:
            self._read(file.tree, file, None, file.names)
        self.interface = {name.partition(".")[0] for name in asked}
        stubs = [f for f in self.functions if f.title in asked and _is_stub(f)]
        self.unwritten = {function.title for function in stubs}
        self.functions = [f for f in self.functions if f not in stubs]

    def _read(
        self,
        node: ast.Module | ast.ClassDef,
        file: File,
        owner: Class | None,
        names: Mapping[str, Any],
    ) -> None:
        rest = [s for s in node.body if not isinstance(s, ast.FunctionDef | ast.ClassDef)]
        found = [Function(node, [s for s in rest if not _is_main(s)], file, owner)]
        found += (
            Function(s, s.body, file, owner) for s in node.body if isinstance(s, ast.FunctionDef)
        )
        self.functions += found
        if owner:
            owner.functions = found
        for inner in node.body:
            if isinstance(inner, ast.ClassDef):
                value = names.get(inner.name)
                live = value if isinstance(value, type) else None
                self.classes.append(Class(inner.name, inner, file, live))
                self._read(inner, file, self.classes[-1], vars(live) if live else {})

    def class_of(self, live: object) -> Class | None:
        """Return the student's class that this live one is."""
        return next((each for each in self.classes if each.live and each.live is live), None)

    def family(self, of: Class) -> list[Class]:
        """Return a class, and its ancestors among the student's classes."""
        return [of, *filter(None, map(self.class_of, of.ancestors))]

    def named(self, names: Collection[str]) -> list[Function]:
        """Return what these names cover: files, functions, and classes with what they inherit."""
        classes = [c for each in self.classes if each.name in names for c in self.family(each)]
        return [
            f
            for f in self.functions
            if f.title in names or f.owner in classes or f.file.path.rpartition("/")[2] in names
        ]


def children(node: ast.AST) -> Iterator[ast.AST]:
    """Yield the parts of a node that run: no annotation, and no marker such as `ast.Load`."""
    for name in node._fields:
        if name not in _NOT_CODE:
            value = getattr(node, name, None)
            if isinstance(value, ast.AST):
                yield value
            elif type(value) is list:
                yield from (each for each in value if isinstance(each, ast.AST))


def last_name(node: ast.AST | None) -> str:
    """Return `c` for `c`, `a.b.c` or `a.c(...)`."""
    match node:
        case ast.Name(name) | ast.Attribute(attr=name):
            return name
        case ast.Call(function):
            return last_name(function)
    return ""


def is_special(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def is_of_the_course(value: object) -> bool:
    """Whether this is a class that some stage defines."""
    return isinstance(value, type) and str(value.__module__).startswith("stages.")


def course_class(name: str) -> type | None:
    """Find a class of this name in any stage that has been imported."""
    modules = (module for key, module in sys.modules.items() if key.startswith("stages."))
    return next(filter(is_of_the_course, (vars(module).get(name) for module in modules)), None)


def quote(node: ast.AST) -> str:
    """Show a short piece of code in a sentence."""
    text = ast.unparse(node).partition("\n")[0]
    return f"`{text if len(text) <= 50 else text[:47] + '...'}`"


def listed(names: Iterable[str]) -> str:
    """Join names as a sentence does. A long list is cut short."""
    words = [f"`{name}`" for name in dict.fromkeys(names)]
    if len(words) > 4:
        words[3:] = [f"{len(words) - 3} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def _is_text(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _is_main(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and "__main__" in ast.unparse(statement.test)


def _is_stub(function: Function) -> bool:
    return function.only_raises and "NotImplementedError" in ast.unparse(function.body[0])
