"""The tools' edits to mkdocs.yml, and the anchors that they expect of a page."""

from pathlib import Path

import pytest

from coursekit.model.errors import CourseError
from coursekit.model.files import read_text
from coursekit.site.menu import without_missing
from coursestaff.authoring.headings import anchors
from coursestaff.authoring.pages import menu, named

EDITED = """\
site_name: "Old"  # ours
site_url: !ENV [URL, 'x']
nav:  # the menu
  # First
  - index.md
  - 'Syllabus: 2027': syllabus.md  # see the dean's copy
  - Forum: https://example.org/README.md
  - Part one:
      - '1. Book': stages/s01_book.md
      # Half term
      - Quiz: quiz.md
  - Part two:
      - Homework B: stages/s02_shelf.md

# Our own
extra:
  fence: !!python/name:os.getcwd
  on: yes
"""


def everything(page):
    return True


def test_an_instructors_edits_survive(tiny):
    assert menu(EDITED, tiny.stages[:2], everything) == EDITED
    assert named(EDITED, "New") == EDITED.replace('"Old"', '"New"')


def test_the_courses_own_file_changes_only_in_its_name():
    config = read_text(Path(__file__).parents[2] / "mkdocs.yml")
    pairs = zip(config.splitlines(), named(config, "New").splitlines(), strict=True)
    assert [new for old, new in pairs if new != old] == ['site_name: "New"']


@pytest.mark.parametrize(
    ("page", "lines"),
    [
        ("index.md", "  - index.md\n"),
        ("syllabus.md", "  - 'Syllabus: 2027': syllabus.md  # see the dean's copy\n"),
        ("stages/s01_book.md", "      - '1. Book': stages/s01_book.md\n"),
        ("https://example.org/README.md", ""),
    ],
)
def test_only_the_entry_of_a_missing_page_goes(page, lines):
    assert without_missing(EDITED, lambda each: each != page) == EDITED.replace(lines, "")


def test_a_comment_below_the_last_entry_stays():
    config = "nav:\n  - A:\n      - a.md\n  - B: b.md\n\n# Ours\nextra: 1\n"
    assert without_missing(config, lambda page: page == "a.md") == config.replace(
        "  - B: b.md\n", ""
    )


def test_a_section_with_no_page_left_goes_however_it_is_written():
    config = "nav:\n- a.md\n- Outer: [{Inner: [b.md]}, c.md]\n"
    assert without_missing(config, lambda page: page == "a.md") == "nav:\n  - a.md\n"
    assert without_missing(config, everything) == config


@pytest.mark.parametrize(
    "listed",
    [
        "  - '1. Tome': s/s01_book.md  # easy\n",
        "  - '2. Shelf': s/s02_shelf.md\n  - '1. Book': s/s01_book.md  # easy\n",
        "  - '9. Gone': s/s09_gone.md\n  - '1. Book': s/s01_book.md  # easy\n",
    ],
)
def test_stages_are_listed_in_order_under_their_titles(tiny, listed):
    config = menu(f"nav:\n  - a.md\n{listed}", tiny.stages[:2], lambda page: "gone" not in page)
    assert [" ".join(line.split()) for line in config.splitlines()] == [
        "nav:",
        "- a.md",
        "- '1. Book': s/s01_book.md # easy",
        "- '2. Shelf': s/s02_shelf.md",
    ]


def test_a_new_first_stage_goes_before_the_others(tiny):
    before = "nav:\n  - a.md\n  - '2. Shelf': s/s02_shelf.md\n"
    after = before.replace("a.md\n", "a.md\n  - '1. Book': s/s01_book.md\n")
    assert menu(before, tiny.stages[:2], everything) == after


@pytest.mark.parametrize("config", ["nav: [a.md\n", "", "a: 1\na: 2\n"])
def test_a_damaged_file_is_named(config):
    with pytest.raises(CourseError, match=r"mkdocs\.yml"):
        without_missing(config, everything)


def test_anchors_are_those_of_the_site():
    page = "# A [link](x.md)\n\n## Why?\n\n## Why?\n\n## B {#own}\n\n```py\n# no\n```\n"
    assert anchors(page + '\n<a id="é"></a>\n') == {"a-link", "why", "why_1", "own", "é"}
