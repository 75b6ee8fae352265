"""The parts of the workbench and the site that need no Python, and so are quick to test."""

import json
import zipfile

import pytest

from coursekit.model import workspace
from coursekit.model.pythons import NEWEST
from coursekit.model.submission_zip import pack

from .workbench_steps import (
    CARD,
    ROOT,
    add_file,
    download,
    open_file,
    outcome,
    press,
    saved,
    visit,
    without_python,
    write,
)

# Gives every check the same report, once `ready` lets it.
STAND_IN = """
self.ready = Promise.resolve();
const lines = [...Array(40).fill(["A line", ""]), ["Next: edit stages/s01_card/card.py:70", ""]];
const value = { lines, score: { score: 55, max_score: 100, tests: [] } };
onmessage = async ({ data }) => {
  await self.ready;
  if (data.id) postMessage({ id: data.id, answer: JSON.stringify({ value }) });
};
"""


@pytest.fixture
def bench(page, site_url):
    """The workbench on stage 1, with a stand-in for Python."""
    script = {"content_type": "text/javascript", "body": STAND_IN}
    page.context.route("**/worker.js", lambda route: route.fulfill(**script))
    visit(page, site_url)
    return page


def results(page):
    return page.inner_text("[aria-label=Results]")


def test_a_score_is_shown_only_for_the_work_that_earned_it(bench):
    write(bench, "# mine")
    for change in (
        lambda: bench.select_option("#wb-stage", "s02_deck"),
        lambda: bench.check("#wb-borrow"),
        lambda: bench.select_option("#wb-stage", "s01_card"),
        lambda: (bench.click("#wb-reset"), download(bench, "#wb-yes")),
    ):
        assert "A line" in press(bench)
        assert "55 / 100" in results(bench)
        change()
        assert "55" not in results(bench)
        assert "A line" not in results(bench)

    [worker] = (each for each in bench.workers if each.url.endswith("/worker.js"))
    worker.evaluate("() => { self.ready = new Promise((resolve) => { self.go = resolve }) }")
    bench.click("#wb-check")
    bench.select_option("#wb-stage", "s03_hand")
    worker.evaluate("self.go()")
    assert "A line" not in outcome(bench)
    assert "55" not in results(bench)


def test_a_slow_machine_is_given_longer_to_answer(bench):
    bench.clock.install()
    [worker] = (each for each in bench.workers if each.url.endswith("/worker.js"))
    worker.evaluate(
        """(events) => { onmessage = () => {
          for (const event of events) postMessage({ progress: JSON.stringify(event) });
        } }""",
        [{"slowness": 15}, {"event": "CaseStarted"}],
    )
    bench.click("#wb-check")
    bench.wait_for_selector("#wb-status:has-text('Checking')")
    bench.clock.fast_forward(60_000)
    assert "Checking" in bench.inner_text("#wb-status")
    bench.clock.fast_forward(600_000)
    assert "A line" in outcome(bench), "Python restarts, and reports on what did run."


def test_on_a_phone_a_link_shows_its_line_below_the_header(bench):
    bench.set_viewport_size({"width": 375, "height": 667})
    press(bench)
    bench.click(".wb-place")
    bench.wait_for_selector(".cm-activeLineGutter:text-is('70')")
    bench.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    header, line = (bench.locator(part).bounding_box() for part in (".md-header", ".cm-activeLine"))
    assert header["y"] + header["height"] <= line["y"] <= 667 - line["height"]
    assert line["x"] > 0


@pytest.mark.long
def test_typing_in_another_tab_leaves_the_cursor_beside_the_same_code(bench, site_url):
    write(bench, "# one\n# two")
    other = bench.context.new_page()
    visit(other, site_url)
    write(other, "# zero\n# one\n# two")
    bench.wait_for_selector("text=# zero")
    bench.bring_to_front()
    bench.keyboard.insert_text("!")
    assert saved(bench) == {CARD: "# zero\n# one\n# two!"}


def test_download_needs_no_python(page, site_url):
    page.context.route("**/pyodide/*", lambda route: route.abort())
    visit(page, site_url, "s06_testing")
    assert "could not be loaded" in press(page)
    page.click("#wb-download")
    assert "nothing to hand in" in page.inner_text("#wb-status")

    write(page, "# \N{BLACK SPADE SUIT} caf\N{LATIN SMALL LETTER E WITH ACUTE}")
    stubs = {path: text for path, text in workspace.stubs(ROOT).items() if "/s06_" in path}
    expected = {path: text.encode() for path, text in (stubs | saved(page)).items()}
    assert download(page).read_bytes() == pack(expected, NEWEST)


def test_a_file_is_added_stays_open_after_a_reload_and_is_removed(bench):
    assert bench.is_hidden("#wb-remove")
    for name, reason in {
        "": "Start with a letter",
        "../deck.py": "Start with a letter",
        "my file": "Start with a letter",
        "Card.PY": "already has card.py",
        "ranks": "already has ranks.py",
        "deck.py": "exercise of Stage 2",
        "class": "special meaning",
        **dict.fromkeys(workspace.NOT_WORK, "special meaning"),
    }.items():
        add_file(bench, name)
        assert reason in bench.inner_text("#wb-refusal"), name
        bench.keyboard.press("Escape")
    assert saved(bench) == {}

    add_file(bench, " helpers.py ")
    assert "from stages.s01_card.helpers import" in bench.inner_text(".cm-content")
    write(bench, "# mine")
    bench.reload()
    assert open_file(bench) == "helpers.py"
    bench.click("#wb-remove")
    bench.click("#wb-dialog >> text=Cancel")
    assert saved(bench) == {"stages/s01_card/helpers.py": "# mine"}
    bench.click("#wb-remove")
    copy = zipfile.ZipFile(download(bench, "#wb-yes"))
    assert copy.read("stages/s01_card/helpers.py") == b"# mine"
    assert (saved(bench), open_file(bench)) == ({}, "card.py")


def rename(page, name):
    page.click("#wb-rename")
    page.fill("#wb-name", name)
    page.keyboard.press("Enter")


@pytest.mark.long
def test_a_renamed_file_keeps_its_text_and_its_imports(bench):
    assert bench.is_hidden("#wb-rename"), "The tests import an exercise by its name."
    imports = "from stages.s01_card.{0} import a\nfrom .{0} import b\n  from {0} import c\n"
    rest = "from helpers_too import d\nimport helpers\nhelpers = 'helpers'"
    write(bench, imports.format("helpers") + rest)
    bench.select_option("#wb-stage", "s02_deck")
    elsewhere = "from stages.s01_card.{} import a\nfrom helpers import b"
    write(bench, elsewhere.format("helpers"))
    bench.select_option("#wb-stage", "s01_card")
    add_file(bench, "helpers")
    write(bench, "# mine")

    for name, reason in {"card": "already has", "deck": "exercise of", "a b": "a letter"}.items():
        rename(bench, name)
        assert reason in bench.inner_text("#wb-refusal")
        bench.keyboard.press("Escape")
    rename(bench, "Helpers.py")
    assert open_file(bench) == "Helpers.py"
    assert "The old name is still in card.py, line 5." in bench.inner_text("#wb-status")
    rename(bench, "tools")
    bench.reload()
    assert open_file(bench) == "tools.py"
    assert saved(bench) == {
        CARD: imports.format("tools") + rest,
        "stages/s01_card/tools.py": "# mine",
        "stages/s02_deck/deck.py": elsewhere.format("tools"),
    }


@pytest.mark.parametrize(
    ("score", "words"),
    [
        (80, "80 / 100. Every test here passes. The other 20 points are checked only at grading."),
        (55, "55 / 100"),
    ],
)
def test_a_score_says_what_is_left_for_grading(page, site_url, score, words):
    script = STAND_IN.replace("score: 55", f"score: {score}, checked_at_grading: 20")
    page.context.route(
        "**/worker.js", lambda route: route.fulfill(content_type="text/javascript", body=script)
    )
    visit(page, site_url)
    press(page)
    assert page.inner_text("#wb-status") == f"Score: {words}"


def test_a_link_to_an_unreleased_stage_says_so(bench, site_url):
    assert bench.is_hidden("#wb-astray")
    bench.evaluate("localStorage.setItem('course:/full/:hints', '{damaged')")
    visit(bench, site_url, "s40_<b>later")
    assert '"s40_<b>later", which has not been released' in bench.inner_text("#wb-astray")
    bench.select_option("#wb-stage", "s02_deck")
    assert bench.is_hidden("#wb-astray")


@pytest.mark.long
def test_work_survives_a_reload_a_second_tab_and_a_new_stub(page, site_url, release_site_url):
    without_python(page)
    visit(page, site_url)
    write(page, "# first tab")
    page.reload()
    assert page.inner_text(".cm-content") == "# first tab"

    other = page.context.new_page()
    visit(other, site_url)
    write(other, "# second tab")
    page.wait_for_selector("text=# second tab")
    visit(other, release_site_url)
    assert saved(other) == {}, "Another site on the same host has its own work."
    other.close()

    catalogue = page.request.get(f"{site_url}assets/vendor/stages.json").json()
    [stubs] = (stage["stubs"] for stage in catalogue["stages"] if CARD in stage["stubs"])
    stubs[CARD] += "# revised\n"
    page.route("**/stages.json", lambda route: route.fulfill(json=catalogue))
    page.reload()
    assert page.inner_text(".cm-content") == "# second tab"
    assert "has changed since you began" in page.inner_text("#wb-warnings")


@pytest.mark.long
def test_storage_that_cannot_be_used_is_reported_and_left_alone(page, site_url):
    key, newer = f"course:/full/:work:{CARD}", json.dumps({"version": 2, "text": "# later"})
    without_python(page)
    page.goto(site_url)
    page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, newer])
    visit(page, site_url)
    write(page, "# now")
    assert "newer version" in page.inner_text("#wb-warnings")
    assert page.evaluate("(key) => localStorage.getItem(key)", key) == newer

    other = page.context.new_page()
    other.add_init_script(
        "localStorage.clear(); Storage.prototype.setItem = () => { throw Error() }"
    )
    visit(other, site_url)
    write(other, "# only here")
    assert "not being saved" in other.inner_text("#wb-warnings")
    assert saved(other) == {CARD: "# only here"}


def test_a_page_loads_only_what_it_shows(page, site_url):
    asked = []
    page.on("request", lambda request: asked.append(request.url.partition("/vendor/")[2]))
    page.goto(f"{site_url}rules/", wait_until="networkidle")
    assert not any(asked)
    page.goto(f"{site_url}stages/s03_hand/")
    page.wait_for_selector("div.mermaid")
    assert set(asked) == {"", "mermaid.js"}


def test_a_site_without_python_names_the_command(page, site_url):
    page.route(
        "**/runtime.json", lambda route: route.fulfill(path=ROOT / "docs/assets/runtime.json")
    )
    page.goto(f"{site_url}workbench/", wait_until="networkidle")
    assert "course site" in page.wait_for_selector("#wb-absent").inner_text()
    assert page.is_hidden("#wb")


def test_without_mermaid_a_diagram_is_put_in_words(page, site_url):
    page.route(
        "**/runtime.json", lambda route: route.fulfill(path=ROOT / "docs/assets/runtime.json")
    )
    # The theme hides each diagram in a closed shadow root, which a test cannot read.
    page.add_init_script(
        "const attach = Element.prototype.attachShadow;"
        "Element.prototype.attachShadow = function () { return attach.call(this, {mode: 'open'}) }"
    )
    page.goto(f"{site_url}stages/s04_players/")
    page.wait_for_selector("div.mermaid li:text-is('Player inherits from Participant')")
    assert "<<yours to design>>" in page.inner_text("div.mermaid pre:has-text('Dealer')")


@pytest.mark.long
def test_a_release_ships_no_answers(host, release_site_url):
    folder = host[0] / "release"
    names = zipfile.ZipFile(next(folder.glob("assets/vendor/course-*.zip"))).namelist()
    assert CARD in names
    assert [n for n in names if n.startswith("solutions/") or "/instructor/" in n] == []
    assert not (folder / "instructor").exists()
