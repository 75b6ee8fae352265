"""feedback-upload.zip."""

import io
import zipfile
from contextlib import ExitStack
from dataclasses import replace

import pytest

from coursekit.handin.notes import Note
from coursekit.model.files import write
from coursestaff.handback.feedback_zip import write_feedback_zip
from coursestaff.handback.pages import Pages
from coursestaff.intake.submissions import find_submissions
from coursestaff.ledger.grades import Adjustment, Grade, StageGrade, Student
from coursestaff.ledger.notes import GradeNote

from .classroom import grading
from .test_intake import zipped

NOTHING = (StageGrade("s01_book", 0, 100),)


@pytest.fixture(scope="module")
def pages(tiny):
    return Pages(tiny, tiny.stages[:1])


@pytest.fixture
def graded(tmp_path):
    def graded(*names):
        write(tmp_path / "d.zip", zipped(dict.fromkeys(names, "")))
        with ExitStack() as stack:
            found = find_submissions(tmp_path / "d.zip", ["book.py"], (), stack)
        return [
            Grade(
                each.student,
                NOTHING,
                (Note(GradeNote.TIMING, detail=f"Note {each.student.lms_id}"),),
            )
            for each in found
        ]

    return graded


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def send(pages, tmp_path):
    def send(grades):
        said = "\n".join(map(str, write_feedback_zip(tmp_path, grades, pages)))
        path = tmp_path / "feedback-upload.zip"
        return unzipped(path.read_bytes()) if path.exists() else None, said

    return send


NAMES = {
    "one_LATE_5001_70001_book-1.py": "one_LATE_5001_70001_feedback.txt",
    "van_one_5001_70001_book.py": "van_one_5001_70001_feedback.txt",
    "red_1_5001_70001_book.py": "red1_5001_70001_feedback.txt",
    "12_5001_70001_book.py": "group12_5001_70001_feedback.txt",
    "LATE_anon_a1B2c_70001_book.py": "LATE_anon_a1B2c_70001_feedback.txt",
    "Ône_7_assignsubmission_file/book.py": "Ône_7_assignsubmission_file_feedback.html",
    "Red_A_7_assignsubmission_onlinetext_/x.html": "Red A_7_assignsubmission_file_feedback.html",
    "7-80 - A - Oct 5, 2026 930 AM/book.py": "7-80 - A - Oct 5, 2026 930 AM/feedback.html",
    "7-80 - A - Oct 5, 2026 930 AM - book.py": "7-80 - A - Oct 5, 2026 930 AM - feedback.html",
}


@pytest.mark.parametrize(("name", "reply"), NAMES.items())
def test_feedback_is_named_as_the_lms_needs(graded, send, name, reply):
    [grade] = graded(name)
    files, _ = send([grade])
    assert list(files) == [reply]
    assert str(grade.notes[0]).encode() in files[reply]
    assert (b"<style" in files[reply]) == reply.endswith(".html")


def test_canvas_answers_a_zip_with_a_zip_and_cannot_answer_a_text_entry(graded, send):
    names = ["one_5001_70001_book.py", "one_5001_70002_w.zip", "one_5001_70003_a.pdf"]
    files, said = send(graded(*names, "two_5002_text.html"))
    assert list(files) == ["one_5001_70002_feedback.zip"]
    assert b"Note 5001." in unzipped(*files.values())["feedback.html"]
    assert 'and no file: "two (5002)"' in said


def test_no_zip_outlives_its_grades(graded, send):
    [grade] = graded("one_5001_70001_book.py")
    older = replace(grade, student=replace(grade.student, download_name=""))
    for unreachable, why in [
        (replace(grade, pending=("Not marked.",)), 'not final: "one (5001)"'),
        (older, "grade the download again"),
        (*graded("hw_one_attempt_2026-10-05-09-30-00_book.py"), "in feedback/ by hand"),
        (replace(grade, student=Student("one", "one", "one")), ""),
    ]:
        assert send([grade])[0]
        files, said = send([unreachable])
        assert (files, why in said) == (None, True)


@pytest.mark.parametrize("whose", [0, 1], ids=["who handed in", "partner"])
def test_a_group_cannot_read_what_was_said_to_one_member(graded, send, whose):
    [first] = graded("red_5001_70001_book.py")
    first = replace(first, adjustments=(Adjustment("", 1, "For all."),))
    group = [first, replace(first, student=Student("two", "two", "two"), partner=first.student.key)]
    private = (*first.adjustments, Adjustment("", 37, "For one."))
    group[whose] = replace(group[whose], adjustments=private)
    files, said = send(group)
    [text] = files.values()
    assert [words in text for words in (b"For all", b"For one", b"38")] == [True, False, False]
    assert f'by hand: "{group[whose].student.key}"' in said


def test_adding_a_student_keeps_everyone_in_the_zip_byte_for_byte(tiny, graded, tmp_path):
    grades = graded("one_5001_70001_book.py", "two_5002_70002_w.zip")
    grading(tiny, tmp_path / "together").finish(grades)
    grading(tiny, tmp_path / "apart").finish(grades[1:])
    grading(tiny, tmp_path / "apart", add=True).finish(grades[:1])
    together, apart = (tmp_path / out / "feedback-upload.zip" for out in ("together", "apart"))
    assert together.read_bytes() == apart.read_bytes()
    assert len(unzipped(apart.read_bytes())) == 2
