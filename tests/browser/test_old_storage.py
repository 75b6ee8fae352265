"""What an earlier release's site stored in the browser opens whole in today's."""

import json
from pathlib import Path

import pytest

PINS = sorted((Path(__file__).resolve().parents[1] / "compatibility").glob("*/browser.json"))
assert PINS, "The pinned releases are missing from tests/compatibility."


@pytest.fixture(
    params=[*(pytest.param(pin, marks=pytest.mark.long) for pin in PINS[:-1]), PINS[-1]],
    ids=lambda path: path.parent.name,
)
def pinned(request, page, site_url):
    pin = json.loads(request.param.read_text(encoding="utf-8"))
    page.goto(f"{site_url}glossary/")
    page.evaluate("(values) => { Object.assign(localStorage, values) }", pin["storage"])
    return pin


@pytest.mark.published
def test_the_workbench_opens_old_work(page, site_url, pinned):
    work = {
        key.partition(":work:")[2]: json.loads(value)["text"]
        for key, value in pinned["storage"].items()
        if ":work:" in key
    }
    page.goto(f"{site_url}workbench/?stage=s02_deck")
    assert page.inner_text(".cm-content") == work["stages/s02_deck/deck.py"]
    page.select_option("#wb-stage", "s01_card")
    page.click("#wb-check")
    page.wait_for_selector("#wb-output:has-text('100 / 100')")
    assert page.evaluate("import('../assets/js/work.js').then((work) => work.savedFiles())") == work


def test_the_table_opens_an_old_bankroll(page, site_url, pinned):
    page.goto(f"{site_url}play/")
    page.click("[data-part=start][aria-disabled=false]")
    page.wait_for_selector("[data-action=deal][aria-disabled=false]")
    assert page.inner_text("[data-part=chips]") == pinned["chips"]
