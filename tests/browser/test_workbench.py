"""The workbench, used as a student would use it, in the site that `course site` builds."""

import csv
import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

from coursekit import workspace
from coursekit.grading import isolation
from coursekit.submission_zip import pack

ROOT = Path(__file__).resolve().parents[2]
CARD = "stages/s01_card/card.py"


def answer(path):
    return (ROOT / path.replace("stages", "solutions", 1)).read_text(encoding="utf-8")


def card_that_first(does):
    """The reference Card, with one more line at the start of `value`."""
    before, value, after = answer(CARD).partition("    def value(self) -> int:\n")
    assert value
    return f"{before}{value}        {does}\n{after}"


def visit(page, site, stage="s01_card"):
    page.goto(f"{site}workbench/?stage={stage}")
    page.wait_for_selector(".cm-content")


def without_python(page):
    """Spare a test that checks nothing the seconds that Python takes to start."""
    page.context.route("**/worker.js", lambda route: route.fulfill(content_type="text/javascript"))


def write(page, text):
    page.click(".cm-content")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(text)


def outcome(page):
    page.wait_for_selector("#wb-check[aria-disabled=false]")
    return " ".join(page.inner_text("#wb-output").split())


def press(page, button="check"):
    page.click(f"#wb-{button}")
    return outcome(page)


def upload(page, name, content):
    page.set_input_files("#wb-file", {"name": name, "mimeType": "text/plain", "buffer": content})


def saved(page):
    return page.evaluate("import('../assets/js/work.js').then((work) => work.savedFiles())")


def test_stage_1_goes_from_0_to_100_and_its_download_is_graded(page, site_url, tmp_path):
    page.goto(f"{site_url}stages/s01_card/")
    page.click("article a[href*='workbench/?stage=s01_card']")
    assert "Stage 1: Card 0 / 100" in press(page)
    assert "Hint 1 of 3" in press(page, "hint")
    assert "Hint 2 of 3" in press(page, "hint")
    page.click("#wb-download")
    assert "nothing to hand in" in page.inner_text("#wb-status")
    page.select_option("#wb-stage", "s03_hand")
    write(page, answer("stages/s03_hand/hand.py"))
    assert "Stage 1: Card does not pass its own tests yet" in press(page)

    page.select_option("#wb-stage", "s01_card")
    write(page, card_that_first("raise ValueError('<img src=x>')"))
    assert "<img src=x>" in press(page)
    write(page, answer(CARD))
    assert "Stage 1: Card 100 / 100" in press(page)
    page.select_option("#wb-stage", "s03_hand")
    assert "Stage 3: Hand 100 / 100" in press(page)

    with page.expect_download() as download:
        press(page, "download")
    download.value.save_as(handed_in := tmp_path / "class" / "student01.zip")
    assert handed_in.read_bytes() == pack({p: answer(p).encode() for p in saved(page)})
    grade = ["grade", handed_in.parent, "--out", tmp_path / "out", "--stages", "1"]
    grade += ["--no-isolation"] * bool(isolation.why_not())
    subprocess.run([sys.executable, "-m", "coursekit", *grade], cwd=ROOT, check=True)
    grades = (tmp_path / "out" / "grades.csv").read_text(encoding="utf-8-sig")
    assert [float(row["s01_card"]) for row in csv.DictReader(io.StringIO(grades))] == [100]


def test_code_that_never_ends_is_explained_and_the_next_check_works(page, site_url):
    page.clock.install()
    visit(page, site_url)
    write(page, looping := card_that_first("while True: pass"))
    line = looping.split("\n").index("        while True: pass") + 1
    report = press(page)
    assert "loop" in report
    assert f"{CARD}:{line}" in report

    write(page, card_that_first("sum(iter(int, 1))"))  # A loop in C, which only the page can end.
    page.click("#wb-check")
    page.wait_for_selector("#wb-stop")
    page.clock.fast_forward(600_000)
    assert "gave no answer" in outcome(page)

    write(page, card_that_first("import os; os._exit(0)"))
    assert "ended the whole program" in press(page)
    write(page, answer(CARD) + "\n    def __str__(self): return str(self)\n")
    assert "RecursionError" in press(page)
    write(page, answer(CARD))
    assert "100 / 100" in press(page)


def test_a_release_runs_nested_tests_on_uploaded_work_and_loses_none(page, release_site_url):
    visit(page, release_site_url, "s01_card")
    write(page, "# mine")
    work = {p: answer(p) for p in workspace.stubs(ROOT) if p < "stages/s07"}
    zipped = pack({path: text.encode() for path, text in work.items()})

    upload(page, "notes.zip", b"not a zip")
    assert "Nothing was taken" in outcome(page)
    upload(page, "submission.zip", zipped)
    page.click("text=Cancel")
    outcome(page)
    assert saved(page) == {CARD: "# mine"}

    upload(page, "submission.zip", zipped)
    with page.expect_download() as download:
        page.click("text=Download a copy, then replace")
    assert zipfile.ZipFile(download.value.path()).read(CARD) == b"# mine"
    outcome(page)
    assert saved(page) == work
    page.select_option("#wb-stage", "s06_testing")
    assert "Stage 6: Testing 100 / 100" in press(page)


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
    catalogue["stages"][0]["stubs"][CARD] += "# revised\n"
    page.route("**/stages.json", lambda route: route.fulfill(json=catalogue))
    page.reload()
    assert page.inner_text(".cm-content") == "# second tab"
    assert "has changed since you began" in page.inner_text("#wb-warnings")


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
    page.goto(f"{site_url}glossary/", wait_until="networkidle")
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


def test_a_release_ships_no_answers(host, release_site_url):
    folder = host[0] / "release"
    names = zipfile.ZipFile(next(folder.glob("assets/vendor/course-*.zip"))).namelist()
    assert CARD in names
    assert [n for n in names if n.startswith("solutions/") or "/instructor/" in n] == []
    assert not (folder / "instructor").exists()
