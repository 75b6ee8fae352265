"""Releases, updates and the installed package."""

import json
import shutil
import subprocess
import sys
import zipfile

import pytest

from coursekit.course import load_course
from coursekit.errors import CourseError
from coursekit.student import update as updating


def test_a_release_holds_nothing_that_is_unreleased(copy_of, full):
    files = copy_of(3, 1).snapshot()
    assert {path.split("/")[1] for path in files if path.startswith("solutions/")} == {"s01_card"}
    assert not [path for path in files if "instructor/" in path or "s04_" in path]
    assert not [path for path in files if path.startswith(("tests/course", "benchmarks"))]
    everything = b"\n".join(files.values())
    assert b"self._hard_total += card.value" in (full.stages[2].reference / "hand.py").read_bytes()
    assert b"self._hard_total += card.value" not in everything
    assert b"self._next_index += 1" not in everything


def test_the_site_of_a_release_builds_and_its_index_leaks_nothing(copy_of):
    space = copy_of(2)
    done = space.python("mkdocs", "build", "--strict", "--quiet")
    assert done.returncode == 0, done.said
    index = (space.root / "site/search/search_index.json").read_text("utf-8")
    places = " ".join(entry["location"] for entry in json.loads(index)["docs"])
    assert "stages/s02_deck/" in places
    assert "s03_hand" not in places
    assert "instructor" not in places


def test_a_release_is_made_from_the_reference_not_from_edited_stubs(instructor, tmp_path):
    instructor.solve(1).course("release", tmp_path / "out", "--through", 1)
    assert "TODO" in (tmp_path / "out/stages/s01_card/card.py").read_text("utf-8")


def test_a_folder_with_other_files_is_refused(instructor, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/notes.txt").write_text("mine", encoding="utf-8")
    for command in (("init",), ("release", "--through", 1)):
        assert instructor.course(*command, tmp_path / "out").returncode == 2
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["notes.txt"]


@pytest.fixture
def semester(instructor, at, tmp_path):
    """A student with work in release 1, and a release 2 in which stage 1's stub has changed."""
    out = tmp_path / "out"
    instructor.course("release", out, "--through", 1)
    student = at(shutil.copytree(out, tmp_path / "student"))
    instructor.edit("solutions/s01_card/card.py", "One playing card.", "A single card.")
    assert "card.py has changed" in instructor.course("release", out, "--through", 2).said
    return student, out


def test_a_later_release_changes_no_file_that_students_edit(semester):
    student, out = semester
    assert (out / "stages/s01_card/card.py").read_bytes() == student.file("card.py").read_bytes()
    assert b"A single card." in (out / "stages/s01_card/card.py.new").read_bytes()
    assert "card.py.new" in type(student)(out).course().said


def test_released_references_stay_until_they_are_withdrawn(instructor, tmp_path):
    for options, there in (
        (("--solutions-through", 1), 1),
        ((), 1),
        (("--solutions-through", 0), 0),
    ):
        instructor.course("release", tmp_path / "out", "--through", 2, *options)
        assert len(list(tmp_path.glob("out/solutions/*/card.py"))) == there


@pytest.mark.parametrize("zipped", [False, True])
def test_an_update_puts_a_changed_stub_beside_edited_work(semester, zipped):
    student, out = semester
    work = student.solve(1).file("card.py").read_bytes()
    source = shutil.make_archive(out, "zip", out.parent, out.name) if zipped else out
    done = student.course("update", source)
    assert '+"""A single card."""' in done.said
    assert student.file("card.py").read_bytes() == work
    assert student.file("card.py.new").is_file()
    assert student.scores(2)[0]["max_score"] == 100
    assert "0 files" in student.course("update", source).said


def test_an_update_replaces_a_stub_that_was_never_edited(semester):
    student, out = semester
    student.course("update", out)
    assert b"A single card." in student.file("card.py").read_bytes()
    assert "Next: read docs/stages/s01_card.md" in student.course().said


@pytest.mark.parametrize("stop_after", [0, 3, 12])
def test_an_interrupted_update_can_be_run_again(semester, at, monkeypatch, stop_after):
    student, out = semester
    student.solve(1)
    unbroken = at(shutil.copytree(student.root, student.root.with_name("unbroken")))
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
    (out / "tests/s02_deck/test_deck.py").unlink()
    before = student.snapshot()
    with pytest.raises(CourseError, match="missing or changed"):
        updating.update(load_course(student.root), out)
    assert student.snapshot() == before


def unpacked_wheel(project, folder):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=project, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "lib")
    return {"PYTHONPATH": str(folder / "lib")}


def test_the_wheel_plays_and_makes_a_working_copy(full, at, tmp_path):
    env = unpacked_wheel(full.root, tmp_path)
    assert {p.name for p in (tmp_path / "lib").glob("*/") if "-" not in p.name} == {
        "casino",
        "coursekit",
    }
    outside = at(tmp_path)
    assert (
        "$15.00" in outside.python("casino", "--cards", "AS 2H KD 3C", typed="10\n", env=env).said
    )
    assert outside.course("init", "mine", env=env).returncode == 0
    mine = at(tmp_path / "mine")
    assert mine.scores(1, env=env)[0]["score"] == 0
    assert mine.solve(1).scores(1, env=env)[0]["score"] == 100
    assert not list(mine.root.rglob("bundled"))


def test_a_release_installs_and_works_alone(copy_of, tmp_path):
    space = copy_of(2).solve(1)
    env = unpacked_wheel(space.root, tmp_path)
    assert space.course("check", 1, env=env).returncode == 0
    assert "course demo 5" in space.python("casino", env=env).stderr
