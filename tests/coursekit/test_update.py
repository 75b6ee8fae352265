"""A later release reaches a student, and nothing of theirs is lost."""

import shutil

import pytest

from coursekit.course import load_course
from coursekit.errors import CourseError
from coursekit.student import update as updating

from .harness import Workspace


@pytest.fixture
def semester(instructor, tmp_path):
    """A student with work in release 1, and a release 2 in which stage 1's stub has changed."""
    out = tmp_path / "out"
    instructor.course("release", out, "--through", 1)
    student = Workspace(shutil.copytree(out, tmp_path / "student"), instructor.source)
    instructor.edit("solutions/s01_book/book.py", "One library book.", "A single book.")
    assert "book.py has changed" in instructor.course("release", out, "--through", 2).said
    return student, out


def test_a_later_release_changes_no_file_that_students_edit(semester):
    student, out = semester
    assert (out / "stages/s01_book/book.py").read_bytes() == student.file("book.py").read_bytes()
    assert b"A single book." in (out / "stages/s01_book/book.py.new").read_bytes()
    assert "book.py.new" in Workspace(out).course().said


@pytest.mark.parametrize("zipped", [False, True])
def test_an_update_puts_a_changed_stub_beside_edited_work(semester, zipped):
    student, out = semester
    work = student.solve(1).file("book.py").read_bytes()
    source = shutil.make_archive(out, "zip", out.parent, out.name) if zipped else out
    done = student.course("update", source)
    assert '+"""A single book."""' in done.said
    assert student.file("book.py").read_bytes() == work
    assert student.file("book.py.new").is_file()
    assert student.scores(2)[0]["max_score"] == 100
    assert "0 files" in student.course("update", source).said


def test_an_update_replaces_a_stub_that_was_never_edited(semester):
    student, out = semester
    student.course("update", out)
    assert b"A single book." in student.file("book.py").read_bytes()
    assert "Next: read docs/stages/s01_book.md" in student.course().said


@pytest.mark.parametrize("stop_after", [0, 3, 12])
def test_an_interrupted_update_can_be_run_again(semester, monkeypatch, stop_after):
    student, out = semester
    student.solve(1)
    unbroken = Workspace(shutil.copytree(student.root, student.root.with_name("unbroken")))
    updating.update(load_course(unbroken.root), out)
    real_write, written = updating.write, []

    def write(path, content):
        if len(written) == stop_after:
            raise KeyboardInterrupt
        written.append(real_write(path, content))

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(updating, "write", write)
        updating.update(load_course(student.root), out)
    updating.update(load_course(student.root), out)
    assert student.snapshot() == unbroken.snapshot()


def test_a_damaged_release_changes_nothing(semester):
    student, out = semester
    (out / "tests/s02_shelf/test_shelf.py").unlink()
    before = student.snapshot()
    with pytest.raises(CourseError, match="missing or changed"):
        updating.update(load_course(student.root), out)
    assert student.snapshot() == before
