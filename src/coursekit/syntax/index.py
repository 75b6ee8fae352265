"""The index of a file: its classes, functions and constants, and what the code of each one does.

    module = Module.of(text, "shelf.py")        # or outline.read_module(path)
    for method in module.classes[0].methods:
        print(method.name, [store.name for store in method.stores])

Each answer is worked out when it is first needed, and nothing here runs the code.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from typing import Any, Literal, NamedTuple

from coursekit.syntax import nodes
from coursekit.syntax.nodes import FunctionNode, Node, last_name
from coursekit.syntax.statements import Statement, read_statement


class Module:
    """One file.

    Attributes:
        file: Whatever the caller calls it: a path on disk, or a path to show.
        names: Its live namespace, if the caller has imported it.
        problem: Why it could not be parsed, in which case it is empty.
    """

    def __init__(self, file: str, tree: ast.Module, names: Mapping[str, Any] | None = None) -> None:
        self.file, self.tree, self.names = file, tree, names or {}
        self.problem: SyntaxError | None = None
        self._read_statement = cache(read_statement)

    @classmethod
    def of(
        cls, text: str, file: str = "", *, deepest: int | None = None, newer: bool = False
    ) -> "Module":
        """Index any text. This never raises. `nodes.parse` explains the options."""
        try:
            return cls(file, nodes.parse(text, deepest=deepest, newer=newer))
        except SyntaxError as error:
            empty = cls(file, ast.Module([], []))
            empty.problem = error
            return empty

    @cached_property
    def units(self) -> list["Unit"]:
        """Its functions, constants and classes in order. A class is followed by what it defines."""
        found: list[Unit] = []
        for node in self.tree.body:
            match node:
                case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                    found.append(Unit(self, node, name))
                case ast.ClassDef(name):
                    found += Class(self, node, name).units
                case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                    found.append(Unit(self, node, name))
        return found

    @cached_property
    def top(self) -> "Unit":
        """All the code that an import runs outside its classes and functions. It has no name."""
        return Unit(self, ast.Pass(lineno=1, col_offset=0), "")

    @property
    def classes(self) -> list["Class"]:
        return [unit for unit in self.units if isinstance(unit, Class)]

    @property
    def functions(self) -> list["Unit"]:
        """Those that are in no class."""
        return [unit for unit in self.units if unit.function and not unit.owner]

    @cached_property
    def imports(self) -> dict[str, str]:
        """The module behind each `from module import name`, anywhere in the file, by the name."""
        found = nodes.find(self.tree, ast.ImportFrom)
        return {each.name: node.module or "" for node in found for each in node.names}

    def unit_at(self, line: int) -> "Unit | None":
        """Return the method, function, class or constant that a line is in."""
        return next((unit for unit in reversed(self.units) if line in unit.lines), None)

    def statement_at(self, line: int) -> Statement | None:
        """Return the innermost statement that a line is part of, as the same object each time."""
        node = self._by_line.get(line)
        return self._read_statement(node) if node else None

    @cached_property
    def _by_line(self) -> dict[int, ast.stmt]:
        # An inner statement comes later, and so takes its lines.
        statements = nodes.find(self.tree, ast.stmt)
        return {line: each for each in statements for line in nodes.span(each)}


class Store(NamedTuple):
    """An assignment to an attribute of `self`. `value` is None where it cannot be told."""

    name: str
    value: ast.expr | None
    node: ast.expr


class Unit:
    """A function with all that is nested in it, a class's own body, or a module's constant.

    Attributes:
        name: Such as `Shelf.add`, of which `short_name` is `add`.
        owner: The class whose code this is. That of a class is the class itself.
        function: Its node, if it is a function.
        body: A function's statements, without its docstring or a `...`. Other units have none.
        parameters: A function's named parameters, with `self`.
        decorators: Their last names, such as `setter` for `@size.setter`.
    """

    def __init__(self, module: Module, node: ast.stmt, name: str, owner: "Class | None" = None):
        self.module, self.file, self.node, self.owner = module, module.file, node, owner
        self.name, self.short_name = name, name.rpartition(".")[2]
        self.function = node if isinstance(node, FunctionNode) else None
        self.decorators = [last_name(each) for each in getattr(node, "decorator_list", ())]
        self.body: list[ast.stmt] = []
        self.parameters: list[ast.arg] = []
        if isinstance(node, FunctionNode):
            self.body = [each for each in node.body if not _does_nothing(each)]
            self.parameters = [*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs]

    @property
    def title(self) -> str:
        """What a sentence calls it. For the top of a module, that is the name of the file."""
        return self.name or self.file.rpartition("/")[2]

    @cached_property
    def lines(self) -> range:
        return nodes.span(self.node)

    @property
    def is_constructor(self) -> bool:
        return self.short_name in ("__init__", "__post_init__", "__new__")

    @property
    def is_operator(self) -> bool:
        return nodes.is_special(self.short_name) and not self.is_constructor

    @property
    def only_raises(self) -> bool:
        return len(self.body) == 1 and isinstance(self.body[0], ast.Raise)

    @property
    def is_stub(self) -> bool:
        """Whether it is still as an exercise hands it out."""
        return self.only_raises and "NotImplementedError" in map(last_name, ast.walk(self.body[0]))

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        """The node around each node of its code, but for the outermost ones."""
        found = {}
        waiting = self._outermost()
        for node in waiting:
            for child in nodes.children(node):
                found[child] = node
                waiting.append(child)
        return found

    def _outermost(self) -> list[ast.AST]:
        if self.function:
            return [*self.function.decorator_list, *self.body]
        if isinstance(self.node, ast.ClassDef):
            return [*self.node.decorator_list, *_loose(self.node.body)]
        return [self.node] if self.name else [*_loose(self.module.tree.body)]

    @property
    def nodes(self) -> list[ast.AST]:
        return [*self._outermost(), *self.parents]

    @cached_property
    def _by_kind(self) -> dict[type, list[Any]]:
        found = defaultdict(list)
        for node in self.nodes:
            found[type(node)].append(node)
        return found

    def all(self, *kinds: type[Node]) -> list[Node]:
        """Return the nodes of its code that have exactly these types, the outer ones first.

        Its code is its decorators and statements, with no annotation or default argument.
        `nodes.find(unit.node, ...)` has those too.
        """
        return [node for kind in kinds for node in self._by_kind.get(kind, ())]

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """Yield the nodes that contain this one, the nearest first."""
        while node in self.parents:
            node = self.parents[node]
            yield node

    @cached_property
    def locals(self) -> set[str]:
        """The names of its parameters, and of the variables that it assigns to."""
        stored = (name.id for name in self.all(ast.Name) if isinstance(name.ctx, ast.Store))
        return {*stored, *(each.arg for each in (*self.parameters, *self.all(ast.arg)))}

    @cached_property
    def attributes(self) -> set[str]:
        """The name of every attribute that it mentions, of any object."""
        return {node.attr for node in self.all(ast.Attribute)}

    def is_self(self, node: ast.AST) -> bool:
        """Whether an expression is the method's object by any name, its class, or `super()`."""
        match node:
            case ast.Name("self" | "cls") | ast.Call(ast.Name("super")):
                return True
            case ast.Name(name) if self.owner and self.parameters:
                return name == self.parameters[0].arg and "staticmethod" not in self.decorators
            case ast.Call(ast.Name("type"), [inner]) | ast.Attribute(inner, "__class__"):
                return self.is_self(inner)
        return False

    def own_attribute(self, node: ast.AST) -> str:
        """Return `size` for an attribute `size` of anything that `is_self`, or else nothing."""
        return node.attr if isinstance(node, ast.Attribute) and self.is_self(node.value) else ""

    def assigned(self, target: ast.AST) -> ast.expr | None:
        """Return the expression that is assigned to this target, if it has one of its own."""
        pairs = (pair for node in self.around(target) for pair in nodes.assignments(node))
        return next((value for each, value in pairs if each is target), None)

    @cached_property
    def stores(self) -> list[Store]:
        return [
            Store(node.attr, self.assigned(node), node)
            for node in self.all(ast.Attribute)
            if isinstance(node.ctx, ast.Store) and self.is_self(node.value)
        ]


class ClassMember(NamedTuple):
    """A field, a property or a method. `unit` is the method that first sets or defines it."""

    name: str
    kind: Literal["field", "property", "method"]
    annotation: ast.expr | None = None
    unit: Unit | None = None


class Class(Unit):
    """A class. As a unit, its code is what its body has apart from methods and inner classes.

    Attributes:
        bases: The last names of its parents, such as `Generic` for `typing.Generic[T]`.
        units: The class, and then its methods and inner classes with all that they define.
    """

    node: ast.ClassDef

    def __init__(self, module: Module, node: ast.ClassDef, name: str) -> None:
        super().__init__(module, node, name, self)
        self.bases = [nodes.type_name(base) for base in node.bases]
        self.units: list[Unit] = [self]
        for each in node.body:
            if isinstance(each, FunctionNode):
                self.units.append(Unit(module, each, f"{name}.{each.name}", self))
            elif isinstance(each, ast.ClassDef):
                self.units += Class(module, each, f"{name}.{each.name}").units
        self.methods = [unit for unit in self.units if unit.function and unit.owner is self]

    @cached_property
    def live(self) -> type | None:
        """The class itself, if its module has been imported."""
        names, found = self.module.names, None
        for name in self.name.split("."):
            if not isinstance(found := names.get(name), type):
                return None
            names = vars(found)
        return found

    @property
    def is_stub(self) -> bool:
        """Whether it is left to the student to design: it has a docstring, and nothing else."""
        return not (self.bases or self.decorators) and all(map(nodes.is_text, self.node.body))

    @cached_property
    def members(self) -> dict[str, ClassMember]:
        """By name, in the order of the source. Fields that `__init__` does not set come last."""
        methods = {unit.node: unit for unit in self.methods}
        early: list[ClassMember] = []
        late: list[ClassMember] = []
        for statement in self.node.body:
            if isinstance(statement, FunctionNode):
                method = methods[statement]
                is_property = {"property", "cached_property"} & set(method.decorators)
                kind: Literal["property", "method"] = "property" if is_property else "method"
                early.append(ClassMember(statement.name, kind, statement.returns, method))
                (early if statement.name == "__init__" else late).extend(_fields_set(method))
            for target, _ in nodes.assignments(statement):
                if isinstance(target, ast.Name):
                    early.append(
                        ClassMember(target.id, "field", getattr(statement, "annotation", None))
                    )
        found: dict[str, ClassMember] = {}
        for member in (*early, *late):
            if member.kind != "field" or not nodes.is_special(member.name):
                found.setdefault(member.name, member)
        return found


def _fields_set(method: Unit) -> Iterator[ClassMember]:
    """A field that is set to a parameter has that parameter's type."""
    hints = {each.arg: each.annotation for each in method.parameters}
    for name, value, node in sorted(method.stores, key=lambda store: store.node.lineno):
        if not any(isinstance(each, ast.ClassDef) for each in method.around(node)):
            hint = hints.get(value.id) if isinstance(value, ast.Name) else None
            yield ClassMember(
                name, "field", getattr(method.parents[node], "annotation", hint), method
            )


def _does_nothing(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _loose(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    for each in body:
        is_definition = isinstance(each, FunctionNode | ast.ClassDef)
        if not (is_definition or _does_nothing(each) or nodes.is_main_guard(each)):
            yield each
