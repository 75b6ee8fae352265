"""Follows docs/instructor/term.md, command by command."""

import csv
import re
import shlex
import shutil
import zipfile

import pytest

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


@pytest.mark.long
def test_a_term_goes_as_its_page_says(browser, tmp_path):
    text = (ROOT / "docs/instructor/term.md").read_text(encoding="utf-8")
    commands = iter(re.findall(r"(?m)^(?:course|cp) .*$", text))
    blocks = dict(re.findall(r"(?ms)^```(toml|csv)\n(.*?)^```", text))
    term, context = tmp_path / "term", browser.new_context()
    graded = term / "week3"

    def next_words():
        return [word.replace("../demo", str(tmp_path)) for word in shlex.split(next(commands))]

    def step(name):
        _, *words = next_words()
        assert words[0] == name
        if name in ("grade", "questions", "term"):
            words += FLAGS
        done = Workspace(ROOT).course(*words)
        assert done.returncode == 0, done.said
        return " ".join(done.said.split())

    def by_student(sheet=graded / "grades.csv"):
        return {row["student"][7:9]: row for row in rows_of(sheet)}

    step("term")
    assert "[assignments.week3]" in (term / "term.toml").read_text("utf-8")
    step("example-class")
    _, *sheets, folder = next_words()
    for sheet in sheets:
        shutil.copy(sheet, folder)
    (term / "term.toml").write_text(blocks["toml"], "utf-8")

    step("release")
    assert (tmp_path / "students/stages/s03_hand/hand.py").is_file()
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
    assert "for 13 of 13 students" in step("grade")
    final = by_student()
    assert final["01"]["total"] == "100"
    assert float(final["13"]["total"]) == round(float(tested["13"]["s03_hand"]) * 0.8 + 20 - 10, 2)
    upload = {row["ID"]: row["Stage 3: Hand (9001)"] for row in rows_of(graded / "gradebook.csv")}
    assert float(upload["1013"]) == round(float(final["13"]["total"]) / 2, 2)

    step("questions")
    assert "hand.py" in (graded / "questions/sheets/student01_1001.html").read_text("utf-8")

    (term / "exam.csv").write_text(blocks["csv"], "utf-8")
    (term / "adjust.csv").write_text(
        "student,assignment,points,comment\n"
        "student01,week3,0,Clear names.\n"
        "student02,week3,excused,\n",
        "utf-8",
    )
    assert "Assignments graded: 2 of 2." in step("term")
    totals = by_student(term / "totals.csv")
    assert totals["01"]["total"] == "96"  # 100% with a weight of 6, and 90% with a weight of 4.
    assert (totals["02"]["week3"], totals["02"]["total"]) == ("excused", "70")
    with zipfile.ZipFile(graded / "feedback-upload.zip") as feedback:
        [name] = (name for name in feedback.namelist() if "_1001_" in name)
        assert "Clear names." in feedback.read(name).decode()
    assert next(commands, None) is None
    context.close()
