"""Gradescope's setup.sh, on machines that are made of mock programs."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from coursekit.model.files import write
from coursestaff import gradescope

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")

NOTE = 'echo "${0##*/} $*" >> "$AUTOGRADER_ROOT/log"'
PROGRAMS = {
    "bin/python3": f'[ -e "$AUTOGRADER_ROOT/pip" ] && {NOTE}',
    "bin/apt-get": f'{NOTE}; : > "$AUTOGRADER_ROOT/pip"',
    "uv/bin/uv": NOTE,
    "venv/bin/python": f'{NOTE}; echo "$XDG_CACHE_HOME" > "$AUTOGRADER_ROOT/cached"; exit $STATUS',
}


def set_up(root, status=0):
    """Return the script's exit status and the commands that it ran."""
    (root / "source").mkdir()
    for name, text in PROGRAMS.items():
        write(root / name, f"#!/bin/sh\n{text}\n")
        (root / name).chmod(0o755)
    for name in ("rm", "chmod"):
        (root / "bin" / name).symlink_to(shutil.which(name))
    script = Path(gradescope.__file__).parent / "scripts/setup.sh"
    env = {"PATH": str(root / "bin"), "AUTOGRADER_ROOT": str(root), "STATUS": str(status)}
    done = subprocess.run([shutil.which("bash"), script], env={**env, "arguments": "s01"})
    return done.returncode, (root / "log").read_text("utf-8").splitlines()


@pytest.mark.parametrize("has_pip", [True, False])
def test_it_installs_a_current_python_and_prepares_webassembly(has_pip, tmp_path):
    if has_pip:
        (tmp_path / "pip").touch()
    write(answer := tmp_path / "venv/lib/python3.14/site-packages/coursekit/bundled/a.py", "")
    status, (*before, venv, tools, prepare) = set_up(tmp_path)
    assert (status, "apt-get install -y python3-pip" in before) == (0, not has_pip)
    assert ("--python 3.14" in venv, tools.endswith("course[instructor]")) == (True, True)
    assert (prepare.endswith(" s01 --prepare"), answer.exists()) == (True, False)
    assert (tmp_path / "cached").read_text("utf-8").strip() == str(tmp_path / "cache")


def test_the_build_fails_if_webassembly_cannot_be_prepared(tmp_path):
    assert set_up(tmp_path, status=1)[0] == 1
