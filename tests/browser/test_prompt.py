"""Run, the Python prompt, Explain and a page's examples. Python is slow to start, so few tests."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
CARD = "stages/s01_card/card.py"
VALUE = "    def value(self) -> int:\n"
STUBBORN = """\
import random
luck = random.Random().random(), random.random()
print("luck", luck)
while True:
    try:
        age = int(input("Age? "))
        break
    except:
        print("again")
    finally:
        print("asked")
print("luck", luck)
print("<b>", age + 1)
"""


def answer(path):
    return (ROOT / path.replace("stages", "solutions", 1)).read_text(encoding="utf-8")


def write(page, text):
    page.click(".cm-content")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(text)


def screen(page):
    page.wait_for_selector("#wb-python:not([data-state=running])")
    return page.inner_text("#wb-screen")


def run(page, button="#wb-run"):
    page.click(button)
    return screen(page)


def enter(page, *lines):
    """Type at the prompt, and return what that added to the screen."""
    before = screen(page)
    page.focus("#wb-line")
    for line in lines:
        page.keyboard.insert_text(line)
        page.keyboard.press("Enter")
    return screen(page).removeprefix(before).strip()


def look_at(page, name):
    page.click(f"#wb-tab-{name}")
    page.wait_for_selector(f"#wb-tab-{name}[aria-disabled=false]")
    return page.inner_text(".wb-panel:not([hidden])")


def solve(page, *stages):
    paths = [p for stage in stages for p in (ROOT / "solutions").glob(f"s{stage:02}_*/[a-z]*.py")]
    names = [f"stages/{path.parent.name}/{path.name}" for path in paths]
    page.evaluate(
        """async (files) => {
            const { edit, stageOf } = await import('../assets/js/workbench/stages.js');
            for (const [path, text] of files) if (path in stageOf(path).stubs) edit(path, text);
        }""",
        [(name, answer(name)) for name in names],
    )


@pytest.mark.long
def test_a_student_runs_files_and_demos_uses_the_prompt_and_asks_why(page, site_url):
    page.goto(f"{site_url}workbench/?stage=s01_card")
    assert "Card.__init__ is not written yet" in run(page, "#wb-demo")
    assert "It printed nothing" in run(page)

    write(page, STUBBORN)
    run(page)
    assert page.inner_text("#wb-sign") == "Age? "
    enter(page, "ten")
    enter(page, "10")
    first, second = re.findall("luck .*", screen(page))
    assert first == second
    assert f"{first}\nAge? ten\nagain\nasked\nAge? 10\nasked\n{first}\n<b> 11\n" in screen(page)
    assert enter(page, "age").endswith("\n10")
    assert first not in run(page)
    assert "Stopped." in run(page, "#wb-halt")

    write(page, answer(CARD).replace(VALUE, f"{VALUE}        1 / 0\n"))
    run(page, "#wb-restart")
    enter(page, "card = Card(Rank.ACE, Suit.SPADES)")
    said = enter(page, "card.value")
    assert "ZeroDivisionError" in said
    assert "coursekit" not in said
    page.click(f"#wb-screen button:has-text('{CARD}')")
    assert page.inner_text(".cm-activeLine").strip() == "1 / 0"
    assert page.is_hidden("#wb-changed")
    write(page, answer(CARD))
    assert page.is_visible("#wb-changed")
    run(page)
    assert page.is_hidden("#wb-changed")
    assert enter(page, "cards('AS') == [Card(Rank.ACE, Suit.SPADES)]").endswith("True")

    assert enter(page, "def twice(n):", "return [n,", "n]", "").endswith("n]")
    enter(page, "twice(input('Word? '))")
    assert enter(page, "é") == "Word? é\n['é', 'é']"
    assert "SyntaxError" in enter(page, "1 +")
    assert "RecursionError" in enter(page, "(f := lambda: f())()")
    assert "after it printed 100,000" in enter(page, "while True: print('x' * 70)", "")
    assert enter(page, ">>> twice(2)\n[0]").endswith("[2, 2]")
    page.keyboard.press("ArrowUp")
    assert page.input_value("#wb-line") == "twice(2)"
    page.fill("#wb-line", "print('spinning'); any(iter(int, 1))")
    page.keyboard.press("Enter")
    page.wait_for_function("/^spinning$/m.test(document.getElementById('wb-screen').innerText)")
    assert run(page, "#wb-halt").endswith("Stopped.")
    assert enter(page, "twice(3)").endswith("[3, 3]")

    solve(page, 2, 3, 4, 5, 6)
    page.select_option("#wb-stage", "s05_game")
    assert "Welcome to blackjack" in run(page, "#wb-demo")
    enter(page, "10")
    if "stay" in page.inner_text("#wb-sign"):  # A blackjack ends the round without a question.
        enter(page, "s")
    enter(page, "0")
    assert screen(page).count("Welcome to blackjack") == 1
    assert re.search(r"You leave with \$(490|500|510|515)\.", screen(page))
    page.select_option("#wb-stage", "s06_testing")
    assert "test_my_cards.py\n  ok" in run(page, "#wb-demo")

    page.select_option("#wb-stage", "s01_card")
    write(page, answer(CARD).replace(VALUE, f"{VALUE}        1 / 0\n"))
    story = look_at(page, "explain")
    assert "ZeroDivisionError" in story
    assert "`course" not in story
    stepper = page.frame_locator("#wb-stepper iframe[sandbox=allow-scripts]")
    stepper.locator("#picture text").first.wait_for()
    frame, panel = (
        page.locator(each).bounding_box() for each in ("#wb-stepper", "#wb-explanation")
    )
    assert panel["y"] <= frame["y"] < frame["y"] + frame["height"] <= panel["y"] + panel["height"]
    for scheme, theme in (("slate", "dark"), ("default", "light")):
        page.evaluate("scheme => { document.body.dataset.mdColorScheme = scheme; }", scheme)
        stepper.locator(f"html[style*={theme}]").wait_for()
    page.select_option("#wb-stage", "s02_deck")
    assert page.locator("#wb-stepper iframe").count() == 0

    look_at(page, "diagram")
    picture = page.frame_locator("#wb-picture iframe[sandbox='']").locator("#whole")
    picture.locator("text", has_text="- _cards").wait_for()
    with page.expect_download() as saving:
        page.click("#wb-save-diagram")
    assert "Deck owns many Card" in Path(saving.value.path()).read_text(encoding="utf-8")
    assert "Stage 2: Deck: design review" in look_at(page, "review")

    page.select_option("#wb-stage", "lab_capstone")
    assert page.locator("#wb-picture iframe").count() == 0
    assert "no class" in look_at(page, "diagram")
    write(page, "class Pile:\n    size = 3")
    run(page)
    assert enter(page, "Pile.size, Card.__name__").endswith("(3, 'Card')")
    look_at(page, "diagram")
    picture.locator("text", has_text="+ size: int").wait_for()


def test_an_example_is_copied_as_code_and_runs_only_when_asked(page, site_url):
    requested = []
    page.context.on("request", lambda request: requested.append(request.url))
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{site_url}stages/s03_hand/")
    example = page.locator(".language-pycon", has_text="basket.prices, basket.to_pay")
    example.locator("[data-clipboard-target]").click()
    copied = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert copied[:2] == ["usual = [4, 6]", "basket = Basket(usual)"]
    assert copied[-2:] == ["basket.prices, basket.to_pay, basket.has_free_delivery", "usual"]
    address = example.locator(".try-example").get_attribute("href")
    needs_card = page.locator(".try-example").first.get_attribute("href")
    assert page.locator(".language-py").count() > 0
    assert page.locator(".language-py .try-example").count() == 0
    assert not [url for url in requested if "pyodide" in url or "js/worker.js" in url]

    page.goto(needs_card.replace("page=", "page=..%2F"))
    page.wait_for_selector("#wb-example:has-text('could not be found')")
    page.goto(address)
    page.wait_for_selector("#wb-example button")
    assert ">>> basket.add(9)" in page.inner_text("#wb-example")
    assert page.text_content("#wb-screen") == ""
    assert "((4, 6, 9), 15, True)" in run(page, "#wb-example button")
    assert "not written" not in screen(page)
    assert "`held` comes from an earlier example" in enter(page, "held")
    assert "Card.__init__ is not written yet" in screen(page)
