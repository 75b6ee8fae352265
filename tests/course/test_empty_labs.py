"""The labs that start from empty files, before anything is written."""

import subprocess
import sys
from pathlib import Path


def test_a_demo_says_which_file_is_unfinished():
    command = [sys.executable, "-m", "coursekit", "demo", "classes"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert "not in stages/lab_classes/" in done.stdout
    assert "ImportError" not in done.stdout
