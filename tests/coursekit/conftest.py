import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from coursekit.authoring.stubs import stage_files
from coursekit.course import load_course
from coursekit.publishing.contents import Scope
from coursekit.publishing.release import release

FULL = load_course(Path(__file__).parents[2])


class Workspace:
    """A copy of the course, used through its real commands."""

    def __init__(self, root):
        self.root = root

    def python(self, *arguments, env=None, typed=""):
        done = subprocess.run(
            [sys.executable, "-P", "-m", *map(str, arguments)],
            cwd=self.root,
            input=typed,
            capture_output=True,
            encoding="utf-8",
            env={**os.environ, "PYTHONIOENCODING": "utf-8", **(env or {})},
            timeout=240,
        )
        done.said = done.stdout + done.stderr
        assert "Traceback (most recent" not in done.said, done.said
        return done

    def course(self, *arguments, **options):
        return self.python("coursekit", *arguments, **options)

    def pytest(self, *arguments, **options):
        return self.python("pytest", "-p", "no:hypothesispytest", *arguments, **options)

    def scores(self, *arguments, **options):
        return json.loads(self.course("check", *arguments, "--json", **options).stdout)["stages"]

    def file(self, name):
        [found] = self.root.glob(f"stages/*/{name}")
        return found

    def solve(self, *stages):
        for stage in map(FULL.stage, map(str, stages)):
            files = stage_files(stage, finished=True)
            for name in stage.exercises:
                (self.root / "stages" / stage.name / name).write_text(files[name], encoding="utf-8")
        return self

    def edit(self, name, old, new):
        path = self.root / name if "/" in name or name.endswith("toml") else self.file(name)
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new, 1), encoding="utf-8")

    def append(self, name, text):
        with self.file(name).open("a", encoding="utf-8") as file:
            file.write(f"\n{text}\n")

    def snapshot(self):
        files = (p for p in self.root.rglob("*") if p.is_file() and "__pycache__" not in p.parts)
        return {path.relative_to(self.root).as_posix(): path.read_bytes() for path in files}


@pytest.fixture(scope="session")
def copy_of(tmp_path_factory):
    """Return a function that gives a fresh workspace for a Scope. Each Scope is built once."""
    built = {}

    def copy(*scope, **more):
        key = Scope(*scope, **more)
        if key not in built:
            built[key] = tmp_path_factory.mktemp("release")
            release(FULL, built[key], key)
        root = tmp_path_factory.mktemp("work") / "my cöurse 课程"
        shutil.copytree(built[key], root)
        space = Workspace(root)
        space.edit("pyproject.toml", "test_seconds = 3", "test_seconds = 1")
        return space

    return copy


@pytest.fixture
def space(copy_of):
    """A self-learner's copy of stages 1 to 4."""
    return copy_of(4, 4, hidden_tests=True)


@pytest.fixture
def full():
    return FULL


@pytest.fixture
def instructor(tmp_path):
    """An instructor's own copy, cut down to stages 1 and 2."""
    root = tmp_path / "full"
    release(FULL, root, Scope(2, 2))
    for stage in FULL.stages[:2]:
        shutil.copytree(stage.suite / "instructor", root / "tests" / stage.name / "instructor")
    return Workspace(root)


@pytest.fixture
def at():
    return Workspace
