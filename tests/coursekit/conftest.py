"""Every test here runs on tiny_course/, so none depends on the published stages."""

import shutil
from pathlib import Path

import pytest

from coursekit.model.course import load_course
from coursestaff.authoring.build import build
from coursestaff.release.contents import Scope
from coursestaff.release.release import release

from .classroom import Classroom
from .harness import Workspace, answers_to
from .staffroom import Staffroom

collect_ignore = ["tiny_course", "tiny_lab"]


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """The tiny course, with its stubs built. Tests share it, so it must not be changed."""
    root = tmp_path_factory.mktemp("tiny") / "course"
    shutil.copytree(Path(__file__).with_name("tiny_course"), root)
    build(load_course(root))
    return load_course(root)


@pytest.fixture
def answers(tiny):
    """The text of every finished exercise: `answers["book"]`."""
    return {Path(name).stem: text for s in tiny.stages for name, text in answers_to(s).items()}


@pytest.fixture(scope="session")
def copy_of(tiny, tmp_path_factory):
    """Return a function that gives a fresh release for a Scope. Each Scope is built once."""
    built = {}

    def copy(*scope, **more):
        key = Scope(*scope, **more)
        if key not in built:
            built[key] = tmp_path_factory.mktemp("release")
            release(tiny, built[key], key)
        root = tmp_path_factory.mktemp("work") / "my cöurse 课程"
        return Workspace(shutil.copytree(built[key], root), tiny)

    return copy


@pytest.fixture
def space(copy_of):
    """A self-learner's copy: every stage, the hidden tests and the reference."""
    return copy_of(4, 4, hidden_tests=True)


@pytest.fixture
def instructor(tiny, tmp_path):
    """An instructor's own copy of the whole course."""
    return Workspace(shutil.copytree(tiny.root, tmp_path / "full"), tiny)


@pytest.fixture
def room(instructor):
    """The instructor's copy, ready to grade."""
    return Classroom(instructor.root, instructor.source)


@pytest.fixture
def full(built, tmp_path):
    """A fresh copy of the course that a test module's own `built` fixture made."""
    room = Classroom(shutil.copytree(built, tmp_path / "full"), None)
    room.source = room.load()
    return room


@pytest.fixture
def desk(tiny, tmp_path, monkeypatch):
    """`course grade`, with made-up scores."""
    return Staffroom(tiny, tmp_path, monkeypatch)
