"""The marking page, opened from a file and worked by keyboard."""

import json
import re
import shutil
from pathlib import Path

import pytest

from coursekit.model.course import load_course
from coursekit.model.files import write
from coursestaff import marking
from coursestaff.authoring.build import build
from coursestaff.ledger.folder import read_graded
from coursestaff.ledger.grades import Comment
from coursestaff.marking.applying import DesignMarks
from coursestaff.marking.pages import write_pages

from ..coursekit.classroom import Classroom
from ..coursekit.harness import answers_to
from ..coursekit.marked_class import BOOK, add_criteria, finding, page_data, write_class

HOSTILE = "</script><img src=x onerror=alert(1)><!-- {{ 7*7 }}"
CODE = f"class Book:\n    def show(self) -> {HOSTILE!r}:\n        self.x = {HOSTILE!r}\n"


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    root = tmp_path_factory.mktemp("marking") / "course"
    shutil.copytree(Path(__file__).parents[1] / "coursekit" / "tiny_course", root)
    build(load_course(root))
    add_criteria(root)
    return Classroom(root, None)


def make_page(room, out, *options):
    done = room.course("mark", out, *options)
    assert done.returncode == 0, done.said
    return min((out / "marking").iterdir()).as_uri()


@pytest.fixture(scope="module")
def address(room):
    """Three students, each with the same kind of finding."""
    names, out = [HOSTILE, "Bob", "Cy"], room.root.with_name("three")
    findings = {name: [finding(f"x{n}")] for n, name in enumerate(names)}
    write_class(out, dict.fromkeys(names, CODE), findings)
    return make_page(room, out, "--names", "--graders", HOSTILE)


@pytest.fixture
def computer(browser):
    """Opens a tab. An error, a dialog, a refusal by the page's policy or a request is a fault."""
    contexts, faults = [], []

    def open_page(address, beside=None, script=""):
        context = beside.context if beside else browser.new_context()
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", faults.append)
        page.on("dialog", faults.append)
        page.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent))
        page.on("filechooser", lambda _: None)  # Listening starts late, and could miss a key.
        if script:
            page.add_init_script(script)
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def comment(page, key, text):
    press(page, key)
    page.keyboard.insert_text(text)
    press(page, "Enter")


def download(page, path=None):
    with page.expect_download() as started:
        press(page, "s")
    if path:
        started.value.save_as(path)
    return json.loads(started.value.path().read_text("utf-8"))["marks"]


def load(page, path):
    with page.expect_file_chooser() as opened:
        press(page, "l")
    opened.value.set_files(path)
    page.wait_for_selector("#said:not(:empty)")
    return page.inner_text("#said")


def levels(page, criterion="private-state"):
    return sorted(mark["levels"].get(criterion, "") for mark in download(page))


def test_marks_made_by_keyboard_become_grades_and_comments(room, computer, tmp_path):
    book = answers_to(room.load().stages[0])["book.py"]
    note = "class Note:\n    def add(self):\n        Note.count = 1\n"
    for name in ("Zelda", "Yuri"):
        room.hand_in(name, book=f"# {name}\n{book}\n{note}")
    room.grade("--stages", "1")
    page = computer(make_page(room, room.out))
    assert "Zelda" not in page.content()
    assert page.locator("#picture .name").first.text_content() == "Book"
    press(page, "Enter")
    assert "Decide this first" in page.inner_text("#said")
    press(page, "a b")
    comment(page, "c", "Name it better.")
    press(page, "Enter")
    download(page, tmp_path / "marks.json")

    make_page(room, room.out)
    page.reload()
    assert page.inner_text("#progress") == "1 of 2 marked"
    press(page, "r 1 2 w ArrowDown Enter Enter")
    assert "Everything is marked" in page.inner_text("#said")
    download(page, tmp_path / "marks (1).json")

    rows = room.grade("--stages", "1", "--marks", *sorted(tmp_path.iterdir()), "--design", "20")
    assert sorted(float(row["total"]) for row in rows.values()) == [85, 97.5]
    results = json.loads((room.out / "results.json").read_text("utf-8"))["students"]
    comments = [each for s in results for each in s["stages"][0]["design"]["comments"]]
    lines = sorted(each["line"] for each in comments if each["text"] == "Name it better.")
    assert (len(comments), lines) == (3, [0, book.count("\n") + 4])
    assert room.grade("--stages", "1", "--add") == rows

    # A computer that has nothing stored starts from what was handed back.
    other = computer(make_page(room, room.out))
    assert other.inner_text("#progress") == "2 of 2 marked"
    assert not other.inner_text("#waiting")


def quick_page(room, out, books, findings=None):
    """Write a class and its page in this process."""
    write_class(out, books, findings)
    write_pages(room.load(), read_graded(room.load(), out), None, names=True)
    return (out / "marking" / "mark-me.html").as_uri()


def hand_back(room, page, out):
    """Give the page's marks to the folder, and return the first grade."""
    download(page, out / "marks.json")
    graded = read_graded(room.load(), out)
    design = DesignMarks(room.load(), graded.stages, out, [out / "marks.json"], "20")
    return design.apply([*graded.grades])[0][0]


@pytest.mark.parametrize("is_handed_back", [True, False])
def test_old_marks_are_shown_with_the_difference_and_count_once_confirmed(
    room, computer, tmp_path, is_handed_back
):
    old = "class Book:\n    def show(self):\n        self.x = 1\n"
    new = "import os\n" + old.replace("self.x", "self._x")
    page = computer(quick_page(room, tmp_path, {"Ann": old}, {"Ann": [finding("x")]}))
    press(page, "a ArrowUp")
    comment(page, "c", "Name it better.")
    press(page, "Enter")
    if is_handed_back:
        assert hand_back(room, page, tmp_path).total == 85
    address = quick_page(room, tmp_path, {"Ann": [old, new]})
    page = computer(address, beside=None if is_handed_back else page)
    assert "+        self._x = 1" in page.inner_text("#diff")
    assert page.locator(".choice.poor[aria-pressed=true]").count() == 1
    page.click(".aside:has-text('is public')")
    page.click("#remove-comment")
    press(page, "k k 2 Enter")
    assert "press Y" in page.inner_text("#said")
    held = hand_back(room, page, tmp_path)
    assert (bool(held.pending), held.stages[0].design) == (True, None)
    page.click("[data-key=y]")
    assert page.is_hidden("#changed")
    grade = hand_back(room, page, tmp_path)
    assert (grade.total, grade.pending) == (92.5, ())
    assert grade.stages[0].design.comments == (Comment(BOOK, 3, "Name it better."),)


def test_what_a_page_of_version_1_stored_opens(room, computer, tmp_path):
    address = quick_page(room, tmp_path, {"Ann": CODE})
    data = page_data(tmp_path, "me")
    mark = {key: data["works"][0][key] for key in ("student", "stage", "code")} | {
        "levels": {"private-state": "poor"},
        "comments": [{"file": BOOK, "line": 3, "text": "On older code", "finding": "0123abcd"}],
        "chosen": [],
        "findings": {"0123abcd": {"verdict": "poor", "inGroup": False}},
        "begun": 5,
        "changed": 9,
    }
    key = f"course-marks/{data['class']}/me/mark/{mark['student']}/s01_book"
    stored = json.dumps({"version": 1, "value": mark})
    page = computer(address)
    page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, stored])
    page.reload()
    assert download(page) == [mark]
    page.click(".aside.comment")
    page.click("#remove-comment")
    page.reload()
    assert [each["comments"] for each in download(page)] == [[]]


def test_storage_is_left_alone_until_the_page_has_loaded(computer, address):
    """Before that, Chromium gives a page from a file a storage that keeps nothing, now and then."""
    watch = """
        const { get } = Object.getOwnPropertyDescriptor(window, "localStorage");
        window.states = new Set();
        Object.defineProperty(window, "localStorage", {
          get: () => states.add(document.readyState) && get.call(window),
        });"""
    assert computer(address, script=watch).evaluate("[...states]") == ["complete"]


def test_a_comment_being_typed_survives_a_reload_until_it_is_saved_or_cancelled(computer, address):
    page = computer(address)
    press(page, "ArrowRight ArrowUp c")
    page.keyboard.type("Half a thought")
    page.reload()
    assert page.input_value("#comment") == "Half a thought"
    press(page, "Enter")
    assert download(page)[0]["comments"] == [{"file": BOOK, "line": 2, "text": "Half a thought"}]
    press(page, "w x Escape")
    page.wait_for_function("() => !Object.keys(localStorage).some((k) => k.includes('/draft/'))")
    page.reload()
    assert page.is_hidden("#commenting")


def test_a_double_click_or_a_held_key_marks_one_student(room, computer, tmp_path):
    page = computer(quick_page(room, tmp_path, dict.fromkeys("ABCDE", CODE)))
    button = page.get_by_role("button", name="The rest is good")
    button.dblclick()
    assert page.inner_text("#progress") == "1 of 5 marked"
    for count in (2, 3):
        for _ in range(3):
            page.keyboard.down("Enter")
        page.keyboard.up("Enter")
        assert page.inner_text("#progress") == f"{count} of 5 marked"
        button.focus()


def test_every_key_has_a_button(computer, address):
    page = computer(address)
    source = (Path(marking.__file__).parent / "scripts" / "main.js").read_text("utf-8")
    tables = dict(re.findall(r"const (\w+)_KEYS = \{(.*?)\n\};", source, re.S))
    for view, shown in (("STUDENT", ".one"), ("GROUP", ".together")):
        keys = re.findall(r'^  "?([\w?]+)"?:', tables["COMMON"] + tables[view], re.M)
        buttons = page.locator(f":is(header, {shown}) button[data-key]")
        assert sorted(buttons.evaluate_all("all => all.map((b) => b.dataset.key)")) == sorted(keys)
    page.click(".one [data-key=a]")
    assert levels(page) == ["poor"]


@pytest.mark.long
def test_a_group_decision_keeps_those_made_one_by_one_and_can_be_undone(computer, address):
    page = computer(address)
    press(page, "r g")
    assert page.locator("#members .line.current").count() == 3
    press(page, "a")
    assert "Accepted 2 suggestions. Kept 1 decision" in page.inner_text("#said")
    assert levels(page) == ["", "poor", "poor"]
    press(page, "p")
    assert levels(page) == ["", "partly", "partly"]
    press(page, "u")
    assert levels(page) == ["", "poor", "poor"]
    press(page, "ArrowDown ArrowDown r Escape x")
    assert [mark["comments"] for mark in download(page)] == [[], [], []]


@pytest.mark.long
def test_hostile_text_stays_text_and_two_tabs_lose_nothing(computer, address):
    page = computer(address)
    second = computer(address, beside=page)
    comment(page, "c", HOSTILE)
    second.wait_for_selector(".aside.comment")
    press(second, "a Enter")
    comment(page, "w", "From the first tab")
    page.reload()
    assert page.inner_text("#code").count(HOSTILE) == 3
    assert HOSTILE in page.inner_text("h1")
    page.focus("#picker")
    assert HOSTILE in page.text_content("#picker")
    assert not page.locator("img").count()
    [mark] = download(page)
    assert (len(mark["comments"]), len(mark["levels"])) == (3, 2)


@pytest.mark.long
def test_refused_storage_is_announced_and_a_download_joins_marks_elsewhere(
    computer, address, tmp_path
):
    refuse = "Storage.prototype.setItem = () => { throw new DOMException('full') }"
    page = computer(address, script=refuse)
    assert "NOT saving" in page.inner_text("#alarm")
    press(page, "a Enter")
    download(page, path := tmp_path / "marks.json")

    other = computer(address)
    comment(other, "w", "Begun on the other computer")
    sound = json.loads(path.read_text("utf-8"))
    faults = {"class": "another class", "grader": "their page", "marks": "damaged"}
    for key, said in faults.items():
        write(bad := tmp_path / "bad.json", json.dumps(sound | {key: [{}]}))
        assert said in load(other, bad)
    assert "Loaded marks for 1 submission" in load(other, path)
    [mark] = download(other)
    assert (len(mark["comments"]), len(mark["levels"])) == (2, 2)


@pytest.mark.long
def test_classes_and_graders_do_not_share_storage(room, computer, address, tmp_path):
    page = computer(address)
    press(page, "a Enter")
    write_class(tmp_path, dict.fromkeys([HOSTILE, "Bob", "Cy"], "x = 1"))
    assert len(download(page)) == 1
    assert download(computer(make_page(room, tmp_path, "--graders", HOSTILE), beside=page)) == []
    shutil.copytree(room.root.with_name("three"), copy := tmp_path / "copy")
    assert download(computer(make_page(room, copy, "--graders", "A"), beside=page)) == []


@pytest.mark.long
def test_the_page_of_conflicts_asks_only_what_is_disputed(room, computer, tmp_path):
    write_class(tmp_path, {"Ann": CODE})
    make_page(room, tmp_path)
    [work], record = page_data(tmp_path, "me")["works"], tmp_path / "design.json"
    kept = json.loads(record.read_text("utf-8"))
    for grader, level in {"A": "good", "B": "poor"}.items():
        given = {"private-state": "good", "constructor": level}
        marks = [work | {"levels": given, "comments": []}]
        data = {"class": kept["class"], "grader": grader, "saved": "2026-11-02", "marks": marks}
        kept["files"].append({"name": "marks.json", "data": data})
    write(record, json.dumps(kept))
    page = computer(make_page(room, tmp_path))
    assert page.inner_text(".dispute") == "A says good, B says poor"
    press(page, "Enter")
    assert "Decide this first" in page.inner_text("#said")
    press(page, "2")
    assert [mark["levels"] for mark in download(page)] == [{"constructor": "partly"}]
