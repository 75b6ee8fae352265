"""A lab is offered at its place in the course, and an unfinished one holds nobody back."""

import json

from coursekit.model.deadlines import DEADLINES
from coursekit.model.files import write

from .test_labs import built  # noqa: F401


def test_a_lab_is_offered_just_before_the_stage_after_it(full):
    assert "Optional, before" not in full.course().said
    assert "Optional, before stage 2: read docs/stages/lab_extra.md." in full.solve(1).course().said


def test_an_unfinished_lab_is_left_behind_when_a_later_stage_is_started(full):
    said = full.solve(1, "extra").edit("rack.py", "pop(0)", "pop()").course().said
    assert "A lab is optional" in said
    assert "course check extra" in said.splitlines()[-1]
    said = full.solve(2).course().said
    assert "✗ Lab: " in said
    assert "course check 3" in said.splitlines()[-1]
    assert [each["stage"] for each in full.scores()] == ["s01_book", "s02_shelf"]
    assert full.pytest().returncode == 0


def test_a_lab_with_a_deadline_is_not_called_optional(full):
    deadline = {"stages": ["lab_extra"], "due": "2097-01-01T00:00Z", "zone": "UTC"}
    write(full.file(DEADLINES), json.dumps({"version": 1, "deadlines": [deadline]}))
    before = full.solve(1).course().said
    assert "to do: `course check extra`" in before
    assert "Homework, before stage 2" in before
    begun = full.solve("extra").edit("rack.py", "pop(0)", "pop()").course().said
    assert "optional" not in (before + begun).lower()
