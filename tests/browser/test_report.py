"""The class report and a feedback page, opened from a folder as their readers open them."""

from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from coursekit.handin.notes import Note
from coursekit.model.course import load_course
from coursekit.model.files import write
from coursestaff.handback.pages import Pages
from coursestaff.ledger.grades import Comment, Design, Failure, Grade, Penalty, StageGrade, Student
from coursestaff.ledger.notes import GradeNote

TINY = Path(__file__).parents[1] / "coursekit" / "tiny_course"
HOSTILE = "\"'></pre></td></script><img src=x onerror=document.title='run'>"
FILE = "s01_book/book.py"
NAMES = ".class > table > tbody:not([hidden]) > :first-child > th"


def grade(n, name, score, *failures, **more):
    result = StageGrade("s01_book", score, 100, (30, 30, 20, 20), failures)
    return Grade(Student(name, f"s{n}", name), (result,), files=(FILE,), **more)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, course = tmp_path_factory.mktemp("graded"), load_course(TINY)
    wrong = Failure("a", 1, "A rule", "failed", False, "Wrong.", f"stages/{FILE}:150", cause="slip")
    hostile = replace(wrong, rule=HOSTILE, message=f"`{HOSTILE}`{'x' * 300}", cause=HOSTILE)
    hidden = Failure("h", 2, "Hidden", "failed", True, staff_case=HOSTILE, staff_message=HOSTILE)
    said = (Note(GradeNote.AS_WRITTEN, detail=HOSTILE),)
    worst = grade(3, HOSTILE, 20, hostile, hidden, notes=said, flags=said)
    design = Design(0, (), (Comment(FILE, 2, HOSTILE),))
    grades = [
        grade(
            0,
            "José Example",
            9,
            wrong,
            flags=(Note(GradeNote.LIKENESS, detail="resembles the reference."),),
        ),
        grade(1, "Student 10", 100, pending=("Unmarked.",)),
        grade(2, "Student 9", 100, penalty=Penalty(15, "Late.")),
        replace(worst, stages=(replace(worst.stages[0], design=design),)),
        Grade(Student("Away", "s4", "Away"), (StageGrade("s01_book", 0, 100),), absent=True),
    ]
    code = "".join(f"line {n} {HOSTILE}\n" for n in range(1, 301))
    pages = Pages(course, course.stages[:1], folder, grades)
    for each in grades:
        write(folder / "sources" / each.student.slug / FILE, code)
        write(folder / "feedback" / f"{each.student.slug}.html", pages.feedback(each))
    write(folder / "report.html", "".join(pages.report([HOSTILE])))
    return folder


@pytest.fixture(scope="module")
def opened(browser, folder):
    @contextmanager
    def opened(name, **options):
        page, faults = browser.new_page(**options), []
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.goto((folder / name).as_uri())
        yield page
        page.close()
        assert not faults

    return opened


@pytest.fixture(scope="module")
def tab(opened):
    with opened("report.html") as page:
        yield page


@pytest.fixture
def report(tab, folder):
    tab.goto((folder / "report.html").as_uri())
    return tab


def names(page):
    return page.locator(NAMES).all_text_contents()


def target_in_view(page):
    """Return the text of the line that the address names, if nothing covers it."""
    return page.evaluate("""() => {
        const line = document.querySelector(":target"), box = line.getClientRects()[0];
        const top = document.elementFromPoint(box.left + 5, box.top + box.height / 2);
        return line.contains(top) ? line.textContent : "";
    }""")


def test_search_filter_and_sort_by_keyboard(report):
    report.get_by_label("Search").focus()
    report.keyboard.type("example JOSE")
    assert names(report) == ["José Example"]
    assert report.get_by_role("status").inner_text() == "Showing 1 of 5"
    report.get_by_label("Search").fill("student")
    for key in ("Tab", "Tab", "Enter"):
        report.keyboard.press(key)
    assert names(report) == ["Student 9", "Student 10"]
    report.get_by_label("Search").fill("")
    for key in [*["Tab"] * 6, "Enter", "Enter"]:
        report.keyboard.press(key)
    assert report.locator("[aria-sort=descending]").inner_text() == "Total"
    assert names(report) == ["Student 10", "Student 9", HOSTILE, "José Example", "Away"]
    for key in ("Tab", "Enter"):
        report.keyboard.press(key)
    assert report.get_by_text("Not final: Unmarked.").is_visible()


@pytest.mark.long
def test_each_filter_shows_its_students(report):
    for label, expected in {
        "Needs action": [HOSTILE],
        "Likeness": ["José Example"],
        "Late": ["Student 9"],
        "Not final": ["Student 10"],
        "Nothing handed in": ["Away"],
        "Did not pass Stage 1: Book": ["José Example", HOSTILE],
    }.items():
        report.select_option("#filter", label)
        assert names(report) == expected
    report.locator(".topics li", has_text="Slip").get_by_role("link").click()
    assert names(report) == ["José Example"]


def test_flags_that_need_action_come_first_and_the_page_ends_with_its_table(report):
    assert report.locator(".rows a").all_text_contents() == [HOSTILE, "Student 10", "José Example"]
    below = """() => document.documentElement.getBoundingClientRect().bottom
        - document.querySelector(".class").getBoundingClientRect().bottom"""
    assert report.evaluate(below) < 100
    report.select_option("#filter", "Likeness")
    assert names(report) == ["José Example"]
    assert report.evaluate(below) > 300, "There is room for the page to stay put."


def test_a_link_opens_a_filtered_student_and_a_place_scrolls_to_its_line(report):
    report.select_option("#filter", "Late")
    report.locator(".rows a").first.click()
    report.locator("#s3").get_by_role("link", name="book.py:150").click()
    assert target_in_view(report) == f"line 150 {HOSTILE}"
    report.reload()
    assert report.locator("#s3-0-0-150").is_visible()


def test_students_text_stays_text_and_only_our_script_may_run(report):
    assert report.locator("img").count() == 0
    assert report.locator("script").count() == 1
    policy = report.locator("meta[http-equiv]").get_attribute("content")
    assert policy.startswith("default-src 'none';")
    assert [word[:8] for word in policy.partition("script-src ")[2].split()] == ["'sha256-"]


@pytest.mark.long
def test_the_report_can_be_read_without_a_script(opened):
    with opened("report.html", java_script_enabled=False) as page:
        assert not page.get_by_label("Search").is_visible()
        page.locator(NAMES).first.get_by_role("link").click()
        page.locator("#s0").get_by_role("link", name="book.py:150").click()
        assert target_in_view(page) == f"line 150 {HOSTILE}"


def test_feedback_fits_a_phone_and_links_to_the_line(opened):
    with opened("feedback/s3.html", viewport={"width": 360, "height": 640}) as page:
        assert page.locator("img, script").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert page.locator('[data-n="2"] + .comment').inner_text() == HOSTILE
        page.get_by_role("link", name="book.py:150").click()
        assert target_in_view(page) == f"line 150 {HOSTILE}"
