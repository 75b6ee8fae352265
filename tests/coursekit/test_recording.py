"""`course build` keeps what a stage's script records with the reference."""

import pytest

from coursekit.model.errors import CourseError
from coursekit.model.files import read_text, write
from coursestaff.authoring.build import build, changes

RECORDING = "docs/recordings/names.json"
SCRIPT = """from stages.s01_book import book
def record():
    print("This is no part of it.")
    return book.__file__.replace(chr(92), "/").split("/")[-3]
"""


def test_a_recording_is_made_checked_and_removed_with_its_script(instructor):
    course = instructor.load()
    script = course.stages[0].instructor / "record_names.py"
    write(script, SCRIPT)
    assert build(course) == [RECORDING]
    assert read_text(course.root / RECORDING) == "solutions"
    write(course.root / RECORDING, "edited")
    assert changes(course) == {RECORDING: "solutions"}
    script.unlink()
    assert changes(course) == {RECORDING: None}


def test_a_script_that_fails_is_named_with_its_error(instructor):
    course = instructor.load()
    write(course.stages[0].instructor / "record_names.py", "def record(): return 1 / 0")
    with pytest.raises(CourseError, match=r"(?s)record_names\.py failed.*ZeroDivisionError"):
        build(course)
