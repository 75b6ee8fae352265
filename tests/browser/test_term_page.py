"""term.html, opened from its folder on a phone."""

from pathlib import Path

from coursekit.model.course import load_course
from coursestaff.ledger.standings import Standing
from coursestaff.term.settings import AssignmentSettings, Term
from coursestaff.term.writer import write_term

TINY = Path(__file__).parents[1] / "coursekit" / "tiny_course"
HOSTILE = "\"'></td></script><img src=x onerror=document.title='run'>" + "x" * 80
SHOWN = ".class > table > tbody:not([hidden]) > :first-child > th"


def test_a_wide_term_can_be_searched_sorted_and_read_on_a_phone(browser, tmp_path):
    weeks = {f"week{n}": AssignmentSettings(stages="1") for n in range(1, 15)}
    standings = {week: {"José": Standing(90, 100), HOSTILE: Standing(70, 100)} for week in weeks}
    standings["week1"]["José"] = Standing(0, 100, excused=True)
    standings["week2"]["José"] = Standing(10, 100, late=True, slip_days=2, pending=True)
    del standings["week14"][HOSTILE]
    write_term(load_course(TINY), Term(tmp_path, weeks, 2, 1), standings, [HOSTILE])

    page, faults = browser.new_page(viewport={"width": 360, "height": 700}), []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.goto((tmp_path / "term.html").as_uri())
    assert page.locator(".behind li").all_text_contents() == [f"{HOSTILE} nothing for week14"]
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    page.get_by_role("button", name="week14").click()
    page.get_by_role("button", name="week14").click()
    assert page.locator(SHOWN).all_text_contents() == ["José", HOSTILE]
    assert 0 <= page.locator(SHOWN).first.bounding_box()["x"] < 30, "Names should stay in view."
    page.select_option("#filter", "Falling behind")
    assert page.locator(SHOWN).all_text_contents() == [HOSTILE]
    page.select_option("#filter", "")
    page.fill("#search", "jose")
    page.get_by_role("button", name="José").click()
    assert page.locator(".open li").all_inner_texts()[:2] == [
        "week1: excused",
        "week2: 10 / 100, late, slip days: 2, dropped, not final",
    ]
    assert not faults
