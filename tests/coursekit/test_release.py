"""`course release` and `course init`."""

import json
import shutil
import zipfile
from functools import cache, partial
from itertools import count

import pytest

from coursekit.model.files import write
from coursestaff.release import proof, transaction
from coursestaff.release import release as releasing
from coursestaff.release.contents import Scope, contents

from .harness import Workspace
from .interrupting import Killed, stop_at

FAILING_TEST = "@pytest.mark.task(1)\ndef test_too_much():\n    assert Book is None"


def test_a_release_holds_nothing_that_is_unreleased(instructor, tmp_path):
    for private in ("tests/course/test_tools.py", "benchmarks/speed.py"):
        write(instructor.file(private), "")
    instructor.course("release", tmp_path / "out", "--through", 3, "--solutions-through", 1)
    files = Workspace(tmp_path / "out").snapshot()
    assert {path.split("/")[1] for path in files if path.startswith("solutions/")} == {"s01_book"}
    assert not [path for path in files if "instructor/" in path or "s04_" in path]
    assert not [path for path in files if path.startswith(("tests/course", "benchmarks"))]
    course, released = (b"\n".join(each.values()) for each in (instructor.snapshot(), files))
    for answer in (b"self._books.pop(0)", b"self._kept - self._allowed"):
        assert (answer in course, answer in released) == (True, False)


@pytest.mark.parametrize(
    "command", ["build --check", "verify 1", "new-stage x", "gradescope 1", "release r --through 1"]
)
def test_a_command_that_needs_the_full_course_says_so(tiny, tmp_path, command):
    releasing.release(tiny, tmp_path / "mine", Scope(4, 4, hidden_tests=True))
    for folder, found in ((tmp_path / "mine", "a student's copy"), (tmp_path, "not inside")):
        done = Workspace(folder).course(*command.split())
        assert done.returncode == 2
        assert found in done.stderr
        assert "needs the full course. Clone" in done.stderr


def test_a_release_packs_the_students_tools_and_never_the_staffs(instructor, tmp_path):
    instructor.configure(packages=["coursekit", "coursestaff"])
    instructor.course("release", tmp_path / "out", "--through", 1)
    files = Workspace(tmp_path / "out").snapshot()
    assert sum(not path.startswith(("stages/", "tests/", "docs/")) for path in files) <= 30
    with zipfile.ZipFile(tmp_path / "out/.course/tools/course_tools.zip") as archive:
        assert {name.partition("/")[0] for name in archive.namelist()} == {"coursekit"}


def test_help_in_a_release_lists_only_a_students_commands(instructor, copy_of):
    assert "example-class" in instructor.course("--help").stdout
    said = copy_of(1).course("--help").stdout
    assert ("submit" in said, "example-class" in said, "new-stage" in said) == (True, False, False)


@pytest.mark.parametrize(
    "file", ["solutions/s01_book/book.py", "tests/s01_book/instructor/test_hidden.py"]
)
def test_a_reference_that_fails_is_not_released(instructor, tmp_path, file):
    release = partial(instructor.course, "release", tmp_path / "out", "--through", 2)
    assert release().returncode == 0
    before = Workspace(tmp_path / "out").snapshot()
    broken = "Book.__hash__ = None" if "solutions" in file else FAILING_TEST
    instructor.append(file, broken)
    for _ in range(2):
        done = release()
        assert (done.returncode, "The reference for stage 1 fails" in done.stderr) == (2, True)
    assert Workspace(tmp_path / "out").snapshot() == before


def test_a_suite_that_has_passed_is_not_run_again(instructor, tmp_path, monkeypatch):
    instructor.course("release", tmp_path / "out", "--through", 1)
    ran = []
    monkeypatch.setattr(proof, "_failure", lambda course, stage: ran.append(stage.name))
    instructor.course("release", tmp_path / "out", "--through", 2)
    assert ran == ["s02_shelf"]


@pytest.mark.parametrize(
    ("more", "typed", "given"),
    [((), "", False), ((), "n\n", False), ((), "y\n", True), (("--yes",), "", True)],
)
def test_the_newest_stages_answer_goes_out_only_with_a_yes(
    instructor, tmp_path, more, typed, given
):
    command = ("release", tmp_path / "out", "--through", 1, "--solutions-through", 1)
    assert instructor.course(*command, *more, typed=typed).returncode == (0 if given else 2)
    assert (tmp_path / "out/solutions").exists() == given
    assert instructor.course(*command).returncode == (0 if given else 2)


def test_the_site_of_a_release_builds_and_its_index_leaks_nothing(copy_of):
    space = copy_of(2)
    done = space.python("mkdocs", "build", "--strict", "--quiet")
    assert done.returncode == 0, done.said
    index = (space.root / "site/search/search_index.json").read_text("utf-8")
    places = " ".join(entry["location"] for entry in json.loads(index)["docs"])
    assert "stages/s02_shelf/" in places
    assert "s03_loan" not in places
    assert "instructor" not in places


def test_a_release_is_made_from_the_reference_not_from_edited_stubs(instructor, tmp_path):
    instructor.solve(1).course("release", tmp_path / "out", "--through", 1)
    assert "TODO" in (tmp_path / "out/stages/s01_book/book.py").read_text("utf-8")


def test_a_folder_with_other_files_is_refused(instructor, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/notes.txt").write_text("mine", encoding="utf-8")
    for command in (("init",), ("release", "--through", 1)):
        assert instructor.course(*command, tmp_path / "out").returncode == 2
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["notes.txt"]


def test_released_references_stay_until_they_are_withdrawn(instructor, tmp_path):
    for options, there in (
        (("--solutions-through", 1), 1),
        ((), 1),
        (("--solutions-through", 0), 0),
    ):
        instructor.course("release", tmp_path / "out", "--through", 2, *options)
        assert len(list(tmp_path.glob("out/solutions/*/book.py"))) == there


def everything_in(folder):
    return {p.relative_to(folder): p.is_file() and p.read_bytes() for p in folder.rglob("*")}


@pytest.fixture
def publish(instructor, monkeypatch):
    """Release only the files that name a stage or a record, so that there are few steps."""
    course, wanted = instructor.load(), (".course/", "README", "book.py", "shelf.py", "loan.py")

    @cache
    def few(scope):
        files = contents(course, scope).items()
        return {p: data for p, data in files if "test" not in p and any(w in p for w in wanted)}

    monkeypatch.setattr(releasing, "contents", lambda _, scope: dict(few(scope)))
    return lambda folder, *scope: releasing.release(course, folder, Scope(*scope))


@pytest.mark.parametrize(
    ("first", "stopped", "error"),
    [(None, (1, 1), Killed), ((1, 1), (3, 3), Killed), ((2, 2), (2, 0), KeyboardInterrupt)],
)
@pytest.mark.long
def test_a_release_stopped_at_any_step_is_whole_or_absent(
    tiny, publish, tmp_path, first, stopped, error
):
    start, out = tmp_path / "start", tmp_path / "out"
    write(start / ".git/HEAD", "ref")
    if first:
        publish(start, *first)
        write(start / "docs/syllabus.md", "mine")
    states = []
    for scopes in ([], [stopped], [(2, 1)], [stopped, (stopped[0], 1)]):
        shutil.copytree(start, out)
        for scope in scopes:
            publish(out, *scope)
        states.append(everything_in(out))
        shutil.rmtree(out)
    before, whole, lower, lower_after_whole = states
    for step in count():
        shutil.copytree(start, out)
        if not stop_at(step, partial(publish, out, *stopped), error):
            break
        if error is KeyboardInterrupt:
            left = {p: data for p, data in everything_in(out).items() if data is not False}
            left = {p: data for p, data in left.items() if "unfinished" not in p.parts}
            assert left in [{p: d for p, d in s.items() if d is not False} for s in (before, whole)]
        stop_at(step % 7, partial(transaction.undo, out))
        was_finished = releasing.references_in(tiny, out) == stopped[1]
        publish(out, stopped[0] if was_finished else 2, 1)
        assert everything_in(out) == (lower_after_whole if was_finished else lower), step
        shutil.rmtree(out)
    assert step > 10


def test_files_of_what_is_not_out_are_moved_away(instructor, copy_of):
    out, wanted = copy_of(1, 1), copy_of(2, 1).snapshot()
    write(out.root / "solutions/s02_shelf/__pycache__/shelf.pyc", "an answer")
    write(out.root / "solutions/s03_loan/notes.txt", "mine")
    said = instructor.course("release", out.root, "--through", 2).said
    assert "stages up to 2, and the reference up to stage 1" in said
    assert out.snapshot() == wanted
    assert [path.name for path in out.root.glob("solutions/*")] == ["s01_book"]
    [kept] = instructor.root.glob(".course/local/backups/*/solutions/s03_loan/notes.txt")
    assert kept.read_bytes() == b"mine"
    assert "with a copy in" in said


@pytest.mark.parametrize(
    "stray", [None, "solutions/s03_loan/notes.txt", "docs/stages/s02_shelf.md"]
)
def test_an_edit_in_the_release_folder_is_refused(instructor, copy_of, stray):
    out = copy_of(1).append("README.md", "Welcome.")
    if stray:
        write(out.root / stray, instructor.read("docs/stages/s02_shelf.md"))
    before = out.snapshot()
    assert "README.md was edited" in instructor.course("release", out.root, "--through", 2).stderr
    assert out.snapshot() == before
