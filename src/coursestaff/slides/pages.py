"""A deck as one page, which holds all that it needs."""

import random
from collections.abc import Iterator
from html import escape
from pathlib import Path
from string import Template

from coursekit.model.course import Course
from coursekit.model.files import page_opening, read_text, write_page
from coursekit.site.npm import slide_files
from coursestaff.slides import votes
from coursestaff.slides.decks import read_deck
from coursestaff.slides.rendering import markdown_html

_HERE = Path(__file__).parent
_COMMAND = "course slides"


def write_decks(course: Course, decks: list[Path], folder: Path, seed: int) -> list[Path]:
    """Write a page for each deck. If a deck has a fault, none is written."""
    pages = {folder / f"{deck.stem}.html": _page(course, deck, seed) for deck in decks}
    for path, page in pages.items():
        write_page(path, page, _COMMAND, "--out lectures")
    return list(pages)


def _page(course: Course, deck: Path, seed: int) -> str:
    slides = "\n".join(
        f'<section><div class="sheet">{body}</div><aside class="notes">{notes}</aside></section>'
        for body, notes in _slides(course, deck, seed)
    )
    return Template(read_text(_HERE / "page.html")).substitute(
        slide_files(),
        opening=page_opening(_COMMAND),
        title=escape(deck.stem),
        slides=slides,
        style=read_text(_HERE / "slides.css"),
        script=read_text(_HERE / "slides.js"),
    )


def _slides(course: Course, deck: Path, seed: int) -> Iterator[tuple[str, str]]:
    seeds = random.Random(f"{seed} {deck.stem}")  # Not those of an exam with the same --seed.
    for slide in read_deck(course, deck):
        body, notes = (markdown_html(part, deck.parent) for part in (slide.body, slide.notes))
        if slide.vote:
            variant = votes.variant_for(course, slide.vote, seeds.getrandbits(32))
            yield body + votes.question(variant), notes
            yield body + votes.answer(variant), votes.misconceptions(variant)
        else:
            yield body, notes
