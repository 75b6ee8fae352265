"""`course release` and `course init`."""

import json

from coursekit.files import write

from .harness import Workspace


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


def test_a_release_carries_the_source_of_the_tools_that_the_course_names(instructor, tmp_path):
    instructor.configure(packages=["coursekit"]).course("release", tmp_path / "out", "--through", 1)
    assert (tmp_path / "out/src/coursekit/loader.py").is_file()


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
