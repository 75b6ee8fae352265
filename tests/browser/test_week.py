"""Follows docs/instructor/week.md, command by command."""

import csv
import re
import shlex
import zipfile

from ..coursekit.classroom import FLAGS
from ..coursekit.harness import Workspace
from .conftest import ROOT


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def mark_all(context, pages, marks):
    """Reject every suggestion, so that each design is good. Return how many were marked."""
    marked = 0
    for path in pages:
        page = context.new_page()
        page.goto(path.as_uri())
        for _ in range(100):
            done, total = map(int, re.findall(r"\d+", page.inner_text("#progress")))
            if done == total:
                break
            page.keyboard.press("r")
            page.keyboard.press("Enter")
        with page.expect_download() as started:
            page.keyboard.press("s")
        started.value.save_as(marks / started.value.suggested_filename)
        marked += done
    return marked


def test_a_week_goes_as_its_page_says(browser, tmp_path):
    text = (ROOT / "docs/instructor/week.md").read_text(encoding="utf-8")
    commands = iter(re.findall(r"(?m)^course (.*)$", text))
    graded, context = tmp_path / "graded", browser.new_context()

    def step(name, *more):
        words = [word.replace("../week", str(tmp_path)) for word in shlex.split(next(commands))]
        assert words[0] == name
        done = Workspace(ROOT).course(*words, *more, *FLAGS * (name in ("grade", "questions")))
        assert done.returncode == 0, done.said
        return " ".join(done.said.split())

    def by_student():
        return {row["student"][7:9]: row for row in rows_of(graded / "grades.csv")}

    step("release")
    assert (tmp_path / "students/stages/s03_hand/hand.py").is_file()
    step("example-class")
    assert 'Handed in nothing (1): "student13 (1013)"' in step("grade")
    first = by_student()
    assert first["06"]["total"] == first["07"]["total"] != "0"
    assert float(first["02"]["total"]) == max(0, float(first["02"]["s03_hand"]) - 10)
    assert first["12"]["total"] == first["12"]["s03_hand"]

    step("mark")
    pages = sorted((graded / "marking").iterdir())
    before = mark_all(context, pages, tmp_path / "marks")
    assert 'New work (1): "student13 (1013)".' in step("grade")
    assert all(by_student()[n]["total"] == first[n]["total"] for n in first if n != "13")
    step("mark")
    assert mark_all(context, pages, tmp_path / "marks") == before + 1

    tested = by_student()
    assert "for 13 of 13 students" in step("grade", "--penalty-by", "course")
    final = by_student()
    assert final["01"]["total"] == "100"
    assert float(final["13"]["total"]) == round(float(tested["13"]["s03_hand"]) * 0.8 + 20 - 10, 2)
    upload = {row["ID"]: row["Stage 3: Hand (9001)"] for row in rows_of(graded / "gradebook.csv")}
    assert float(upload["1013"]) == round(float(final["13"]["total"]) / 2, 2)
    with zipfile.ZipFile(graded / "feedback-upload.zip") as feedback:
        [name] = (name for name in feedback.namelist() if "_1001_" in name)
        assert "Clear names and short methods." in feedback.read(name).decode()

    step("questions")
    assert "hand.py" in (graded / "questions/sheets/student01_1001.html").read_text("utf-8")
    assert next(commands, None) is None
    context.close()
