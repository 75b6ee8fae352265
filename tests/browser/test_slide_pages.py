"""The lectures, opened from a file with no network, as in a lecture room."""

import re

import pytest

from coursekit.model.course import load_course
from coursekit.site import npm
from coursestaff.slides.decks import find_decks
from coursestaff.slides.pages import write_decks

from .conftest import ROOT, cannot_run

COURSE = load_course(ROOT)
FAULTY = """sheets => sheets.flatMap((sheet, at) => {
  const fits = sheet.scrollHeight <= sheet.clientHeight && sheet.scrollWidth <= sheet.clientWidth;
  const isLarge = parseFloat(sheet.style.fontSize) >= 22;
  return sheet.clientHeight && fits && isLarge && !sheet.querySelector(".fault") ? [] : [at + 1];
})"""


@pytest.fixture
def open_deck(browser, tmp_path):
    """Return a function that shows a deck. At the end, it must have asked for nothing else."""
    try:
        npm.slide_files()
    except npm.Unavailable as error:
        cannot_run(f"reveal.js from npm. {error}")
    context, asked, errors = browser.new_context(offline=True), set(), []
    context.add_init_script("window.print = () => { window.printed = true; }")
    context.on("request", lambda request: asked.add(re.split(r"[?#]", request.url)[0]))
    context.on("weberror", lambda error: errors.append(error.error))

    def show(deck, query=""):
        [path] = write_decks(COURSE, [deck], tmp_path, seed=1)
        page = context.new_page()
        page.goto(path.as_uri() + query)
        return page

    yield show
    context.close()
    assert asked == {path.as_uri() for path in tmp_path.glob("*.html")}
    assert errors == []


def faulty_slides(page):
    page.wait_for_function("window.printed")
    return page.locator(".sheet").evaluate_all(FAULTY)


@pytest.mark.long
@pytest.mark.parametrize("deck", find_decks(COURSE, None), ids=lambda deck: deck.stem)
def test_every_slide_fits_in_large_type(open_deck, deck):
    assert faulty_slides(open_deck(deck, "?print-pdf")) == []


def test_a_lecture_fits_and_prints_a_page_for_each_slide_and_its_notes(open_deck):
    page = open_deck(find_decks(COURSE, "1")[0])
    page.get_by_role("link", name="Print with notes").click()
    assert faulty_slides(page) == []
    assert page.locator(".diagram > svg").count() == 1
    pdf = page.pdf(prefer_css_page_size=True)
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 2 * page.locator(".sheet").count()


@pytest.mark.long
def test_a_slide_that_is_too_full_or_has_a_wrong_diagram_is_found(open_deck, tmp_path):
    slides = ["# Fine", "- item\n" * 40, f"```text\n{'x' * 200}\n```", "```mermaid\nnonsense\n```"]
    (deck := tmp_path / "deck.md").write_text("\n---\n".join(slides), encoding="utf-8")
    assert faulty_slides(open_deck(deck, "?print-pdf")) == [2, 3, 4]


@pytest.mark.long
def test_the_speaker_sees_the_notes_and_the_room_does_not(open_deck, tmp_path):
    deck = tmp_path / "deck.md"
    deck.write_text("# One\nNote: First.\n---\n## Two\nNote: Second.", encoding="utf-8")
    page = open_deck(deck)
    page.wait_for_selector(".reveal.ready")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    opened.value.get_by_text("First.").wait_for()
    page.keyboard.press("ArrowRight")
    opened.value.get_by_text("Second.").wait_for()
    opened.value.frame_locator("#current-slide iframe").get_by_role(
        "heading", name="Two"
    ).wait_for()
    assert page.get_by_role("heading", name="Two").is_visible()
    assert not page.locator("aside", has_text="Second.").is_visible()
