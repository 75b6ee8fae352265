"""What a player does at the table, as steps for its tests."""

import json
import re
from pathlib import Path

import pytest

expect = pytest.importorskip("playwright.sync_api", reason="Browser tests need Playwright").expect

ROOT = Path(__file__).resolve().parents[2]
SLOW = 200_000
expect.set_options(timeout=30_000)

# Passes each call to this process, one at a time.
_RELAY = """
const worker = String(Math.random());
let done = Promise.resolve();
onmessage = ({ data }) => {
  if (data.id) done = done.then(async () => {
    const body = JSON.stringify({ ...data, worker });
    const answer = await (await fetch("python", { method: "POST", body })).text();
    postMessage({ id: data.id, answer });
  });
};
"""


def use_this_python(context, monkeypatch):
    """Answer the page with the real `casino.web`, but without the seconds that Pyodide costs."""
    from casino.web import api

    games = {}
    # The reference is being served already, and serving it again would duplicate its classes.
    monkeypatch.setattr(api.engine, "load", lambda mine: None)

    def answer(route):
        call = route.request.post_data_json
        api._game = games.get(call["worker"])
        value = getattr(api, call["func"])(*json.loads(call["args"]))
        games[call["worker"]] = api._game
        route.fulfill(json={"value": value})

    script = {"content_type": "text/javascript", "body": _RELAY}
    context.route(re.compile(r"/js/worker\.js$"), lambda route: route.fulfill(**script))
    context.route(re.compile(r"/js/python$"), answer)


def reference_as_work(pattern="s*/*.py"):
    solutions = ROOT / "solutions"
    return {
        f"stages/{path.relative_to(solutions).as_posix()}": path.read_text(encoding="utf-8")
        for path in solutions.glob(pattern)
        if not path.name.startswith("__")
    }


def cents(amount):
    return int(re.sub(r"\D", "", amount))


class Table:
    def __init__(self, page, address=None):
        self.page = page
        if address:
            page.goto(address)

    def part(self, name):
        return self.page.locator(f"[data-part={name}]")

    def button(self, action):
        """The button, once it can be pressed."""
        button = self.page.locator(f'[data-action="{action}"][aria-disabled=false]')
        button.wait_for()
        return button

    def start(self, pace=0.02, bots=None):
        start = self.page.locator("[data-part=start][aria-disabled=false]")
        start.wait_for()
        menu = self.page.get_by_label("Pace")
        menu.evaluate("(select, pace) => { select.selectedOptions[0].value = pace }", pace)
        if bots is not None:
            self.page.get_by_label("Computer players").select_option(str(bots))
        start.click()

    def press(self, actions):
        for action in actions.split():
            self.button(action).click()

    def key(self, action, key):
        self.button(action)
        self.page.keyboard.press(key)

    def offered(self):
        self.page.locator("[data-phase] [aria-disabled=false]:visible").first.wait_for()
        buttons = self.page.locator("[data-phase] [aria-disabled=false]:visible")
        return buttons.evaluate_all("all => all.map(button => button.dataset.action)")

    def chips(self):
        self.offered()
        return self.part("chips").inner_text()

    def cards(self, whose="felt"):
        self.offered()
        cards = self.part(whose).locator(".bj-hand .bj-card")
        return cards.evaluate_all("all => all.map(card => card.ariaLabel)")

    def result(self):
        self.offered()
        expect(self.part("banner")).to_be_visible()
        return self.part("banner").inner_text()

    def arrange(self, query):
        """Change the address without starting Python again."""
        self.page.evaluate("query => history.replaceState(null, '', query)", query)

    def stored(self):
        return self.page.evaluate(
            "Object.fromEntries(Object.entries(localStorage).filter(([k]) => /-table:/.test(k)))"
        )

    def save(self, files):
        """Keep some work, as the workbench does."""
        self.page.evaluate(
            """async (files) => {
              const { edit } = await import("../assets/js/workbench/stages.js");
              for (const [path, text] of Object.entries(files)) edit(path, text);
            }""",
            files,
        )

    def finish_the_round(self):
        while move := {"stand", "decline"}.intersection(self.offered()):
            self.press(move.pop())

    def play_a_round(self):
        self.press("deal")
        self.finish_the_round()

    def problem(self, text):
        expect(self.part("problems")).to_contain_text(text, timeout=SLOW)
