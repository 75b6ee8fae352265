"""The labs that start from empty files, before anything is written and at the first slips."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# The file, what the student wrote, and what must be said.
SLIPS = [
    ("bottle.py", "class Bottle:\n def __int__(self, size): pass", "`__int__`"),
    (
        "pancakes.py",
        "class Recipe:\n @property\n def people(self): pass\n @setter\n def people(self, n): pass",
        "`@people.setter`",
    ),
    ("pizza.py", "class Pizza(base_price): pass", "a parameter of `__init__`"),
    (
        "pizza.py",
        "class Pizza:\n made = 0\n def __init__(self, price):\n  made += 1",
        "`Pizza.made`",
    ),
    ("pixel.py", "def Pixel():\n def __init__(self, r, g, b): pass", "Write `class Pixel:`"),
]


def test_a_demo_says_which_file_is_unfinished():
    command = [sys.executable, "-m", "coursekit", "demo", "classes"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert "not in stages/lab_classes/" in done.stdout
    assert "ImportError" not in done.stdout


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    root = tmp_path_factory.mktemp("labs")
    for folder in (".course", "stages", "solutions", "tests", "docs"):
        shutil.copytree(ROOT / folder, root / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", root)
    return root


def report_of(root, *arguments):
    command = [sys.executable, "-X", "utf8", "-m", *arguments]
    return subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8").stdout


@pytest.mark.parametrize(("file", "text", "wanted"), SLIPS)
def test_a_first_slip_is_named_and_put_down_to_its_own_file(copy, file, text, wanted):
    lab = copy / "stages/lab_classes"
    shutil.copytree(ROOT / "solutions/lab_classes", lab, dirs_exist_ok=True)
    (lab / file).write_text(text, encoding="utf-8")
    said = report_of(copy, "coursekit", "check", "classes")
    assert wanted in said
    assert set(re.findall(r"stages/lab_classes/(\w+\.py)", said)) == {file}


def test_the_task_of_writing_tests_points_at_the_file_of_tests(copy):
    said = report_of(copy, "pytest", "tests/lab_capstone/test_2_own_tests.py", "-x")
    assert set(re.findall(r"stages/lab_capstone/(\w+\.py)", said)) == {"test_my_eights.py"}
