"""What the feedback page and the report say, from plain grades."""

import json
import re
import zipfile
from dataclasses import replace

import pytest

from coursekit.handin.notes import FileNote, Note
from coursekit.model.criteria import Finding, Review
from coursekit.model.files import write
from coursestaff.gradescope import results as gradescope
from coursestaff.handback.class_list import actions
from coursestaff.handback.mistakes import mistakes
from coursestaff.handback.pages import Pages
from coursestaff.handback.plain_text import as_text
from coursestaff.handback.sections import Outline
from coursestaff.handback.summary import lessons
from coursestaff.ledger.folder import read_graded
from coursestaff.ledger.grades import (
    Adjustment,
    Comment,
    CriterionMark,
    Design,
    Failure,
    Grade,
    Penalty,
    StageGrade,
    Student,
)
from coursestaff.ledger.notes import GradeNote

from .test_review import CRITERIA, TOML

BOOK = "stages/s01_book/book.py"
SYNTAX = {
    "load_error": "syntax",
    "message": "Python cannot read book.py: no.",
    "where": f"{BOOK}:2",
    "frames": f"{BOOK}:2",
}
MARKS = (CriterionMark("private-state", 2, 0.5), CriterionMark("clear-errors", 1, 1))


def failure(name, message="", *, task=1, status="failed", hidden=False, **details):
    return Failure(f"test_{name}", task, f"Rule {name}", status, hidden, message, **details)


def grade(name, *failures, design=None, review=None, **more):
    score = 60 if failures else 100
    result = StageGrade("s01_book", score, 100, (30, 30, 20, 20), failures)
    result = replace(result, design=design, review=review)
    return Grade(Student(name, name, name), (result,), files=("s01_book/book.py",), **more)


def absent(name):
    return Grade(Student(name, name, name), (StageGrade("s01_book", 0, 100),), absent=True)


@pytest.fixture(scope="module")
def pages(tiny):
    return Pages(tiny, tiny.stages[:1])


def topics(course, *grades, kind="mistakes"):
    outline = Outline(course, course.stages[:1])
    found = lessons(outline, {n: outline.sections(g) for n, g in enumerate(grades)})
    return [(t.title, len(t.examples), len(t.among), t.example) for t in getattr(found, kind)]


def test_a_hidden_failure_reaches_staff_and_no_student(room, answers):
    room.append(
        "tests/s01_book/instructor/test_hidden.py",
        "\n@pytest.mark.task(1)\n@pytest.mark.parametrize('title', ['Odes', 'Rarebit'])\n"
        "def test_any_title_will_do(title):\n    Book(title, Genre.NOVEL)\n",
    )
    # The page shows the student's code, so the marker is not written in it.
    raising = "assert title[:4] != 'Rare', 'rekram'[::-1] + title; self._title = title"
    write(room.inbox / "ann_1_11_book.py", answers["book"].replace("self._title = title", raising))
    write(room.inbox / "bob_2_12_hw1.py", answers["book"])
    room.grade("--stages", 1)

    stored = json.loads((room.out / "results.json").read_bytes())
    [hidden] = stored["students"][0]["stages"][0]["failures"]
    assert hidden["staff_case"].endswith("test_any_title_will_do[Rarebit]")
    assert hidden["staff_message"] == "markerRarebit"
    assert not any(hidden[key] for key in ("message", "where", "frames", "output"))
    report = (room.out / "report.html").read_text("utf-8")
    assert "markerRarebit" in report
    assert "test_any_title_will_do[Rarebit]" in report

    course = room.load()
    ann, bob = read_graded(course, room.out).grades
    pages = Pages(course, course.stages[:1])
    with zipfile.ZipFile(room.out / "feedback-upload.zip") as upload:
        given = [upload.read(name).decode() for name in upload.namelist()]
    given += [path.read_text("utf-8") for path in (room.out / "feedback").iterdir()]
    given += [(room.out / "grades.csv").read_text("utf-8"), pages.feedback_as_text(ann)]
    given += [json.dumps(gradescope.results(course.stages[0], ann, shown)) for shown in (0, 1)]
    assert len(given) == 8
    assert not [text for text in given if re.search("marker|Rarebit", text)]
    assert "Any title will do" in pages.feedback_as_text(ann)
    assert "hw1.py was not graded. Name the file book.py." in pages.feedback_as_text(bob)


def test_a_students_copy_of_a_grade_has_nothing_of_the_staffs():
    staff = {f"staff_{name}": "SECRET" for name in ("case", "message", "where", "frames")}
    whole = grade(
        "a",
        failure("a", hidden=True, **staff),
        flags=(Note(GradeNote.LIKENESS, detail="SECRET"),),
        pending=("SECRET",),
    )
    assert "SECRET" not in repr(whole.for_student())
    assert whole.for_student().pending


def test_feedback_starts_with_the_sum_and_then_the_first_thing_to_fix(pages):
    text = pages.feedback_as_text(
        grade(
            "a",
            failure("a", "First."),
            failure("b", "Second.", task=2),
            design=Design(30, MARKS),
            adjustments=(Adjustment("s01_book", -2, "Untidy."), Adjustment("", 1, "", 1)),
            penalty=Penalty(10, "1 day late."),
        )
    )
    expected = """Stage 1: Book: 60 / 100
- Tests, 70% of the stage (60 / 100 on their own): 42
- Design, 30% of the stage (67% of its marks): 20
- Adjustment: Untidy: −2
1 day late: −10
Adjustment of +1%: +1
Total: 51 / 100

Fix this first
--------------
Stage 1: Book, task 1

Rule a
First.
"""
    assert expected in text
    assert text.count("First.") == text.count("Second.") == 1


def test_a_sum_that_stops_at_0_says_so(pages):
    said = [pages.feedback_as_text(grade("a", penalty=Penalty(n, "Late."))) for n in (100, 101)]
    assert ["below 0" in text for text in said] == [False, True]


def test_a_repeated_error_is_said_once(pages):
    failures = (failure(n, task=n % 4 + 1, **SYNTAX) for n in range(15))
    page = pages.feedback(
        grade(
            "a",
            *failures,
            notes=(Note(GradeNote.SCORED_ZERO, stage="s01_book", detail=SYNTAX["message"]),),
        )
    )
    assert page.count("Python cannot read") == 1
    assert "This stops 15 tests" in page


@pytest.mark.parametrize(
    ("first", "second", "is_one"),
    [
        ({"message": "Error\nAdvice", "frames": "x"}, {"message": "Error", "frames": "y"}, True),
        ({"message": "It differs:\n1"}, {"message": "It differs:\n2"}, False),
        ({"message": "1", "where": "a:1"}, {"message": "2", "where": "a:1"}, True),
        ({"cause": "x", "where": "a:1"}, {"cause": "y", "where": "a:1"}, False),
        ({"cause": "x", "where": "a:1"}, {"cause": "x", "where": "a:9"}, False),
        ({"message": "1", "status": "todo"}, {"message": "2", "status": "todo"}, True),
    ],
)
def test_which_failures_are_one_mistake(first, second, is_one):
    assert len(mistakes([failure("a", **first), failure("b", **second)])) == 2 - is_one


def test_an_error_at_import_is_told_before_one_in_a_method():
    found = mistakes([failure("a", "NameError"), failure("b", "No.", load_error="import")])
    assert [each.title for each in found] == ["An import that fails", "Rule a"]


def test_a_file_that_only_an_earlier_attempt_has_is_the_first_thing_to_fix(pages):
    note = Note(GradeNote.ONLY_EARLIER, ("book.py",))
    text = pages.feedback_as_text(replace(absent("a"), absent=False, notes=(note,)))
    assert text.index("Fix this first") < text.index(str(note))
    assert "About your submission" not in text


def test_feedback_has_stage_titles_and_no_backticks(pages):
    given = grade(
        "a",
        failure("a", "`total` was wrong."),
        design=Design(0, (), (Comment("", 0, "Try ``x`` or\n```python\ny = 1\nz = 2\n```"),)),
        notes=(
            Note(GradeNote.BROKE_A_RULE, stage="s01_book", detail="`No`."),
            Note(FileNote.RENAMED, ("stages.s01_book.a",), "s01_book/a.py"),
        ),
        adjustments=(Adjustment("s01_book", 0, "See `show` in s02_shelf."),),
    )
    page, text = pages.feedback(given), pages.feedback_as_text(given)
    assert "`" not in page + text
    assert "<code>total</code> was wrong." in page
    assert "Stage 1 (Book) broke a rule: No.\nTook s01_book/a.py as stages.s01_book.a." in text
    assert "Stage 1 (Book): See show in Stage 2 (Shelf)." in text
    assert "Try x or\ny = 1\nz = 2" in text


def test_only_counted_tasks_show(pages, tiny):
    whole = grade("a", failure("late", "Not asked for yet.", task=4))
    text = pages.feedback_as_text(
        replace(whole, stages=(whole.stages[0].only(tiny.stages[0], (1, 2)),))
    )
    assert "Stage 1: Book (tasks 1, 2): 60 / 60" in text
    assert re.findall(r"(?m)^\d\. ", text) == ["1. ", "2. "]
    assert "Not asked" not in text


def test_absent_and_pending_students_are_told(pages):
    assert "No submission from you was found." in pages.feedback_as_text(absent("a"))
    assert "This grade is not final." in pages.feedback_as_text(grade("a", pending=("Unmarked.",)))


def test_a_partner_sees_the_shared_code_with_comments_and_verdicts(instructor, tmp_path):
    course = instructor.append(TOML, CRITERIA).load()
    write(tmp_path / "sources/a/s01_book/book.py", "one\ntwo\nthree\n")
    comments = (Comment("s01_book/book.py", 2, "<b>Why?"), Comment("s01_book/book.py", 9, "Gone."))
    overruled = Review((Finding("private-state", BOOK, 1, "Overruled.", ""),))
    owner = grade("a", design=Design(20, MARKS, comments), review=overruled)
    partner = replace(owner, student=Student("b", "b", "b"), partner="a", files=())
    pages = Pages(course, course.stages[:1], tmp_path, [owner, partner])
    page, text = pages.feedback(partner), pages.feedback_as_text(partner)
    assert re.search(r'(?s)>two<.*&lt;b&gt;Why\?.*"3">three', page)
    assert "Gone." in page
    assert "Overruled" not in page
    assert "On book.py:2\n<b>Why?" in text
    assert "partly met (1 of 2)\nWhat loses marks: A public attribute." in text
    assert "An error says what was wrong. - met (1 of 1)" in text


def test_a_syntax_error_is_one_thing_to_teach_again(tiny):
    broken = [failure(n, **SYNTAX) for n in range(15)] + [failure("h", hidden=True, task=2)]
    assert topics(tiny, grade("a", *broken), grade("b"), absent("c")) == [
        ("A syntax error", 1, 2, SYNTAX["message"])
    ]


def test_a_cause_counts_a_student_once_and_shows_the_commonest_example(tiny):
    def shared(message, line):
        return failure(line, message, cause="shared list", where=f"{BOOK}:{line}", function="f")

    echo = failure("echo", "An echo.", function="f", where=f"{BOOK}:30")
    apart = failure("apart", "Apart.", function="g", where=f"{BOOK}:40")
    found = topics(
        tiny,
        grade("a", shared("Rare.", 1), shared("Rarer.", 2), echo, apart),
        grade("b", shared("Common.", 1), failure("h", hidden=True, task=2)),
        grade("c", shared("Common.", 3)),
        grade("d", failure("h", hidden=True, staff_message="Hidden.")),
    )
    assert found == [
        ("Shared list", 3, 4, "Common."),
        ("Rule apart", 1, 4, "Apart."),
        ("Rule h", 1, 4, "Hidden."),
    ]


def test_design_findings_come_from_graders_and_else_from_the_review(tiny):
    review = Review((Finding("private-state", BOOK, 1, "Open.", ""),) * 2)
    marked = grade("c", design=Design(0, MARKS), review=review)
    found = topics(
        tiny, grade("a", review=review), grade("b", review=review), marked, kind="design"
    )
    assert found == [("private state", 2, 3, "Open."), ("private state", 1, 1, "")]


def test_the_report_counts_partners_in_scores_only_and_the_absent_nowhere(tiny, tmp_path):
    owner = grade("a", failure("a", "Wrong."))
    partner = replace(owner, student=Student("b", "b", "b"), partner="a")
    pages = Pages(tiny, tiny.stages[:1], tmp_path, [owner, partner, grade("c"), absent("d")])
    page = "".join(pages.report([]))
    assert "3 students · median 60" in page
    assert re.search(r"Rule a.*50% 1 of 2", as_text(page))
    assert "likeness.html" not in page
    write(tmp_path / "likeness.html", "")
    assert 'href="likeness.html"' in "".join(pages.report([]))


def test_a_partner_with_nothing_readable_of_their_own_needs_no_action():
    unreadable = (Note(FileNote.HAND_IN_AGAIN),)
    assert actions(grade("alone", flags=unreadable)) == list(unreadable)
    assert actions(grade("partner", flags=unreadable, partner="a")) == []
    tampering = (Note(GradeNote.MAY_TAMPER, ("gc",)),)
    assert actions(grade("partner", flags=tampering, partner="a")) == list(tampering)


def test_an_excused_grade_says_so_and_is_in_no_chart(tiny):
    ill, away = grade("ill", failure("a", "No."), excused=True), replace(absent("b"), excused=True)
    pages = Pages(tiny, tiny.stages[:1], None, [grade("a"), ill, away])
    report = "".join(pages.report([]))
    assert report.count(">excused</span>") == 2
    assert "1 students · median 100" in report and "1 handed in · median 100" in report
    assert "othing handed in<" not in report and "Did not pass" not in report
    assert "Total: Excused" in pages.feedback_as_text(ill)
    said = pages.feedback_as_text(away)
    assert "You are excused" in said and "0 / 100" not in said and "No submission" not in said
