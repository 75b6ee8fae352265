"""Gradescope's setup.sh, on machines that are made of mock programs."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from coursestaff import gradescope

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")

PYTHON = """#!/bin/sh
[ "$2" = pip ] && echo "pip $3" >> "$AUTOGRADER_ROOT/log" && exit 0
[ -e "$AUTOGRADER_ROOT/${0##*/}-venv" ] || exit 1
mkdir -p "$AUTOGRADER_ROOT/venv/bin" && cp "$0" "$AUTOGRADER_ROOT/venv/bin/python"
"""
APT = """#!/bin/sh
[ "$1" = install ] || exit 0
echo "apt $3 $4" >> "$AUTOGRADER_ROOT/log"
cp "$AUTOGRADER_ROOT/python" "$PATH/$3" && : > "$AUTOGRADER_ROOT/$4"
"""


@pytest.mark.parametrize(
    ("python", "has_venv", "installed"),
    [
        ("python3.12", True, []),
        ("python3.12", False, ["apt python3.12 python3.12-venv"]),
        ("python3.10", True, ["apt python3.11 python3.11-venv"]),
    ],
)
def test_it_installs_just_what_the_machine_lacks(python, has_venv, installed, tmp_path):
    programs = tmp_path / "bin"
    for folder in (programs, tmp_path / "source"):
        folder.mkdir()
    for name in ("head", "basename", "mkdir", "cp", "rm", "chmod"):
        (programs / name).symlink_to(shutil.which(name))
    for name, text in {"python": PYTHON, f"bin/{python}": PYTHON, "bin/apt-get": APT}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
        (tmp_path / name).chmod(0o755)
    if has_venv:
        (tmp_path / f"{python}-venv").touch()
    script = Path(gradescope.__file__).parent / "scripts/setup.sh"
    env = {"PATH": str(programs), "AUTOGRADER_ROOT": str(tmp_path)}
    subprocess.run([shutil.which("bash"), script], env=env, check=True)
    assert (tmp_path / "log").read_text("utf-8").splitlines() == [*installed, "pip install"]
