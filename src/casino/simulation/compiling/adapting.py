"""Changes a copy of the engine, so that it means to mypyc what it means to Python.

A compiled class has a fixed set of attributes, and ordinary classes cannot inherit from it unless
it says so. The lessons should not have to know that.
"""

import ast
import copy
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from casino.simulation.compiling.speedups import speed_up
from coursekit.syntax.nodes import find, is_special, on_self, type_name

EXTENDED_BY_PLUGINS = ("Move", "Strategy")

_HAVE_FIELDS = {"Enum", "IntEnum", "StrEnum", "Flag", "NamedTuple", "TypedDict", "Protocol"}
_NEED_A_DICT = {"__dict__", "__getattr__", "__setattr__", "__delattr__", "cached_property", "vars"}
_RETURNS = {"__init__": "None", "__bool__": "bool", "__len__": "int", "__hash__": "int"}
_IMPORTS = "import typing as _typing, mypy_extensions as _mypy"
_OPEN = "_mypy.mypyc_attr(allow_interpreted_subclasses=True)"

Left = dict[str, tuple[int, str]]
"""The modules that stay plain Python, each with the line and the reason."""


@dataclass(eq=False)
class _Class:
    module: str
    node: ast.ClassDef

    @property
    def bases(self) -> set[str]:
        return {type_name(base) for base in self.node.bases}

    def variables(self) -> Iterator[tuple[str, ast.Assign | ast.AnnAssign]]:
        """Yield what the class's body assigns or declares, apart from fields and members."""
        if self.bases & _HAVE_FIELDS:
            return
        decorators = {type_name(each) for each in self.node.decorator_list}
        for line in self.node.body:
            if isinstance(line, ast.Assign):
                yield type_name(line.targets[0]), line
            elif isinstance(line, ast.AnnAssign) and "dataclass" not in decorators:
                yield type_name(line.target), line

    def stored(self) -> dict[str, int]:
        """Return the attributes that its methods store on the instance, each with a line."""
        own = filter(on_self, find(self.node, ast.Attribute))
        return {node.attr: node.lineno for node in own if isinstance(node.ctx, ast.Store)}


@dataclass(frozen=True)
class Copy:
    """One module's text for mypyc, and the line of the original for each line of it."""

    text: str
    lines: dict[int, int]


def adapt(sources: Mapping[str, str], refused: Left) -> tuple[dict[str, Copy], Left]:
    """Return a copy of each module, and those to leave uncompiled, `refused` among them."""
    trees = {name: ast.parse(source) for name, source in sources.items()}
    classes = [
        _Class(name, node)
        for name, tree in trees.items()
        for node in tree.body
        if isinstance(node, ast.ClassDef)
    ]
    for each in classes:
        _mangle(each.node)
        _complete(each.node)
    for tree in trees.values():
        speed_up(tree)
    families = _families(classes)
    left = dict(refused)
    for family in families:
        for module, line, reason in _obstacles(family):
            left.setdefault(module, (line, reason))
    _leave_subclasses(classes, left)
    for family in families:
        compiled = [each for each in family if each.module not in left]
        _declare_variables(family, compiled)
        if compiled != family or _is_for_plugins(family):
            for each in compiled:
                each.node.decorator_list.append(_expression(_OPEN))
                # mypyc does not enforce ABC, and with it a plain subclass has no `__dict__`.
                each.node.bases = [base for base in each.node.bases if type_name(base) != "ABC"]
    return {name: _copy(tree, checked=name not in left) for name, tree in trees.items()}, left


def _families(classes: list[_Class]) -> list[list[_Class]]:
    """Group the classes that inheritance joins."""
    families: list[list[_Class]] = []
    for new in classes:
        joined = [
            family
            for family in families
            if any(old.node.name in new.bases or new.node.name in old.bases for old in family)
        ]
        families = [family for family in families if family not in joined]
        families.append([*(old for family in joined for old in family), new])
    return families


def _is_for_plugins(family: list[_Class]) -> bool:
    return any(each.node.name in EXTENDED_BY_PLUGINS for each in family)


def _class_variables(family: list[_Class]) -> set[str]:
    """Return the names that belong to the classes: those that no instance stores.

    A plugin may set in its class whatever Move or Strategy declares, so those always count.
    """
    stored = {name for each in family for name in each.stored()}
    return {
        name
        for each in family
        for name, _ in each.variables()
        if name not in stored or each.node.name in EXTENDED_BY_PLUGINS
    }


def _obstacles(family: list[_Class]) -> Iterator[tuple[str, int, str]]:
    """Yield the module, line and reason of whatever mypyc would accept and then get wrong."""
    shared = _class_variables(family)
    for each in family:
        for name, line in each.stored().items():
            if name in shared:
                yield each.module, line, f"self.{name} hides a class attribute"
        own = {node.name for node in each.node.body if isinstance(node, ast.FunctionDef)}
        own |= {name for name, _ in each.variables()}
        for name, statement in each.variables():
            parts = ast.walk(statement.value) if statement.value else ()
            if name.startswith("__") or any(
                isinstance(part, ast.Lambda) or (isinstance(part, ast.Name) and part.id in own)
                for part in parts
            ):
                yield each.module, statement.lineno, f"{name} is assigned in the body of a class"
        for node in ast.walk(each.node):
            if isinstance(node, ast.Name | ast.Attribute | ast.FunctionDef):
                name = node.name if isinstance(node, ast.FunctionDef) else type_name(node)
                if name in _NEED_A_DICT:
                    yield each.module, node.lineno, f"a compiled class cannot use {name}"


def _leave_subclasses(classes: list[_Class], left: Left) -> None:
    """Add the modules in which a class inherits from one that is not compiled."""
    plain = {each.node.name for each in classes if each.module in left}
    for each in classes:
        if each.module not in left and (bases := each.bases & plain):
            left[each.module] = (each.node.lineno, f"{min(bases)} is not compiled")
            _leave_subclasses(classes, left)


def _declare_variables(family: list[_Class], compiled: Collection[_Class]) -> None:
    """Mark class attributes as such. mypyc would otherwise give each instance its own."""
    shared = _class_variables(family)
    declared = [name for each in family for name, _ in each.variables()]
    for each in compiled:
        for name, line in list(each.variables()):
            hint = ast.unparse(line.annotation) if isinstance(line, ast.AnnAssign) else ""
            if "ClassVar" in hint or "Final" in hint:
                continue
            if name in shared:
                hint = "_typing.ClassVar[_typing.Any]"
            elif declared.count(name) > 1:
                hint = "_typing.Any"  # mypyc refuses a subclass that narrows an attribute's type.
            else:
                continue
            target = line.target if isinstance(line, ast.AnnAssign) else line.targets[0]
            if isinstance(target, ast.Name):
                new = ast.AnnAssign(target, _expression(hint), line.value, simple=1)
                each.node.body[each.node.body.index(line)] = ast.copy_location(new, line)


def _mangle(class_: ast.ClassDef) -> None:
    """Spell `self.__name` as Python does, which mypyc does not."""

    def spelled(name: str) -> str:
        is_private = name.startswith("__") and not is_special(name)
        return f"_{class_.name.lstrip('_')}{name}" if is_private else name

    for node in ast.walk(class_):
        if isinstance(node, ast.Attribute):
            node.attr = spelled(node.attr)
        elif isinstance(node, ast.Name):
            node.id = spelled(node.id)
        elif isinstance(node, ast.FunctionDef):
            node.name = spelled(node.name)


def _complete(class_: ast.ClassDef) -> None:
    """Write a class's body as mypyc needs it: with return types, and no slots or aliases."""
    methods = {node.name: node for node in class_.body if isinstance(node, ast.FunctionDef)}
    for place, node in enumerate(class_.body):
        match node:
            case ast.FunctionDef(returns=None):
                node.returns = _expression(_RETURNS.get(node.name, "_typing.Any"))
            case ast.Assign([ast.Name("__slots__")]):  # Every compiled class has slots.
                class_.body[place] = ast.copy_location(ast.Pass(), node)
            case ast.Assign([ast.Name(alias)], ast.Name(name)) if name in methods:
                class_.body[place] = method = copy.deepcopy(methods[name])
                method.name = alias


def _copy(tree: ast.Module, *, checked: bool) -> Copy:
    futures = [
        place
        for place, line in enumerate(tree.body, start=1)
        if isinstance(line, ast.ImportFrom) and line.module == "__future__"
    ]
    tree.body.insert(max(futures, default=0), ast.parse(_IMPORTS).body[0])
    text = ("" if checked else "# mypy: ignore-errors\n") + ast.unparse(tree) + "\n"
    old = [node.lineno for node in find(tree, ast.stmt)]
    new = [node.lineno for node in find(ast.parse(text), ast.stmt)]
    return Copy(text, dict(zip(new, old, strict=True)))


def _expression(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body
