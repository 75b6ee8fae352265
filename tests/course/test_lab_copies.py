"""Two labs keep a second copy of some code, which must stay the same as the first."""

from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.published
@pytest.mark.parametrize(
    ("original", "holder"),
    [
        ("tests/lab_families/handed_out.py", "tests/lab_families/instructor/start/searches.py"),
        ("solutions/lab_values/campsite.py", "docs/stages/lab_values_change.md"),
    ],
)
def test_what_a_student_is_given_is_what_the_lab_was_proved_with(original, holder):
    code = (ROOT / original).read_text(encoding="utf-8")
    assert code in (ROOT / holder).read_text(encoding="utf-8")
