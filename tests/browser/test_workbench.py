"""The workbench with its real Python. That is slow to start, so most tests share one tab."""

import csv
import io
import subprocess
import sys
import zipfile

import pytest

from coursekit.model import workspace
from coursekit.model.submission_zip import pack
from coursestaff.sandbox import isolation

from .workbench_steps import (
    CARD,
    ROOT,
    add_file,
    answer,
    download,
    outcome,
    press,
    saved,
    upload,
    visit,
    write,
)

# On a slow machine, more time passes during the same work. So do clocks that run fast.
FAST_CLOCK = """(times) => {
  const now = performance.now.bind(performance), later = setTimeout, began = now();
  performance.now = () => began + (now() - began) * times;
  globalThis.setTimeout = (action, wait, ...rest) => later(action, wait / times, ...rest);
}"""
# Notes the speed that Python reports to the page.
NOTE_SLOWNESS = """() => {
  const post = postMessage;
  self.postMessage = (message) => {
    self.slowness ??= JSON.parse(message.progress ?? "{}").slowness;
    post(message);
  };
}"""


def card_that_first(does):
    """The reference Card, with one more line at the start of `value`."""
    before, value, after = answer(CARD).partition("    def value(self) -> int:\n")
    assert value
    return f"{before}{value}        {does}\n{after}"


@pytest.fixture(scope="module")
def running(open_tab, site_url):
    """The workbench, reached from an assignment, in a course that gives a test little time."""
    with open_tab() as page:
        catalogue = page.request.get(f"{site_url}assets/vendor/stages.json").json()
        quick = catalogue | {"testSeconds": 0.4}
        page.route("**/stages.json", lambda route: route.fulfill(json=quick))
        page.clock.install()
        page.goto(f"{site_url}stages/s01_card/")
        page.click("article a[href*='workbench/?stage=s01_card']")
        page.wait_for_selector(".cm-content")
        yield page


@pytest.fixture
def bench(running):
    """That tab, on stage 1, with nothing stored."""
    running.evaluate("localStorage.clear()")
    running.select_option("#wb-stage", "s01_card")
    return running


def test_stage_1_goes_from_0_to_100_and_its_download_is_graded(bench, tmp_path):
    report = press(bench)
    assert "Stage 1: Card 0 / 100" in report
    assert bench.locator(".wb-score > span").all_inner_texts()[1:4:2] == ["0 / 100", "to do"]
    assert "card.py:" in bench.locator(".wb-score small .wb-place").first.inner_text()
    assert "Hint" in report
    assert "`course" not in report
    bench.select_option("#wb-stage", "s03_hand")
    write(bench, answer("stages/s03_hand/hand.py"))
    report = press(bench)
    assert "Stage 1: Card does not pass its own tests yet" in report
    assert "Check button in stage 1" in report
    assert "`course" not in report

    bench.select_option("#wb-stage", "s01_card")
    add_file(bench, "helpers")
    write(bench, "def prepare(): raise ValueError('<img src=x>')")
    bench.click("#wb-files >> text=card.py")
    write(bench, card_that_first("from stages.s01_card.helpers import prepare; prepare()"))
    assert "<img src=x>" in press(bench)
    bench.click("#wb-files >> text=helpers.py")
    write(bench, "def prepare(): pass")
    assert "Stage 1: Card 100 / 100" in press(bench)
    bench.select_option("#wb-stage", "s03_hand")
    assert "Stage 3: Hand 100 / 100" in press(bench)

    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "student01.zip").write_bytes(download(bench).read_bytes())
    grade = ["grade", tmp_path / "class", "--out", tmp_path / "out", "--stages", "1"]
    if isolation.why_not():
        grade.append("--no-isolation")
    subprocess.run([sys.executable, "-m", "coursekit", *grade], cwd=ROOT, check=True)
    grades = (tmp_path / "out" / "grades.csv").read_text(encoding="utf-8-sig")
    assert [float(row["s01_card"]) for row in csv.DictReader(io.StringIO(grades))] == [100]

    bench.select_option("#wb-stage", "s01_card")
    bench.click("#wb-files >> text=helpers.py")
    bench.click("#wb-remove")
    download(bench, "#wb-yes")
    assert "stages.s01_card.helpers" in press(bench), "Python must forget a removed file."


def test_python_starts_from_bytecode_and_still_quotes_its_source(bench):
    probe = """
import dataclasses, inspect, cattrs, pytest, coursekit.loader
from importlib.machinery import SourceFileLoader
print("Kinds:", *(module.__file__[-4:] for module in (dataclasses, cattrs, pytest)))
for function in (dataclasses.replace, pytest.main, coursekit.loader.serve):
    print(inspect.getsource(function).partition("(")[0])
loader = SourceFileLoader("coursekit.loader", coursekit.loader.__file__)
loader.source_to_code = None
print("Not compiled:", loader.get_code(loader.name).co_name)
"""
    write(bench, answer(CARD) + probe)
    expected = "Kinds: .pyc .pyc .pyc def replace def main def serve Not compiled: <module>"
    assert expected in press(bench)


def test_an_upload_keeps_work_that_cannot_be_checked_yet(bench):
    early = {"stages/s40_later/later.py": "# early\n"}
    work = early | {CARD: "# mine\n", "stages/s01_card/unused.py": "# for later\n"}
    for files in (early, work):
        upload(bench, "submission.zip", pack({path: text.encode() for path, text in files.items()}))
        outcome(bench)
        assert "Not released on this site yet: s40_later" in bench.inner_text("#wb-status")
        assert saved(bench) == files
        assert set(zipfile.ZipFile(download(bench)).namelist()) == {"submission.json", *files}

    upload(bench, "notes.docx", b"notes")
    assert "the zip that the Download button writes" in outcome(bench)


def test_an_upload_in_a_windows_code_page_keeps_its_letters(bench):
    text = "# Это моя карта. У каждой карты есть масть и достоинство.\n"
    upload(bench, "submission.zip", pack({CARD: text.encode("cp1251")}))
    outcome(bench)
    assert saved(bench) == {CARD: text}


def test_a_hint_stays_until_its_task_passes(bench):
    assert "Hint 1 of 3" in press(bench, "hint")
    assert "Hint 1 of 3" in press(bench)
    other = bench.context.new_page()
    other.route("**/worker.js", lambda route: route.fulfill(content_type="text/javascript"))
    other.goto(bench.url)
    other.wait_for_selector("#wb-hints >> text=Hint 1 of 3")
    other.close()
    write(bench, answer(CARD))
    assert "Hint 1" not in press(bench)


@pytest.mark.long
def test_code_that_never_ends_is_explained_and_nothing_is_forgotten(bench):
    assert "Hint 1 of 3" in press(bench, "hint")
    write(bench, looping := card_that_first("while True: pass"))
    line = looping.split("\n").index("        while True: pass") + 1
    report = press(bench)
    assert "loop" in report
    assert f"{CARD}:{line}" in report

    # A loop in C, which only the page can end. It cannot know that the loop would never end.
    write(bench, card_that_first("import js; js.console.log('stuck'); sum(iter(int, 1))"))
    with bench.expect_console_message(lambda message: message.text == "stuck"):
        bench.click("#wb-check")
    bench.clock.fast_forward(600_000)
    report = outcome(bench)
    assert "gave no answer" in report
    assert "never end" not in report

    write(bench, card_that_first("import os; os._exit(0)"))
    assert "ended the whole program" in press(bench)
    write(bench, answer(CARD) + "\n    def __str__(self): return str(self)\n")
    assert "RecursionError" in press(bench)
    write(bench, answer(CARD))
    assert "100 / 100" in press(bench)
    write(bench, workspace.stubs(ROOT)[CARD])
    assert "Hint 2 of 3" in press(bench, "hint"), "Python has restarted since the first hint."


@pytest.mark.long
def test_a_release_checks_uploaded_work_on_a_slow_machine_and_loses_none(page, release_site_url):
    visit(page, release_site_url, "s01_card")
    write(page, "# mine")
    work = {p: answer(p) for p in workspace.stubs(ROOT) if p < "stages/s07"}
    zipped = pack({path: text.encode() for path, text in work.items()})

    upload(page, "notes.zip", b"not a zip")
    assert "Nothing was taken" in outcome(page)
    upload(page, "submission.zip", zipped)
    page.click("#wb-dialog >> text=Cancel")
    outcome(page)
    assert saved(page) == {CARD: "# mine"}

    upload(page, "submission.zip", zipped)
    copy = download(page, "text=Download a copy, then replace")
    assert zipfile.ZipFile(copy).read(CARD) == b"# mine"
    outcome(page)
    assert saved(page) == work

    [worker] = (each for each in page.workers if each.url.endswith("/worker.js"))
    worker.evaluate(NOTE_SLOWNESS)
    for clock in (page, worker):
        clock.evaluate(FAST_CLOCK, 15)
    page.select_option("#wb-stage", "s06_testing")
    assert "Stage 6: Testing 100 / 100" in press(page)
    assert worker.evaluate("self.slowness") > 2
    page.click("#wb-reset")
    download(page, "#wb-yes")
    report = press(page)
    assert "Stage 6: Testing 0 / 100" in report
    assert "stopped" not in report
    assert "never end" not in report
