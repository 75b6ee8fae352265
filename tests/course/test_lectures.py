"""Each stage has a lecture that fits its hour. test_examples.py runs the lectures' code."""

import re
from pathlib import Path

import pytest
from mkdocs.config import load_config
from mkdocs.structure.files import get_files

from coursekit.model.course import load_course
from coursekit.practice.generators import read_entries
from coursestaff.slides.decks import find_decks, read_deck

pytestmark = pytest.mark.published
COURSE = load_course(Path(__file__).parents[2])
DECKS = find_decks(COURSE, None)


def test_each_stage_has_a_deck():
    assert {stage.name for stage in COURSE.stages} | {"review"} <= {deck.stem for deck in DECKS}


@pytest.mark.parametrize("deck", DECKS, ids=lambda deck: deck.stem)
def test_a_deck_has_timed_notes_a_diagram_and_votes(deck):
    slides, minutes = read_deck(COURSE, deck), 0
    for slide in slides:
        notes = " ".join(line.text for line in slide.notes)
        timed = re.match(r"\s*\((\d+) min\)\s+\S", notes)
        assert timed, f"{(slide.vote or slide.body[0]).place} needs `Note: (N min) ...`."
        minutes += int(timed[1])
    assert 40 <= minutes <= 50
    assert "```mermaid" in [line.text for slide in slides for line in slide.body]
    votes = [slide.vote.text for slide in slides if slide.vote]
    assert len(votes) in ((5,) if deck.stem == "review" else (2, 3))
    for vote in votes:
        entries = read_entries(COURSE.stage(vote.partition("/")[0]), with_staff=True)
        assert vote in [entry.id for entry in entries if entry.for_staff]


def test_mkdocs_leaves_the_decks_out():
    config = load_config(str(COURSE.root / "mkdocs.yml"), plugins=[])
    pages = [page.src_uri for page in get_files(config).documentation_pages()]
    assert "instructor/lectures.md" in pages
    assert [page for page in pages if "slides/" in page] == []
