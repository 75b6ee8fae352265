"""The table on a student's own plugin or stages, in Pyodide. Each Start costs a new Python."""

import re
import zipfile

import pytest

from .table_steps import SLOW, Table, expect, reference_as_work
from .workbench_steps import download, open_file, saved, upload, visit, without_python, write

PLUGIN = "stages/s11_moves/plugin.py"
CHARLIE = """from ..s09_events.events import Result
from ..s10_round.move import Move, Phase
from ..s12_strategy.strategies import AlwaysStand

class Charlie(Move):
    name = "charlie"
    def is_legal(self, turn): return len(turn.hand) >= 5
    def apply(self, turn): turn.hand.decide(Result.WIN, turn.hand.stake * 2)

class Omen(Move):
    name, phase = 'an "omen"', Phase.OFFERS
    def is_legal(self, turn): return turn.up_card.value == 9
    def apply(self, turn): turn.hand.totl

MOVES = [Charlie(), Omen()]
STRATEGIES = {"sleepy": lambda rules, counter: AlwaysStand()}
"""
FIVE_CARDS = "KS 2S 9H QD 2D KC 2H 3C 3D"


def play_a_charlie(table):
    table.press("deal")
    assert table.offered() == ['an "omen"', "decline"]
    expect(table.button("decline")).to_have_text("No, thanks")
    table.key("decline", "n")
    table.press("hit hit hit")
    table.page.click("h1")
    table.key("charlie", table.button("charlie").get_attribute("aria-keyshortcuts"))
    assert table.result() == "You win $25.00."
    expect(table.part("bots")).to_contain_text("Sleepy")
    expect(table.part("practice")).to_be_visible()


def released_through(page, number):
    def answer(route):
        catalogue = route.fetch().json()
        lends = {n: each for n, each in catalogue["lends"].items() if n < f"s{number + 1:02}"}
        route.fulfill(json=catalogue | {"lends": lends})

    page.route("**/stages.json", answer)


@pytest.mark.published
@pytest.mark.long
def test_a_plugin_goes_from_the_workbench_to_the_table_and_back(page, site_url):
    without_python(page)
    visit(page, site_url, "s11_moves")
    page.click("#wb-plugin")
    write(page, CHARLIE)
    assert zipfile.ZipFile(download(page)).read(PLUGIN).decode() == CHARLIE
    page.context.unroute("**/worker.js")
    page.click("#wb-play")

    table = Table(page)
    expect(page.get_by_label(PLUGIN)).to_be_checked()
    table.arrange(f"?cards={FIVE_CARDS} {FIVE_CARDS}")
    table.start()
    play_a_charlie(table)
    table.press("deal")
    table.key("decline", "y")
    table.problem("'totl'")
    assert table.stored() == {}

    without_python(page)
    page.get_by_role("link", name=f"{PLUGIN}:13").click()
    expect(page.locator(".cm-activeLine")).to_contain_text("totl")
    assert open_file(page) == "plugin.py"


@pytest.mark.long
def test_a_plugin_imports_a_helper_and_what_it_prints_is_shown(page, site_url):
    helper, missing = "stages/s11_moves/my_helpers.py", "stages/s11_moves/gone.py"
    table = Table(page, f"{site_url}glossary/")
    table.save(
        {
            helper: "def peek(hand):\n    print('<b>total</b>', hand.total)\n    return 1 / 0\n",
            PLUGIN: "from stages.s11_moves.my_helpers import peek\n"
            + CHARLIE.replace("turn.hand.totl", "peek(turn.hand)"),
        }
    )
    page.goto(f"{site_url}play/?plugin={PLUGIN}&plugin={missing}&cards={FIVE_CARDS}")
    expect(page.get_by_label(missing)).to_be_checked()
    page.get_by_label(missing).uncheck()
    table.start()
    table.press("deal")
    expect(table.part("bots")).to_contain_text("Sleepy")
    table.key("decline", "y")
    table.problem(f"{helper}:3: the plugin failed in peek")
    expect(table.part("printed")).to_have_text("<b>total</b> 4")
    expect(table.part("printed")).to_be_visible()


@pytest.mark.long
def test_a_site_without_answers_plays_recorded_deals(page, release_site_url):
    released_through(page, 1)
    table = Table(page, f"{release_site_url}play/?seed=1")
    expect(table.part("recorded")).to_be_visible(timeout=SLOW)
    expect(table.part("mine")).to_be_hidden()
    table.start()
    table.press("deal")
    assert table.offered() == ["hit", "stand"]
    table.key("stand", "s")
    assert re.fullmatch(r"You (win \$25.00|lose \$25.00|break even).", table.result())
    assert table.stored() == {}


@pytest.mark.published
@pytest.mark.long
def test_a_site_without_stage_12_plays_the_game_of_stage_5(page, release_site_url):
    released_through(page, 11)
    table = Table(page, f"{release_site_url}play/")
    table.save(reference_as_work("s0[1-4]*/*.py"))
    page.reload()
    expect(table.part("recorded")).to_be_visible(timeout=SLOW)

    table.save(reference_as_work("s05*/*.py"))
    page.reload()
    page.get_by_role("button", name="Play my stage 5 game").click()
    page.wait_for_selector("#wb-python[data-state=asking]")
    page.click("h1")
    page.keyboard.type("n")
    expect(page.locator("#wb-line")).to_have_value("n")
    page.keyboard.press("Backspace")
    page.keyboard.type("0\n")
    expect(table.part("classic")).to_contain_text("You leave with $500.")
    expect(table.part("again")).to_be_focused()


@pytest.mark.long
@pytest.mark.published
def test_the_examples_of_plugins_play_and_come_back_from_a_zip(page, site_url):
    for stage in ("s11_moves", "s12_strategy"):
        visit(page, site_url, stage)
        page.click("#wb-plugin")
    work, copy = saved(page), download(page).read_bytes()
    page.evaluate("localStorage.clear()")
    upload(page, "submission.zip", copy)
    expect(page.locator("#wb-status")).to_have_text(re.compile("Took|did not"), timeout=SLOW)
    assert saved(page) == work

    plugins = "&".join(f"plugin={path}" for path in work)
    table = Table(page, f"{site_url}play/?{plugins}&cards=KS KS 9H 3D 6D KC 4S")
    table.start()
    table.press("deal twist")
    assert table.result() == "You win $25.00."
    expect(table.part("bots")).to_contain_text("Timid")

    table.press("leave")
    table.save({PLUGIN: work[PLUGIN].replace("return turn.hand.total == 16", "while True: pass")})
    table.start()
    table.press("deal")
    table.problem(f"a loop that never ends in {PLUGIN}")


@pytest.mark.long
@pytest.mark.published
def test_a_release_plays_on_the_students_own_stages(page, release_site_url):
    table = Table(page, f"{release_site_url}play/?cards={FIVE_CARDS}")
    expect(table.part("recorded")).to_be_visible(timeout=SLOW)
    page.get_by_label("Run on my own stages").check()
    table.start()
    table.problem("Check stage 1 in the workbench.")
    expect(page.locator(".bj-problem")).to_have_count(10)

    work = reference_as_work()
    for path, right, wrong in (
        ("stages/s07_money/money.py", 'sign = "-" if', 'sign = "-" if str(self) and'),
        ("stages/s10_round/settlement.py", "return stake + stake\n", "return None\n"),
    ):
        assert right in work[path]
        table.save(work | {path: work[path].replace(right, wrong)})
        table.start()
        if "settlement" in path:
            table.press("deal stand")
        table.problem(f"at {path}:")
        expect(table.part("problems").get_by_role("link").first).to_contain_text(path)

    table.save(work | {PLUGIN: CHARLIE})
    page.reload()
    page.get_by_label(PLUGIN).check()
    table.start(bots=1)
    play_a_charlie(table)
    assert table.stored() == {}
