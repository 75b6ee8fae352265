"""A lab that leaves the design open keeps its reference's modules, and takes the student's."""

import csv
import shutil

import pytest

from coursekit.model.errors import CourseError
from coursekit.model.files import write
from coursestaff.authoring.reference import given_names
from coursestaff.autograde.folders import assemble

from .harness import Workspace

ENTRY = "def double(n):\n    from stages.lab_open.{} import twice\n    return twice(n)\n"
TWICE = "def twice(n):\n    return n + n\n"
SUITE = """import pytest
from stages.lab_open.entry import double

@pytest.mark.task(1)
def test_it_doubles():
    assert double(2) == 4, "double(2) should be 4."
"""
FILES = {
    "solutions/lab_open/__init__.py": "",
    "solutions/lab_open/given.txt": "__init__.py\n",
    "solutions/lab_open/entry.py": ENTRY.format("inner"),
    "solutions/lab_open/inner.py": TWICE,
    "solutions/lab_open/comparison.md": "Two designs.\n",
    "solutions/lab_open/alternatives/flat/entry.py": "def double(n):\n    return 2 * n\n",
    "tests/lab_open/instructor/start/entry.py": "# TODO Task 1: all of it\n",
    "tests/lab_open/test_entry.py": SUITE,
    "tests/lab_open/stage.toml": 'title = "Open"\nfollows = 1\nexercises = ["entry.py"]\n'
    '[[task]]\ntitle = "All of it"\npoints = 100\n',
}


@pytest.fixture(scope="module")
def built(tiny, tmp_path_factory):
    root = shutil.copytree(tiny.root, tmp_path_factory.mktemp("open") / "full")
    for path, text in FILES.items():
        write(root / path, text)
    assert Workspace(root).course("build").returncode == 0
    return root


def names_in(folder):
    return sorted(path.name for path in folder.rglob("*.*"))


def test_only_listed_files_go_out_before_the_reference_does(full, tmp_path):
    out = tmp_path / "students"
    full.course("release", out, "--through", 1, "--solutions-through", 1, "--yes")
    assert names_in(out / "stages/lab_open") == ["__init__.py", "entry.py"]
    texts = b"".join(path.read_bytes() for path in out.rglob("*") if path.is_file())
    assert b"return n + n" not in texts
    full.course("release", out, "--through", 1, "--solutions-through", "open", "--yes")
    assert names_in(out / "solutions/lab_open") == names_in(full.root / "solutions/lab_open")
    assert names_in(out / "stages/lab_open") == ["__init__.py", "entry.py"]


def test_grading_neither_lends_a_reference_module_nor_overwrites_the_students(full, tmp_path):
    stage, stubs = full.load().stage("open"), {"stages/lab_open/entry.py": ""}
    assert names_in(assemble(stubs, stage, {}, tmp_path / "a")) == ["__init__.py", "entry.py"]
    folder = assemble(stubs, stage, {"lab_open/inner.py": "# Mine.\n"}, tmp_path / "b")
    assert (folder / "inner.py").read_text("utf-8") == "# Mine.\n"


def test_a_module_named_like_an_exercise_stays_in_its_lab(full, tmp_path):
    work = full.root / "stages/lab_open"
    write(work / "entry.py", ENTRY.format("book"))
    write(work / "book.py", f"class Book: ...\n{TWICE}")
    assert full.load().stage("stages/lab_open/book.py").key == "open"
    inbox, out = tmp_path / "inbox", tmp_path / "graded"
    assert full.course("submit", "--out", inbox / "a.zip").returncode == 0
    full.course("grade", inbox, "--stages", "1,open", "--out", out)
    [row] = csv.DictReader((out / "grades.csv").read_text("utf-8-sig").splitlines())
    assert (row["lab_open"], row["total"]) == ("100", "100")
    assert (
        row["notes"].partition(" Review: Likeness")[0]
        == "Own modules: book.py. Nothing handed in for s01_book."
    )


def test_a_misspelled_given_file_is_refused(full):
    write(full.root / "solutions/lab_open/given.txt", "iner.py\n")
    with pytest.raises(CourseError, match=r"names iner\.py"):
        given_names(full.load().stage("open"))
