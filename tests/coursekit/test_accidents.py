"""Beginners' accidents get a plain explanation."""

import pytest

SHOW = 'return f"{self._title} ({self._genre.value})"'
ACCIDENTS = {
    "syntax": ("def show(self) -> str:", "def show(self) -> str", "missing colon"),
    "indentation": ("        self._genre = genre", "          self._genre = genre", "four spaces"),
    "input at import": ("class Book:", "input('Name? ')\nclass Book:", "__main__"),
    "loop at import": ("class Book:", "while True: pass\nclass Book:", "did not end"),
    "exit": (SHOW, "import sys; sys.exit()", "called exit()"),
    "property calls itself": ("return self._title\n", "return self.title\n", "self._title"),
    "no self": ("def show(self)", "def show()", "begin with `self`"),
    "no return": (SHOW, SHOW.removeprefix("return "), "Write `return`"),
    "no property": ("    @property\n    def days", "    def days", "Put `@property`"),
    "print": (SHOW, f"print({SHOW.removeprefix('return ')})", "Your code printed"),
    "class renamed": ("class Book:", "class book:", "It has `book`"),
    "method misspelt": ("def show(", "def shwo(", "It has `shwo`"),
    "init misspelt": ("def __init__(", "def __int__(", "`__init__`"),
    "stub's raise left": (
        "self._genre = genre",
        'raise NotImplementedError("Book.__init__")',
        "Delete that line",
    ),
    "trial at import": ("self._genre))", "self._genre))\n\nBook('A', 2)", "try things out"),
    "skip": (SHOW, "import pytest; pytest.skip()", "earns nothing"),
}


@pytest.mark.parametrize(("old", "new", "explanation"), ACCIDENTS.values(), ids=ACCIDENTS)
def test_an_accident_is_explained_by_both_commands(space, old, new, explanation):
    space.configure(test_seconds=0.3).solve(1).edit("book.py", old, new)
    for done in (space.course("check", 1), space.pytest("tests/s01_book")):
        assert done.returncode == 1
        assert explanation in done.said
        assert "site-packages" not in done.said


def test_a_file_that_the_student_imports_is_not_one_to_rename(space):
    space.solve(1, 2, 3, 4).file("member.py").rename(space.root / "stages/s04_desk/members.py")
    said = (
        space.append("desk.py", "def later():\n    from . import members").course("check", 4).said
    )
    assert "There is no file member.py" in said
    assert "rename" not in said


def test_a_renamed_file_is_pointed_out(space):
    space.solve(1).file("book.py").rename(space.root / "stages/s01_book/books.py")
    assert "There is books.py" in space.course("check", 1).said


def test_a_file_called_random_is_pointed_out_and_does_no_harm(space):
    for folder in (space.root, space.root / "stages/s02_shelf"):
        (folder / "random.py").write_text("print('mine')", encoding="utf-8")
    done = space.solve(1, 2).course("check", 2)
    assert done.returncode == 0
    assert "stages/s02_shelf/random.py has the name of Python's own" in done.said


def test_a_misspelt_constructor_is_found_from_the_attribute_that_it_never_set(space):
    space.solve(1, 2).edit("shelf.py", "def __init__(", "def __int__(")
    assert "has `__int__` but no `__init__`" in space.course("check", 2).said


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_saved_on_windows_scores_the_same(space, encoding):
    book = space.solve(1).file("book.py")
    text = "# écrit à la main\n" + book.read_text("utf-8")
    book.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert space.scores(1)[0]["score"] == 100


@pytest.mark.parametrize(
    "path", ["stages/s01_book/mine.py", "stages/s01_book/mine/__init__.py", "mine.py"]
)
def test_a_helper_module_may_be_imported_as_a_neighbour(space, path):
    space.solve(1).edit("book.py", "return 7", "return WEEK")
    space.edit("book.py", "from stages", "from mine import WEEK\nfrom stages")
    (space.root / path).parent.mkdir(exist_ok=True)
    (space.root / path).write_text("WEEK = 7", encoding="utf-8")
    assert space.scores(1)[0]["score"] == 100
