"""The lessons as a reader meets them: through the search, and on a phone. No Python is started."""

import re
from pathlib import Path

from coursekit.model.course import load_course

ROOT = Path(__file__).resolve().parents[2]
FIRST_RESULT = {
    "inheritance": "stages/s04_",
    "State pattern": "stages/s10_",
    "classmethod": "stages/",
    "dunder": "stages/",
    "install": "setup/",
}
# The theme draws a diagram where no test can look.
OPEN_SHADOWS = """
    const attach = Element.prototype.attachShadow;
    Element.prototype.attachShadow = function () { return attach.call(this, { mode: "open" }); };
"""
BROKEN_WORDS = """codes => codes.flatMap(({ firstChild: text }) =>
    [...(text.data ?? "").matchAll(/\\w+/g)].filter((word) => {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }).map(String))
"""


def test_a_search_puts_the_lesson_first(page, site_url):
    lesson = load_course(ROOT).stages[0].page.read_text(encoding="utf-8")
    errors = re.findall(r"(?m)(?:^|`)(\w+Error: [^`\n]+)", lesson)
    assert errors
    page.context.unroute("**/search_index.json")
    page.goto(site_url)
    results = page.locator(".md-search-result__link")
    misses = {}
    for query, wanted in (FIRST_RESULT | dict.fromkeys(errors, "stages/s01_")).items():
        for typed, state in (("", "detached"), (query, "attached")):
            page.get_by_role("textbox", name="Search").fill(typed)
            page.keyboard.press("End")  # The theme listens for keys.
            results.first.wait_for(state=state)
        first = results.first.get_attribute("href").removeprefix(site_url)
        if not first.startswith(wanted):
            misses[query] = first
    assert not misses


def test_on_a_phone_a_wide_diagram_says_that_it_scrolls_and_names_stay_whole(page, site_url):
    page.add_init_script(OPEN_SHADOWS)
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto(f"{site_url}stages/s04_players/")
    page.wait_for_function("!document.querySelector('pre.mermaid')")
    codes = page.locator("table code")
    assert codes.count()
    assert codes.evaluate_all(BROKEN_WORDS) == []

    def scrolling():
        diagrams = page.locator("div.mermaid").all()
        wide = [each.evaluate("box => box.scrollWidth > box.clientWidth") for each in diagrams]
        assert [each.get_by_text("Scroll sideways").is_visible() for each in diagrams] == wide
        return sum(wide)

    on_a_phone = scrolling()
    page.set_viewport_size({"width": 1400, "height": 800})
    assert scrolling() < on_a_phone
