"""The table, played in Chromium. Starting Python is the slow part, so each test plays on."""

import re
from pathlib import Path

import pytest

expect = pytest.importorskip("playwright.sync_api", reason="Browser tests need Playwright").expect

ROOT = Path(__file__).resolve().parents[2]
SLOW = 60_000

# Notes each state of the felt: how many cards the dealer has, and whether the banner is up.
WATCH = """() => {
  window.seen = [];
  new MutationObserver(() => {
    const state = [document.querySelectorAll(".bj-dealer .bj-hand .bj-card").length,
                   !document.querySelector(".bj-banner").hidden];
    if (String(state) !== String(seen.at(-1))) seen.push(state);
  }).observe(document.querySelector(".bj-felt"), {subtree: true, childList: true});
}"""
COUNT_ANIMATIONS = """
  window.animations = 0;
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...args) { animations++; return animate.apply(this, args) };
"""


class Table:
    def __init__(self, page, address):
        self.page = page
        page.add_init_script(COUNT_ANIMATIONS)
        page.goto(address)

    def part(self, name):
        return self.page.locator(f"[data-part={name}]")

    def button(self, action):
        """The button, once it can be pressed."""
        button = self.page.locator(f"[data-action={action}][aria-disabled=false]")
        button.wait_for()
        return button

    def start(self):
        pace = self.page.get_by_label("Pace")
        pace.evaluate("select => { select.selectedOptions[0].value = 0.02 }")
        self.page.locator("[data-part=start][aria-disabled=false]").click()

    def press(self, actions):
        for action in actions.split():
            self.button(action).click()

    def key(self, action, key):
        self.button(action)
        self.page.keyboard.press(key)

    def offered(self):
        self.page.locator("[data-action][aria-disabled=false]").first.wait_for()
        buttons = self.page.locator("[data-phase] [aria-disabled=false]:visible")
        return buttons.evaluate_all("all => all.map(button => button.dataset.action)")

    def chips(self):
        self.offered()
        return self.part("chips").inner_text()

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

    def play_a_round(self):
        self.press("deal")
        while move := {"stand", "decline"}.intersection(self.offered()):
            self.press(move.pop())

    def problem(self, text):
        expect(self.part("problems")).to_contain_text(text, timeout=SLOW)


def cents(amount):
    return int(re.sub(r"\D", "", amount))


def test_practice_rounds(page, site_url):
    rounds = ["8S 6H 8D 5C 3H KD 10S 4C 2D", "KS AH QD KC", "AS 9H KD 8C", "KS 9H 6D 8C"]
    table = Table(page, f"{site_url}play/?cards={' '.join(rounds)}")
    table.start()

    # A split and a double, by mouse. The dealer draws card by card, and then comes the banner.
    table.button("raise").dblclick()
    table.press("lower")
    expect(table.part("bet")).to_have_text("$50")
    table.press("deal")
    assert table.offered() == ["hit", "stand", "double", "split", "surrender"]
    expect(page.get_by_role("img", name="face-down card")).to_have_count(1)
    table.press("split")
    assert table.offered() == ["hit", "stand", "double"]
    table.press("double")
    table.button("stand")
    page.evaluate(WATCH)
    table.press("stand")
    assert table.result() == "You win $150.00."
    assert page.evaluate("seen") == [[2, False], [3, False], [4, False], [4, True]]
    expect(page.get_by_role("group", name="You, hand 1")).to_contain_text("21")
    expect(page.get_by_role("log")).to_contain_text("You, hand 2: Win, +$50.00")
    assert page.evaluate("animations") > 0

    # Insurance, by keyboard.
    table.key("deal", "Enter")
    assert table.offered() == ["insure", "decline"]
    expect(table.button("decline")).to_have_attribute("aria-keyshortcuts", "N")
    table.key("insure", "y")
    assert table.result() == "Insurance: +$50.00. You break even."

    # A double click deals once, even if a blackjack is over before the second click.
    table.button("deal").hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        assert table.result() == "You win $75.00."

    table.key("lower", "ArrowDown")
    table.key("raise", "ArrowRight")
    expect(table.part("bet")).to_have_text("$50")
    table.key("lower", "-")
    expect(table.part("bet")).to_have_text("$25")
    table.button("deal").dblclick()
    table.key("surrender", "r")
    assert (table.result(), table.chips()) == ("You lose $12.50.", "$1,212.50")

    # The cashier, under classic rules. S stands; it must not open the site's search.
    table.press("leave")
    table.arrange("?money=25&seed=1&cards=KS 8D 9H QC")
    page.get_by_label("Classic").check()
    table.start()
    table.key("deal", "Enter")
    assert table.offered() == ["hit", "stand"]
    table.key("stand", "s")
    assert table.offered() == ["refill"]
    table.key("refill", "Enter")
    assert table.chips() == "$25.00"

    # The banner outlasts the shuffle at the end of a shoe.
    while "shuffles" not in table.part("log").text_content():
        if table.offered() == ["refill"]:
            table.press("refill")
        table.play_a_round()
        assert "You" in table.result()

    # Four hands and six computer players fit a phone, and nothing moves if motion is reduced.
    table.press("leave")
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(reduced_motion="reduce")
    page.evaluate("animations = 0")
    table.arrange(f"?cards={'KS ' * 6}8S 6H {'QD ' * 6}8D 10C 8H 8C 3D")
    page.get_by_label("Casino").check()
    page.get_by_label("Computer players").select_option("6")
    table.start()
    table.press("deal split split split")
    assert table.offered() == ["hit", "stand", "double"]
    for hand in [*page.locator(".bj-you .bj-hand").all(), table.part("dealer")]:
        expect(hand).to_be_in_viewport(ratio=1)
    expect(page.locator(".bj-hand")).to_have_count(11)
    assert page.evaluate("[document.documentElement.scrollWidth, animations]") == [360, 0]
    assert table.stored() == {}


@pytest.mark.long
def test_the_bankroll_is_kept(page, site_url):
    first = Table(page, f"{site_url}play/")
    first.start()
    assert first.chips() == "$1,000.00"
    second = Table(page.context.new_page(), f"{site_url}play/")
    second.start()
    second.play_a_round()
    second_chips = cents(second.chips())
    second.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    second.press("deal")
    expect(second.part("warning")).to_contain_text("not being saved")
    second.page.close()

    # Reloading in mid-round costs the stake, and the other tab's round still counts.
    first.press("deal")
    while "deal" in first.offered():
        first.press("deal")
    total = cents(first.chips()) + second_chips - 100_000
    page.reload()
    first.start()
    assert cents(first.chips()) == total

    # A bankroll from a newer site is left alone until the player gives it up.
    key = next(iter(first.stored()))
    page.evaluate("""key => localStorage.setItem(key, '{"version": 2}')""", key)
    before = first.stored()
    first.press("leave")
    first.start()
    first.play_a_round()
    expect(first.part("warning")).to_contain_text("newer version")
    assert first.stored() == before
    first.part("forget").click()
    assert first.stored() == {}


@pytest.mark.long
def test_a_release_plays_on_the_students_own_stages(page, release_site_url):
    def save(files):
        page.evaluate(
            """async ([module, files]) => {
              const work = await import(module);
              for (const [path, text] of Object.entries(files)) work.save(path, {text});
            }""",
            [f"{release_site_url}assets/js/work.js", files],
        )

    table = Table(page, f"{release_site_url}play/")
    table.start()
    table.problem("Check stage 1 in the workbench.")
    expect(page.locator(".bj-problem")).to_have_count(10)

    solutions = ROOT / "solutions"
    work = {
        f"stages/{path.relative_to(solutions).as_posix()}": path.read_text(encoding="utf-8")
        for path in solutions.glob("s*/*.py")
    }
    last = "stages/s12_strategy/table.py"
    save(work | {last: f"{work[last]}\ndef spin(self):\n  while True: pass\nTable.advance = spin"})
    table.start()
    table.press("deal")
    table.problem("a loop that never ends")

    save(work)
    table.start()
    table.play_a_round()
    assert "You" in table.result()
    expect(table.part("practice")).to_be_visible()
    assert table.stored() == {}
