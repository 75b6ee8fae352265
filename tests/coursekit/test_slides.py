"""`course slides`: from a deck's Markdown to its page. tests/browser/ looks at the pages."""

import re
from collections import defaultdict
from html import unescape

import pytest

from coursekit.model.files import write
from coursekit.practice.generators import staff_file
from coursestaff.slides import pages

GENERATOR = """
[[question]]
name = "sum"
idea = "operators"
kind = "prints"
code = "print($n + $n2 * $n3)"
why = "The product comes first."
pick.n = [3, 4, 5, 7, 9, 11, 13]
mistake = [
    { belief = "plus subtracts", truth = "No.", edits = [["+", "-"]] },
    { belief = "a star divides", truth = "No.", edits = [["*", "//"]] },
]
"""


@pytest.fixture
def show(instructor, monkeypatch):
    """Return a function that saves a deck for stage 1, and runs the command."""
    monkeypatch.setattr(pages, "slide_files", lambda: defaultdict(str))
    stage = instructor.load().stages[0]
    write(staff_file(stage), GENERATOR)

    def run(deck, *arguments, name=stage.name, out="out"):
        write(instructor.root / f"docs/instructor/slides/{name}.md", deck)
        return instructor.course("slides", "--out", out, *arguments)

    run.root, run.name = instructor.root, stage.name
    run.page = instructor.root / f"out/{stage.name}.html"
    return run


def slides_of(show, deck, *arguments):
    """Return the HTML of each slide, and of its notes."""
    done = show(deck, *arguments)
    assert done.returncode == 0, done.said
    return re.findall(r"(?s)<section>(.*?)<aside(.*?)</section>", show.page.read_text("utf-8"))


def text_of(html):
    return unescape(re.sub(r"<[^>]*>", "", html)).strip()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_deck_is_cut_outside_its_fences_however_it_was_saved(show, encoding):
    deck = "# Café\nNote: Say it.\n--- \n```text\n---\nNote: code\n```\n\n---\n"
    first, second = slides_of(show, deck.replace("\n", "\r\n").encode(encoding))
    assert text_of(first[0]) == "Café"
    assert "Say it." in first[1]
    assert text_of(second[0]) == "---\nNote: code"


def test_notes_with_an_s_are_not_projected(show):
    [(body, notes)] = slides_of(show, "# Title\nNotes: The answer is 7.")
    assert text_of(body) == "Title"
    assert "The answer is 7." in notes


@pytest.mark.parametrize("form", ["{}", "`{}`", "## {}", "```python\n{}\n```"])
def test_text_stays_text(show, form):
    text = "<Card 7> __init__ _a_ & $slides </section><script>"
    [(body, notes)] = slides_of(show, f"{form}\nNote:\n{form}".format(text, text))
    assert text_of(body) == text
    assert text in unescape(re.sub(r"<[^>]*>", "", notes))


def test_snippets_pictures_and_images_are_brought_in(show):
    write(show.root / "docs/instructor/slides/my photo.png", b"abc")
    deck = f'--8<-- "{show.name}.md:rubric"\n\n```objects a\na = [7]\n```\n![x](<my photo.png>)'
    [(body, _)] = slides_of(show, deck)
    assert "<table>" in body
    assert "Object 1 is [7]" in body
    assert "a = [7]" not in body
    assert 'src="data:image/png;base64,YWJj"' in body


def test_a_vote_keeps_its_answer_for_the_next_slide(show):
    (asked, mine), (answered, theirs) = slides_of(show, "<!-- vote 1/sum -->\nNote: Mine.")
    a, b, c = map(int, re.search(r"print\((\d+) \+ (\d+) \* (\d+)", text_of(asked)).groups())
    choices = dict(re.findall(r"<b>(\w)</b><pre[^>]*><code>(.*?)<", asked))
    assert choices[re.search(r"Answer: (\w)", answered)[1]] == str(a + b * c)
    assert "The product" in answered
    assert "The product" not in asked
    assert "Mine." in mine
    assert "plus subtracts" in theirs


def test_the_seed_decides_the_votes(show):
    made = [slides_of(show, "<!-- vote 1/sum -->", "--seed", seed) for seed in (1, 2, 1)]
    assert made[0] == made[2] != made[1]


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("<!-- vote 1/product -->", "Its stage has: 1/sum"),
        ("<!-- vote 99/sum -->", "no stage '99'"),
        ("<!-- vote -->", "name a stage and a generator"),
        ("<!-- vote sum -->", "name a stage and a generator"),
        ('--8<-- "none.md:rubric"', "no such snippet"),
        ("--8<-- rubric", "no such snippet"),
        ("```python\nx = 1", "close this fence"),
        ("```python\nx = 1\n---\n```python\ny = 2\n```", "close this fence"),
        ("```pyhton\nx = 1\n```", "'pyhton' is no language"),
        ("```objects a\na = 1 / 0\n```", "ZeroDivisionError"),
        ("```objects b\na = []\n```", "names that this program sets"),
        ("![x](missing.png)", "no image"),
    ],
)
def test_a_fault_is_named_with_its_line(show, fault, said):
    done = show(f"# Title\n\n---\n\n{fault}\n")
    assert done.returncode == 2
    assert f"docs/instructor/slides/{show.name}.md:5: " in done.said
    assert said in " ".join(done.said.split())
    assert not show.page.parent.exists()


def test_a_stage_has_each_deck_that_starts_with_its_name(show):
    assert "review" in show("# A", "reveiw", name="review").said
    assert "no deck" in show("# A", "1", name="review").said
    show("# B", "review", name=f"{show.name}_more", out="one")
    show("# C", "1")
    assert [path.stem for path in (show.root / "one").iterdir()] == ["review"]
    assert {path.stem for path in show.page.parent.iterdir()} == {show.name, f"{show.name}_more"}


def test_only_our_own_pages_are_replaced(show):
    write(show.page, "mine")
    assert "left as it is" in show("# Title").said
    assert show.page.read_text("utf-8") == "mine"


@pytest.mark.parametrize("out", ["docs/out", "tests", "out/../docs", "pyproject.toml"])
def test_a_wrong_place_is_refused(show, out):
    assert show("# Title", out=out).returncode == 2
    assert not list(show.root.rglob(show.page.name))


def test_no_slides_are_written_into_a_release(show, space):
    assert "goes out to students" in show("# Title", out=space.root / "lectures").said
    assert not (space.root / "lectures").exists()
