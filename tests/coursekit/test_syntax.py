"""The index of syntax reads any text, and says what each piece of a file does."""

import ast

import pytest

from coursekit.model.outline import read_module
from coursekit.syntax.index import Module
from coursekit.syntax.nodes import find, last_name, type_name

SHELF = '''\
from .books import Book
LIMIT = 3
class Shelf(typing.Generic[T]):
    """Books."""
    colour: str = "red"
    def clear(this):
        this._taken = this._books.pop()
    def __init__(self, width: int):
        self._books, self.width = [], width
    @property
    def size(self) -> int:
        """How many."""
        raise NotImplementedError("Shelf.size")
    class Label:
        """Yours to design."""
async def fetch(shelf):
    if shelf.size < LIMIT:
        shelf.books.append(Book())
if __name__ == "__main__":
    print(LIMIT)
'''


def test_units_are_named_and_found_by_line():
    module = Module.of(SHELF)
    methods = ["Shelf.clear", "Shelf.__init__", "Shelf.size"]
    assert [u.name for u in module.units] == ["LIMIT", "Shelf", *methods, "Shelf.Label", "fetch"]
    assert [unit.name for unit in module.classes[0].methods] == methods
    assert [module.unit_at(line).name for line in (5, 10, 18)] == ["Shelf", "Shelf.size", "fetch"]
    assert [unit.name for unit in module.units if unit.is_stub] == ["Shelf.size", "Shelf.Label"]
    assert module.imports == {"Book": "books"}
    assert [name.id for name in module.top.all(ast.Name)] == ["LIMIT"]


def test_a_class_has_its_members_whatever_it_calls_self():
    shelf = Module.of(SHELF).classes[0]
    fields = {m.name: last_name(m.annotation) for m in shelf.members.values() if m.kind == "field"}
    assert [*fields.items()] == [
        ("colour", "str"),
        ("_books", ""),
        ("width", "int"),
        ("_taken", ""),
    ]
    assert (shelf.bases, shelf.members["size"].kind) == (["Generic"], "property")


def test_a_statement_leaves_out_the_blocks_inside_it():
    module = Module.of(SHELF)
    assert module.statement_at(7).writes == {"._taken", "._books"}
    assert module.statement_at(17).reads == {"shelf", ".size", "LIMIT"}
    assert module.statement_at(18).hands_over == {".books"}
    assert module.statement_at(18) is module.statement_at(18)


@pytest.mark.parametrize("kinds", [(ast.stmt,), (ast.Expr, ast.If), (ast.Name, ast.If), (ast.AST,)])
def test_find_gives_what_a_walk_of_the_whole_tree_does(kinds):
    blocks = "try:\n a\nexcept E:\n b\nelse:\n c\nfinally:\n d\nmatch x:\n case 1:\n  {**e}\n"
    tree = ast.parse(SHELF + blocks)
    assert find(tree, *kinds) == [node for node in ast.walk(tree) if isinstance(node, kinds)]


def test_an_item_has_no_name_but_a_generic_type_has():
    [statement] = ast.parse("a.b[0]").body
    assert (last_name(statement.value), type_name(statement.value)) == ("", "b")


@pytest.mark.parametrize(
    "text",
    ["def (", "x = 1\0", "x = " + "-" * 50_000 + "1", "x = 1" + " + 1" * 100, "#" * 1_000_001],
    ids=["syntax", "null", "too deep for Python", "too deep for the caller", "huge"],
)
def test_what_cannot_be_parsed_is_empty_and_says_why(text):
    module = Module.of(text, deepest=60)
    assert module.problem.msg
    assert (module.units, module.statement_at(1)) == ([], None)


def test_deep_code_is_indexed_and_a_warning_is_not_shown(recwarn):
    module = Module.of("def f():\n    return '\\d'" + " + x" * 900)
    assert len(module.functions[0].all(ast.Name)) == 900
    assert "x" in module.statement_at(2).reads
    assert not recwarn.list


def test_a_missing_file_is_empty(tmp_path):
    assert read_module(tmp_path / "gone.py").units == []
