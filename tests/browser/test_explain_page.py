"""The page that `course explain --html` writes. It needs no site."""

from coursekit.feedback.replay.page import page as make_page
from coursekit.feedback.replay.recording import Box, Frame, Recording, Step

MARKUP = "</script><img src=x>"


def test_stepping_shows_a_shared_list_change_in_its_place(page, host):
    rows = (("mine", 0), ("yours", 0))
    recording = Recording(
        steps=[Step("line", (0,), (0,), "None"), Step("raise", (1,), (1,), "KeyError")],
        frames=[Frame(0, "student", "fill", "bag.py", line, rows, False) for line in (1, 2)],
        boxes=[Box(0, "sequence", "list", (), 0), Box(0, "sequence", "list", (("0", MARKUP),), 1)],
        files={"bag.py": f"mine.append('{MARKUP}')\nreturn yours\n"},
        total=2,
    )
    folder, address = host
    (folder / "steps.html").write_text(make_page("Bag", MARKUP, [MARKUP], recording), "utf-8")
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(f"{address}steps.html")
    place = page.locator(".box").get_attribute("transform")
    assert page.locator(".arrow[data-to='0']").count() == 2
    assert page.locator(".box .changed").count() == 0

    page.keyboard.press("ArrowRight")
    assert page.locator(".now").inner_text() == "return yours"
    assert page.locator(".box .changed").count() > 0
    assert page.locator(".box").get_attribute("transform") == place
    assert MARKUP in page.locator(".box").text_content()
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 375

    page.get_by_role("button", name="Back").click()
    assert page.locator("#count").inner_text() == "Step 1 of 2"
    page.get_by_role("slider").fill("1")
    assert page.locator("#says").inner_text() == "The test fails here"


def test_a_long_line_is_whole_and_a_key_line_is_one_press_away(page, host):
    recording = Recording(
        steps=[Step("line", (each,), (), "None") for each in range(4)],
        frames=[Frame(0, "student", "fill", "bag.py", line, (), False) for line in (1, 2, 3, 4)],
        files={"bag.py": f"a = 1\nb = 2\nc = {' + '.join(['1000'] * 30)}\nd = 4\n"},
        total=4,
    )
    folder, address = host
    (folder / "long.html").write_text(make_page("Bag", "Full", [], recording, {2}), "utf-8")
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{address}long.html")
    page.get_by_role("button", name="Next key line").click()
    assert page.locator(".now").inner_text().startswith("c = 1000")
    assert page.locator("#code").evaluate("code => code.scrollWidth <= code.clientWidth")
