"""The table, played in Chromium on the reference. Python answers from this process."""

import pytest

from .table_steps import Table, expect, use_this_python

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


@pytest.fixture(autouse=True)
def without_pyodide(page, monkeypatch):
    use_this_python(page.context, monkeypatch)


def test_practice_rounds(page, site_url):
    rounds = ["8S 6H 8D 5C 3H KD 10S 4C 2D", "KS AH QD KC", "AS 9H KD 8C", "KS 9H 6D 8C"]
    page.add_init_script(COUNT_ANIMATIONS)
    table = Table(page, f"{site_url}play/?cards={' '.join(rounds)}")
    table.start()

    # A split and a double, by mouse. The dealer draws card by card, and then comes the banner.
    table.button("raise").dblclick()
    table.press("lower")
    expect(table.part("bet")).to_have_value("$50")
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
    expect(table.part("bet")).to_have_value("$50")
    table.key("lower", "-")
    expect(table.part("bet")).to_have_value("$25")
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
def test_any_bet_can_be_typed_and_stays(page, site_url):
    lose, win = "KS 9H 6D KC", "KS 9H QD 8C"
    table = Table(page, f"{site_url}play/?cards={lose} {win} {lose} {win}")
    table.start()
    table.offered()
    for wrong, advice in (("1,001", "at most $1,000"), ("2.5", "whole number"), ("0", "at least")):
        page.keyboard.type(f"{wrong}\n")
        expect(table.part("caption")).to_contain_text(advice)
        expect(table.part("bet")).to_have_attribute("aria-invalid", "true")
    page.keyboard.type("600\n")
    table.key("stand", "s")
    table.play_a_round()
    assert table.chips() == "$800.00"
    expect(table.part("bet")).to_have_value("$400")

    # A chip steps from what is typed, even if the bet before that was the most or the least.
    for typed, chip, bet in (("790", "raise", 800), ("5", "raise", 30), ("30", "lower", 5)):
        table.part("bet").fill(typed)
        table.press(chip)
        expect(table.part("bet")).to_have_value(f"${bet}")
    page.keyboard.type("100")
    page.keyboard.press("ArrowDown")
    expect(table.part("bet")).to_have_value("$75")

    for bet, chips in (("$790", "$10.00"), ("3", "$13.00")):
        table.part("bet").fill(bet)
        table.play_a_round()
        assert table.chips() == chips


@pytest.mark.long
def test_keys_are_the_tables_wherever_the_focus_is(page, site_url):
    table = Table(page, f"{site_url}play/?cards=8S AH 8D 7C 3H 2D")
    table.start()
    table.offered()
    page.click("h1")
    page.keyboard.type("pns\n")
    table.key("insure", "y")
    table.offered()
    expect(table.part("caption")).to_contain_text("you lose $12.50 of insurance")
    expect(table.part("you")).to_contain_text("Insurance -$12.50")

    page.get_by_role("link", name="The rules of blackjack").focus()
    page.keyboard.type("np")
    assert len(table.cards("you")) == 3
    page.click(".md-search__input")
    page.keyboard.type("hps")
    expect(page.locator(".md-search__input")).to_have_value("hps")
    assert len(table.cards("you")) == 3

    page.keyboard.press("Escape")
    page.locator(".md-search__input").blur()
    table.key("stand", "s")
    table.key("stand", "s")
    assert table.result() == "Insurance: -$12.50. You lose $62.50."
    expect(table.part("dealer").locator(".bj-value")).to_have_text("18")


def test_a_quick_press_is_played_only_on_the_hand_that_it_was_meant_for(page, site_url):
    table = Table(page, f"{site_url}play/?cards=8S 6H 8D KC 2S 2H 2D 2C KD 3S 5D 5C")
    page.emulate_media(reduced_motion="reduce")
    table.start(pace=0.25)
    table.press("deal")
    table.button("split")
    page.keyboard.type("ph")
    assert len(table.cards("you")) == 3

    table.button("hit").dblclick()
    assert len(table.cards("you")) == 5
    page.keyboard.type("hhhs")  # The second of these cards busts the hand.
    assert table.cards("you")[5:] == ["king of diamonds", "8 of diamonds", "3 of spades"]
    assert "hit" in table.offered()
