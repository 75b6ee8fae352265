"""What a change did to a program: which of its pieces were edited, removed or only added.

Comments, docstrings, annotations, imports and layout are no edit. Nor is a new name for something,
or a move to another class or file. Tests are left out, and nothing here runs the code.
"""

import ast
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from coursekit.syntax import nodes
from coursekit.syntax.index import Class, Module, Unit

Kind = Literal["function", "class", "table"]
How = Literal["edited", "removed", "added"]

_NOT_CODE = ("annotation", "returns", "type_comment", "type_params", "ctx", "kind")


@dataclass(frozen=True)
class Edit:
    """One piece that a change touched, under its name after the change unless it was removed.

    Attributes:
        kind: A method is a function. A class is its parents, fields and constants, without its
            methods. A table is any value, or other code, at the top level of a file.
        owner: The class that it is, or is in, under its name after the change.
        statements: How many it has, at any depth.
    """

    how: How
    kind: Kind
    name: str
    owner: str
    file: str
    line: int
    statements: int


class _Word(NamedTuple):
    """One step of a walk through the code. `is_name` marks what a programmer could rename."""

    text: str
    is_name: bool = False


@dataclass(eq=False)
class _Piece:
    unit: Unit
    kind: Kind
    words: list[_Word]

    @property
    def role(self) -> tuple[str, str, bool]:
        """Its kind and last name. A property's setter is not its getter."""
        return self.kind, self.unit.short_name, "setter" in self.unit.decorators

    @property
    def methods(self) -> set[str]:
        methods = self.unit.methods if isinstance(self.unit, Class) else []
        return {each.short_name for each in methods if not each.is_constructor}


def edits(before: Mapping[str, str], after: Mapping[str, str]) -> list[Edit]:
    """Compare two versions of a program, each given as the text of its files by their paths.

    Raises:
        SyntaxError: If a file cannot be parsed. Its `filename` says which.
    """
    match = _Matching(_modules(before), _modules(after))
    classes = {old.unit.name: new.unit.name for old, new in match.pairs if old.kind == "class"}

    def edit(how: How, piece: _Piece) -> Edit:
        unit = piece.unit
        owner = unit.owner.name if unit.owner else ""
        if how == "removed":
            owner = classes.get(owner, owner)
        size = sum(isinstance(each, ast.stmt) for each in ast.walk(unit.node))
        return Edit(how, piece.kind, unit.title, owner, unit.file, unit.node.lineno, size)

    found = [edit("edited", new) for old, new in match.pairs if not match.same_code(old, new)]
    found += [edit("removed", piece) for piece in match.old]
    found += [edit("added", piece) for piece in match.new]
    return sorted(found, key=lambda each: (each.file, each.line))


class _Matching:
    """Pairs each old piece with what it became. `old` and `new` keep those with no partner."""

    def __init__(self, before: list[Module], after: list[Module]) -> None:
        self.old = [piece for module in before for piece in _pieces(module)]
        self.new = [piece for module in after for piece in _pieces(module)]
        self.pairs: list[tuple[_Piece, _Piece]] = []
        had, has = _defined(before), _defined(after)
        self._dropped, self._coined = had - has, has - had
        self._renamed: set[tuple[str, str]] = set()
        # The surest evidence comes first.
        self._pair(lambda old, new: _same_name(old, new) and old.unit.file == new.unit.file)
        self._pair(_same_name)
        self._pair(lambda old, new: old.kind == "class" and bool(old.methods & new.methods))
        self._pair(lambda old, new: old.role == new.role and self._same_owner(old, new))
        self._pair(lambda old, new: old.methods == new.methods and self.same_code(old, new))

    def _pair(self, belong: Callable[[_Piece, _Piece], bool]) -> None:
        for old in list(self.old):
            new = next((n for n in self.new if n.kind == old.kind and belong(old, n)), None)
            if new:
                self.pairs.append((old, new))
                self._renamed.add((old.unit.short_name, new.unit.short_name))
                self.old.remove(old)
                self.new.remove(new)

    def _same_owner(self, old: _Piece, new: _Piece) -> bool:
        was, now = old.unit.owner, new.unit.owner
        return bool(was and now and (was.short_name, now.short_name) in self._renamed)

    def same_code(self, old: _Piece, new: _Piece) -> bool:
        """Whether two pieces differ in nothing but names that were changed, each to one other."""
        if len(old.words) != len(new.words):
            return False
        became: dict[_Word, _Word] = {}
        return all(
            was == now or (self._is_rename(was, now) and became.setdefault(was, now) == now)
            for was, now in zip(old.words, new.words, strict=True)
        )

    def _is_rename(self, was: _Word, now: _Word) -> bool:
        is_replaced = was.text in self._dropped and now.text in self._coined
        is_known = (was.text, now.text) in self._renamed
        return was.is_name and now.is_name and (is_replaced or is_known)


def _same_name(old: _Piece, new: _Piece) -> bool:
    return old.role == new.role and old.unit.name == new.unit.name


def _modules(files: Mapping[str, str]) -> list[Module]:
    found = []
    for name in sorted(filter(_is_program, files)):
        module = Module.of(files[name], name, newer=True)
        if module.problem:
            module.problem.filename = name
            raise module.problem
        found.append(module)
    return found


def _is_program(name: str) -> bool:
    path = PurePosixPath(name)
    words = {*path.stem.split("_")[:1], *path.stem.split("_")[-1:], *path.parent.parts}
    return path.suffix == ".py" and not words & {"test", "tests", "conftest"}


def _defined(modules: list[Module]) -> set[str]:
    """Return the names that a program chose itself, unlike `upper` or `len`."""
    names = {unit.short_name for module in modules for unit in module.units}
    for module in modules:
        names |= {each.arg for each in nodes.find(module.tree, ast.arg)}
        targets: list[ast.Name | ast.Attribute] = nodes.find(module.tree, ast.Name, ast.Attribute)
        names |= {nodes.last_name(each) for each in targets if isinstance(each.ctx, ast.Store)}
    return names


def _pieces(module: Module) -> Iterator[_Piece]:
    for unit in module.units:
        if unit.function:
            if not unit.name.startswith("test_"):
                code = [*unit.function.decorator_list, unit.function.args, *unit.body]
                yield _Piece(unit, "function", _words(code, unit.locals))
        elif isinstance(unit, Class):
            inner = [each.node for each in unit.units]
            body = [each for each in unit.node.body if each not in inner]
            code = [*unit.node.decorator_list, *unit.node.bases, *unit.node.keywords, *body]
            yield _Piece(unit, "class", _words(code, set()))
        elif not nodes.is_special(unit.name) and (value := getattr(unit.node, "value", None)):
            yield _Piece(unit, "table", _words([value], set()))
    named = [unit.node for unit in module.units]
    rest = [each for each in module.tree.body if not (each in named or nodes.is_main_guard(each))]
    if words := _words([*rest], set()):
        yield _Piece(module.top, "table", words)


def _words(code: list[ast.AST], local: set[str]) -> list[_Word]:
    """Flatten code for comparing. Local variables are numbered, so their names do not matter."""
    words: list[_Word] = []
    numbers: dict[str, int] = {}
    waiting: list[object] = list(reversed(code))
    while waiting:
        match item := waiting.pop():
            case ast.Expr(ast.Constant()) | ast.Pass() | ast.Import() | ast.ImportFrom():
                pass
            case ast.AnnAssign(target, _, ast.expr() as value):
                waiting.append(ast.Assign([target], value))
            case ast.Name(name) | ast.arg(name) if name in local:
                words.append(_Word(f"local {numbers.setdefault(name, len(numbers))}"))
            case ast.Constant(constant):
                words.append(_Word(hex(constant) if type(constant) is int else repr(constant)))
            case ast.AST():
                words.append(_Word(type(item).__name__))
                fields = (field for field in reversed(item._fields) if field not in _NOT_CODE)
                waiting += [getattr(item, field, None) for field in fields]
            case list():
                words.append(_Word("["))
                waiting += ["]", *reversed(item)]
            case _:
                words.append(_Word(str(item), is_name=isinstance(item, str)))
    return words
