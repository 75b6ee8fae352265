"""Files that the tools read may be missing or of the wrong shape, and a write may fail."""

import errno
import json
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from coursekit.model import workspace
from coursekit.model.errors import CourseError
from coursekit.model.files import walk, write
from coursekit.model.manifest import read_manifest
from coursekit.student.hints import next_hint

WRONG = [None, True, -1, 1.5, "\ud800", [], [None], [[]], {}, {"../x": []}, {"stages/a\0": "b"}]


def variants(value):
    """Yield the value with each of its parts replaced or removed, following the first of many."""
    yield from WRONG
    if isinstance(value, dict):
        for key in list(value)[: 6 if "version" in value else 1]:
            yield {other: item for other, item in value.items() if other != key}
            yield from (value | {key: each} for each in variants(value[key]))
    elif isinstance(value, list) and value:
        yield from ([each, *value[1:]] for each in WRONG)


@pytest.mark.parametrize("name", ["stubs", "release", "borrowed", "local/hints"])
def test_a_record_of_any_shape_is_used_or_named(copy_of, name):
    space, book = copy_of(2, 1), "stages/s01_book/book.py"
    course, texts = space.load(), {book: "# TODO Task 1"}
    more = {"corrected": texts, "retired": texts, "versions": {book: ["0"]}}
    write(space.root / ".course/stubs.json", replace(workspace.handouts(course), **more).record())
    space.course("borrow", 1)
    stage = course.stages[0]
    next_hint(course, stage, stage.tasks[0])
    file, refused = space.root / f".course/{name}.json", 0
    shapes = map(json.dumps, variants(json.loads(file.read_bytes())))
    for text in (*shapes, "", "[" * 100_000, '{"version": NaN}'):
        write(file, text)
        try:
            read_manifest(course.root), workspace.started(course), workspace.notices(course)
            assert any("Hint " in line.text for line in next_hint(course, stage, stage.tasks[0]))
        except CourseError as error:
            assert file.name in str(error)
            assert re.search("git restore|Delete it", str(error))
            refused += 1
    assert refused == 0 if name == "local/hints" else refused > 20


def test_a_missing_course_folder_is_named_by_every_command(copy_of):
    space = copy_of(2).solve(1)
    shutil.rmtree(space.root / ".course")
    commands = [(), ("check",), ("check", 1), ("hint",), ("submit",), ("reset", 1)]
    for done in (*(space.course(*command) for command in commands), space.pytest()):
        assert done.returncode != 0
        assert "stubs.json is missing" in done.said


def test_building_without_the_record_overwrites_no_work(instructor):
    work = instructor.solve(1).read("book.py")
    shutil.rmtree(instructor.root / ".course")
    assert "may hold work" in instructor.course("build").stderr
    assert instructor.read("book.py") == work


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *(("pyproject.toml", f"# [tool.course]\n{line}") for line in ("tool=1", "tool.course=[]")),
        *(
            ("pyproject.toml", f"[tool.course]\n{line}")
            for line in (
                "test_seconds = nan",
                "test_seconds = 0",
                "memory_mb = true",
                "packages = ['']",
                "skip = [[]]",
                "title = " + "[" * 2000,
            )
        ),
        *(
            ("tests/s01_book/stage.toml", f"title = 'Book'\n{lines}")
            for lines in (
                "exercises = ['book.py']\ntask = [1]",
                "exercises = ['book.py']\ntask = []",
                "task = [{title = 'A', points = 1}]",
                "exercises = ['../book.py']\ntask = [{title = 'A', points = 1}]",
                "exercises = ['book.py']\ntask = [{title = 'A', points = 1, hints = [{}]}]",
                "exercises = ['book.py']\ntask = [{title = 'A', points = 1}]\ndiagrams.a = 1",
            )
        ),
    ],
    ids=lambda text: text[-30:],
)
def test_settings_of_the_wrong_shape_are_named(copy_of, name, text):
    space = copy_of(1)
    write(space.root / name, text)
    done = space.course()
    assert done.returncode == 2
    assert Path(name).name in done.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="This needs a device that is full.")
def test_a_full_disk_names_the_file_and_keeps_the_old_one(copy_of, monkeypatch):
    space, real = copy_of(1).solve(1), Path.open
    before = space.snapshot()

    def full(path, mode="r", *rest, **options):
        return real(Path("/dev/full") if "w" in mode else path, mode, *rest, **options)

    monkeypatch.setattr(Path, "open", full)
    assert re.search(r"submission\.zip: No space.* Free some", space.course("submit").stderr)
    assert space.snapshot() == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows limits the whole path.")
def test_threads_can_write_one_file_with_the_longest_name(tmp_path):
    path, texts = tmp_path / ("n" * 255), [str(digit) * 50_000 for digit in range(10)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda text: write(path, text), texts * 10))
    assert path.read_text("utf-8") in texts
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems allow no path this long.")
def test_walking_copes_with_any_depth_and_with_a_link_to_itself(tmp_path):
    deep = tmp_path.joinpath(*"d" * 1100, "file")
    write(deep, "")
    (tmp_path / "d/again").symlink_to(tmp_path)
    try:
        assert list(walk(tmp_path)) == [deep]
        with pytest.raises(OSError, match="too long") as caught:
            write(deep.parent.joinpath(*"e" * 1100, "file"), "")
        assert caught.value.errno == errno.ENAMETOOLONG
    finally:
        deep.unlink()
        for folder in deep.parents[:1100]:
            with suppress(OSError):
                folder.rmdir()
