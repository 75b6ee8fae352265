"""Code that puts a stage's folder on `sys.path` gets the same classes as any other import."""

import pytest

HERE = "os.path.dirname(__file__)"
IMPORTS = {
    "another stage": f"sys.path.append({HERE} + '/../s01_book')\nfrom book import Book as Short",
    "all the stages": f"sys.path.insert(0, {HERE} + '/..')\n"
    "from s01_book.book import Book as Short",
    "its own stage": f"sys.path.append({HERE})\nfrom extra import Book as Short, NAME\n"
    "assert NAME == 'stages.s02_shelf.extra'",
}


@pytest.mark.parametrize("lines", IMPORTS.values(), ids=IMPORTS)
def test_a_short_name_means_the_same_module(space, lines):
    space.solve(1, 2).append("shelf.py", f"import os, sys\n{lines}\nassert Short is Book")
    extra = "from stages.s01_book.book import Book\nNAME = __name__\n"
    space.file("stages/s02_shelf/extra.py").write_text(extra, encoding="utf-8")
    said = space.course("check", 2).stdout
    assert "100 / 100" in said
    assert "At grading" not in said
