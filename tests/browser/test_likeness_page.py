"""likeness.html, opened from a file."""

from pathlib import Path

from coursekit.model.course import load_course
from coursekit.model.files import write
from coursestaff.ledger.folder import Graded
from coursestaff.ledger.grades import Grade, Student
from coursestaff.likeness.check import check_likeness

MARKUP = "</script><img src=x onerror=alert(1)>"


def test_a_row_opens_side_by_side_and_students_text_stays_text(browser, tmp_path):
    course = load_course(Path(__file__).resolve().parents[2])
    stage = course.stages[0]
    path = f"{stage.name}/{stage.exercises[0]}"
    code = f"# {MARKUP}\n" + "".join(f"x = y * {n} + {n} - 7\n" for n in range(100, 140))
    grades = []
    for slug, name in enumerate([f'"{MARKUP}', "Zoë", "Third"]):
        write(tmp_path / "sources" / str(slug) / path, code)
        grades.append(Grade(Student(name, str(slug), name), (), files=(path,)))
    check_likeness(course, Graded(tmp_path, (stage,), tuple(grades)))

    page = browser.new_page()
    page.goto((tmp_path / "likeness.html").as_uri())
    rows = page.locator("details:visible")
    assert rows.count() == 2
    page.get_by_label("Find a student").fill("zoe")
    assert rows.count() == 1
    rows.locator("summary").press("Enter")
    left, right = (rows.locator("pre").nth(n) for n in (0, 1))
    assert left.locator("span").first.inner_text() == f"# {MARKUP}"
    assert left.locator("mark").count() == right.locator("mark").count() == 40
    assert left.bounding_box()["y"] == right.bounding_box()["y"]
    assert MARKUP in rows.locator("h4").first.inner_text()
    assert page.locator("img").count() == 0
    page.close()
