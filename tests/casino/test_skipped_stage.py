"""A release that hands stage 12 out finished."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import tomlkit

from casino.session.engine import LAST_STAGE
from casino.session.recorded import NOTICE
from coursekit.model.course import load_course
from coursestaff.release.contents import Scope
from coursestaff.release.release import release

ROOT = Path(__file__).parents[2]


def blackjack(folder):
    command = [sys.executable, "-X", "utf8", "-m", "casino", "--seed", "1"]
    done = subprocess.run(command, cwd=folder, input="25\n", capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.long
def test_the_casino_opens_once_the_other_stages_are_written(tmp_path):
    source, folder = tmp_path / "course", tmp_path / "release"
    for part in ("solutions", "tests", "docs", ".course"):
        clutter = shutil.ignore_patterns("__pycache__", "local")
        shutil.copytree(ROOT / part, source / part, ignore=clutter)
    settings = tomlkit.parse((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    settings["tool"]["course"]["skip"] = [LAST_STAGE]
    (source / "pyproject.toml").write_text(tomlkit.dumps(settings), encoding="utf-8")
    course = load_course(source)
    release(course, folder, Scope(through=12))
    assert not (folder / "solutions").exists()
    assert NOTICE in blackjack(folder)

    for stage in course.graded:
        for name in stage.exercises:
            shutil.copy(stage.reference / name, folder / "stages" / stage.name / name)
    said = blackjack(folder)
    assert "casino rules" in said and "You leave with" in said and NOTICE not in said
