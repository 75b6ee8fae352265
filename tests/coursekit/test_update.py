"""A later release reaches a student, and nothing of theirs is lost."""

import random
import shutil
import zipfile
from functools import partial
from itertools import count

import pytest

from coursekit.model.errors import CourseError
from coursekit.model.files import write
from coursekit.student import update as updating

from .harness import Workspace
from .interrupting import stop_at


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
    assert not list(out.rglob("*.new"))
    before = Workspace(out).snapshot()
    Workspace(out).course()
    assert Workspace(out).snapshot() == before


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


@pytest.mark.long
def test_an_update_killed_at_any_step_can_be_run_again(semester):
    student, out = semester
    student.solve(1)
    unbroken = Workspace(shutil.copytree(student.root, student.root.with_name("unbroken")))
    updating.update(unbroken.root, out)
    root, release = student.root, updating.read_release(out)
    start = shutil.copytree(student.root, student.root.with_name("start"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(updating, "read_release", lambda _: release)
        for step in count():
            if not stop_at(step, partial(updating.update, root, out)):
                break
            updating.update(root, out)
            left = {p: data for p, data in student.snapshot().items() if not p.endswith(".tmp")}
            assert left == unbroken.snapshot(), step
            shutil.rmtree(student.root)
            shutil.copytree(start, student.root)
    assert step > 10


@pytest.mark.parametrize("method", ["STORED", "DEFLATED", "BZIP2", "LZMA"])
def test_a_damaged_zip_is_named_or_is_read_whole(copy_of, tmp_path, method):
    out, sent, chance = copy_of(1), tmp_path / "week 2.zip", random.Random(method)
    with zipfile.ZipFile(sent, "w", getattr(zipfile, f"ZIP_{method}")) as archive:
        for path, content in out.snapshot().items():
            archive.writestr(f"wöche\\{path}", content)
    whole, right, refused = sent.read_bytes(), updating.read_release(sent), 0
    for _ in range(60):
        at = chance.randrange(len(whole))
        middle = chance.choice([b"", b"\xff", b"\0" * 50, chance.randbytes(2)])
        sent.write_bytes(whole[:at] + middle + (middle and whole[at + len(middle) :]))
        try:
            assert updating.read_release(sent) == right
        except CourseError as error:
            assert "week 2.zip" in str(error)
            refused += 1
    assert refused > 30


def test_an_update_repairs_a_missing_course_folder_and_loses_nothing(semester):
    student, out = semester
    work = student.solve(1).append("README.md", "My notes.").read("book.py")
    shutil.rmtree(student.root / ".course")
    assert "is kept in" in student.course("update", out).said
    assert student.read("book.py") == work
    [kept] = student.root.glob(".course/local/backups/*/README.md")
    assert b"My notes." in kept.read_bytes()
    assert "Next: read docs/stages/s02_shelf.md" in student.course().said


def test_an_update_takes_away_a_withdrawn_reference(copy_of):
    student = copy_of(2, 2)
    student.course("update", copy_of(2, 1).root)
    assert "has not been released" in student.course("borrow", 2).stderr


def test_a_damaged_release_changes_nothing(semester):
    student, out = semester
    (out / "tests/s02_shelf/test_shelf.py").unlink()
    before = student.snapshot()
    with pytest.raises(CourseError, match="missing or changed"):
        updating.update(student.root, out)
    assert student.snapshot() == before


@pytest.mark.parametrize("zipped", [False, True])
def test_a_release_in_an_unknown_format_brings_itself_in(copy_of, tmp_path, zipped):
    student, later = copy_of(1), tmp_path / "later"
    start = "import pathlib, sys\npathlib.Path('ran').write_text(ascii(sys.argv[1:]))\nsys.exit(7)"
    write(later / "start.py", start)
    for name in ("release.json", "tools/project.toml", "tools/course_tools.zip"):
        write(later / ".course" / name, '{"version": 99}')
    source = shutil.make_archive(later, "zip", tmp_path, "later") if zipped else str(later)
    assert student.course("update", source).returncode == 7
    assert student.read("ran") == ascii(["update", "--from", source])


def test_a_mistake_in_the_old_settings_does_not_stop_an_update(semester):
    student, out = semester
    student.edit("pyproject.toml", "skip =", "skips =")
    assert student.course("update", out).returncode == 0
    assert student.file("shelf.py").is_file()
