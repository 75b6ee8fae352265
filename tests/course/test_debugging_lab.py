"""The debugging lab keeps the faulty program twice, and the two must not drift apart."""

from pathlib import Path

import pytest

pytestmark = pytest.mark.published

SUITE = Path(__file__).parents[1] / "lab_debugging"


@pytest.mark.skipif(not SUITE.is_dir(), reason="This course has no debugging lab.")
def test_students_tests_are_run_on_the_program_that_was_handed_out():
    kept, given = SUITE / "handed_out.py", SUITE / "instructor/start/cafe.py"
    assert kept.read_text("utf-8") == given.read_text("utf-8")
