"""Storage and two tabs, which each browser does in its own way: in Chromium and in Firefox."""

import json
import time
from pathlib import Path

import pytest

from casino.session.resuming import ResumableSession
from casino.settings import Settings
from casino.storage.browser import write_entry

from .table_steps import use_this_python

PINS = sorted((Path(__file__).resolve().parents[1] / "compatibility").glob("*/browser.json"))
PATIENCE = 120
WORK = "(await import(new URL('../assets/js/work.js', location).href))"


class Tab:
    """The steps that the tests need, from the few that each browser's subclass has."""

    def wait_for(self, expression, wanted):
        deadline = time.monotonic() + PATIENCE
        while (found := self.run(expression)) != wanted:
            assert time.monotonic() < deadline, f"{expression} is {found!r}, not {wanted!r}"
            time.sleep(0.1)

    def press(self, selector):
        button = f"{selector}[aria-disabled=false]"
        self.wait_for(f"Boolean(document.querySelector('{button}'))", True)
        self.click(button)

    def start(self):
        self.run("document.querySelector('[name=pace]').selectedOptions[0].value = 0.02")
        self.press("[data-part=start]")

    def shows(self, chips, actions):
        buttons = "document.querySelectorAll('[data-phase]:not([hidden]) [aria-disabled=false]')"
        offered = f"[...{buttons}].map((button) => button.dataset.action).join(' ')"
        in_hand = "document.querySelector('[data-part=chips]').textContent"
        self.wait_for(f"[{in_hand}, {offered}]", [chips, actions])

    def store(self, values):
        self.run(f"void Object.assign(localStorage, {json.dumps(values)})")


class ChromiumTab(Tab):
    def __init__(self, context):
        page = context.new_page()
        self.visit, self.click, self.close = page.goto, page.click, page.close
        self._page = page

    def run(self, expression):
        return self._page.evaluate(f"async () => {expression}")


class FirefoxTab(Tab):
    def __init__(self, driver, first):
        driver.switch_to_window(first)
        self._driver, self._handle = driver, driver.open(type="tab")["handle"]

    def _front(self):
        self._driver.switch_to_window(self._handle)
        return self._driver

    def visit(self, address):
        self._front().navigate(address)

    def click(self, selector):
        self._front().find_element("css selector", selector).click()

    def close(self):
        self._front().close()

    def run(self, expression):
        return self._front().execute_script(f"return (async () => {expression})()", sandbox=None)


@pytest.fixture(params=[pytest.param("Chromium", marks=pytest.mark.long), "Firefox"])
def new_tab(request, site_url, monkeypatch):
    """Opens a page of the site. Storage begins empty. Firefox plays in Pyodide itself."""
    if request.param == "Chromium":
        context = request.getfixturevalue("page").context
        use_this_python(context, monkeypatch)
    else:
        driver = request.getfixturevalue("firefox")
        first, *others = driver.window_handles
        for handle in others:
            driver.switch_to_window(handle)
            driver.close()
        driver.switch_to_window(first)
        driver.navigate(f"{site_url}assets/js/work.js")
        driver.execute_script("localStorage.clear()", sandbox=None)

    def new_tab(page):
        tab = ChromiumTab(context) if request.param == "Chromium" else FirefoxTab(driver, first)
        tab.visit(f"{site_url}{page}/")
        return tab

    return new_tab


def a_double_that_loses():
    """The entry of a game in which $500 of $1,000 is on such a hand."""
    for seed in range(100):
        session = ResumableSession(Settings(seed=seed), None)
        session.bet(500)
        entry = write_entry(-50_000, session.journal())
        if session.legal_moves() == ("hit", "stand", "double", "surrender"):
            session.play("double")
            if session.is_broke:
                return entry
    raise AssertionError("No seed deals that.")


def test_two_tabs_have_one_stake_and_one_cashier(new_tab):
    first = new_tab("play")
    first.store({"blackjack-table:/full/:1-2": a_double_that_loses()})
    second = new_tab("play")
    for tab in (first, second):
        tab.start()
        tab.shows("$500.00", "hit stand double surrender")

    first.press("[data-action=double]")
    for tab in (first, second):
        tab.shows("$0.00", "refill")
    second.press("[data-action=refill]")
    second.shows("$1,000.00", "raise deal")
    second.close()
    first.shows("$1,000.00", "raise deal")
    entries = "Object.entries(localStorage).filter(([key]) => /-table:/.test(key))"
    gains = first.run(f"{entries}.map(([, entry]) => JSON.parse(entry).gain)")
    assert sorted(gains) == [-100_000, 100_000]


def test_old_work_opens_whole_and_two_tabs_keep_each_others_files(new_tab):
    storage = json.loads(PINS[0].read_text(encoding="utf-8"))["storage"]
    work = {
        key.partition(":work:")[2]: json.loads(value)["text"]
        for key, value in storage.items()
        if ":work:" in key
    }
    first, second = new_tab("glossary"), new_tab("glossary")
    first.store(storage)
    for tab, name in ((first, "one"), (second, "two")):
        work[path := f"stages/s02_deck/{name}.py"] = f"# {name}"
        tab.run(f"{WORK}.save('{path}', {{text: '# {name}'}})")
    first.wait_for(f"{WORK}.savedFiles()", work)
    first.close()
    second.close()
    new_tab("glossary").wait_for(f"{WORK}.savedFiles()", work)
