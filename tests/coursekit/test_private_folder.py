"""The folder that holds the hidden tests while they run."""

import subprocess
import sys

import pytest

from coursestaff.sandbox.temporary import private_folder

KILLED = """
import os, sys, tempfile
from coursestaff.sandbox.temporary import private_folder
tempfile.tempdir = sys.argv[1]
with private_folder() as folder:
    (folder / "test_hidden.py").touch()
    os._exit(1)
"""


@pytest.fixture(autouse=True)
def temporary(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))


def test_what_a_killed_run_leaves_is_private_and_the_next_run_deletes_it(tmp_path):
    subprocess.run([sys.executable, "-c", KILLED, tmp_path], check=False)
    [left] = tmp_path.glob("*/test_hidden.py")
    assert sys.platform == "win32" or not left.parent.stat().st_mode & 0o077
    with private_folder() as folder:
        assert list(tmp_path.iterdir()) == [folder]
    assert not list(tmp_path.iterdir())


def test_neither_a_run_that_is_going_on_nor_a_folder_with_a_like_name_is_touched(tmp_path):
    (mine := tmp_path / "course-tests-of-my-own").mkdir()
    with private_folder() as first, private_folder() as second:
        assert set(tmp_path.iterdir()) == {mine, first, second}
    assert not list(mine.iterdir())
