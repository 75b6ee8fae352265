"""A beginner reads a little, and then writes."""

import re
from pathlib import Path

import pytest

from coursekit.model.course import load_course

pytestmark = pytest.mark.published

ROOT = Path(__file__).parents[2]
COURSE = load_course(ROOT)
FIRST = COURSE.graded[0]
MOST_WORDS = 900
ENTRANCES = ["README.md", "docs/index.md", "src/coursestaff/release/templates/README.md"]
INCLUDE = re.compile(r'--8<-- "(?P<file>[\w.]+):(?P<part>[\w-]+)"')


def generated_part(include):
    text = (ROOT / "docs/.generated" / include["file"]).read_text(encoding="utf-8")
    after_start = text.split(f"<!-- --8<-- [start:{include['part']}] -->")[1]
    return after_start.split("<!-- --8<-- [end:")[0]


def up_to_the_link(entrance):
    """Return a page as far as the end of the paragraph that first links to the first stage."""
    text = (ROOT / entrance).read_text(encoding="utf-8").replace("$first", FIRST.name)
    link = text.index(f"stages/{FIRST.page.name})")
    return text[: text.index("\n\n", link)]


def up_to_the_end_of_task_1():
    text = FIRST.page.read_text(encoding="utf-8")
    end = text.index("\n## ", text.index("### Task 1:"))
    return INCLUDE.sub(generated_part, text[text.index("# Stage") : end])


@pytest.mark.parametrize("entrance", ENTRANCES)
def test_the_first_point_is_at_most_900_words_away(entrance):
    """Code, headings and the folded hints all count."""
    words = f"{up_to_the_link(entrance)} {up_to_the_end_of_task_1()}".split()
    assert len(words) <= MOST_WORDS


def test_the_first_task_needs_no_other_page():
    text = up_to_the_end_of_task_1()
    for needed in ("workbench.md?stage=", "python start.py course check 1", FIRST.exercises[0]):
        assert needed in text
