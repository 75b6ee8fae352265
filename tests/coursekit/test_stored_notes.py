"""Notes keep their kinds through storage, and those stored as words alone are given kinds."""

import json
from types import SimpleNamespace

import pytest

import coursekit
import coursestaff
from coursekit.handin.notes import FileNote, Note
from coursekit.model.criteria import Review
from coursekit.model.errors import CourseError
from coursekit.model.files import write
from coursestaff.autograde import cache
from coursestaff.handback.class_list import actions
from coursestaff.ledger.folder import read_graded
from coursestaff.ledger.grades import Grade, StageGrade, Student
from coursestaff.ledger.notes import GradeNote
from coursestaff.ledger.stored import grade_json
from coursestaff.ledger.upgrade import upgraded

from .classroom import grading

BOOK = "stages/s01_book/book.py"
EARLIER = {
    "Late.": Note(GradeNote.LATE),
    "Nothing handed in.": Note(GradeNote.ABSENT),
    "Nothing handed in for s01_a, s02_b.": Note(GradeNote.MISSING_STAGES, ("s01_a", "s02_b")),
    "Shares the submission of B, A (2).": Note(GradeNote.SHARES, detail="B, A (2)"),
    "Not graded. It is {empty}.": Note(FileNote.REFUSED, detail="It is {empty}."),
    "Not graded, as only an earlier attempt has it: a.py.": Note(GradeNote.ONLY_EARLIER, ("a.py",)),
    "s01_a scored 0: No.": Note(GradeNote.SCORED_ZERO, stage="s01_a", detail="No."),
    "s01_a was graded on the student's own earlier stages.": Note(
        GradeNote.OWN_STAGES, stage="s01_a"
    ),
    "hw.py was not graded. Name the file a.py.": Note(FileNote.MISNAMED, ("a.py",), "hw.py"),
    "Marked a.py, and not b.py.": Note(GradeNote.AS_WRITTEN, detail="Marked a.py, and not b.py."),
}


def stored_as_words(out, failures=(), **said):
    stage = {"stage": "s01_book", "score": 0, "max_score": 100, "failures": failures}
    grades = [{"student": {"key": "a", "slug": "a", "name": "a"}, "stages": [stage], **said}]
    write(out / "results.json", json.dumps({"version": 1, "stages": [stage], "students": grades}))
    write(out / "submissions.json", json.dumps({"version": 1, "suites": {}, "submissions": grades}))


def test_earlier_words_get_their_kinds_and_read_the_same(tiny, tmp_path):
    stored_as_words(tmp_path, notes=list(EARLIER), flags=["Likeness: resembles b."])
    [grade] = read_graded(tiny, tmp_path).grades
    assert grade.notes == tuple(EARLIER.values())
    assert list(map(str, grade.notes)) == list(EARLIER)
    assert (grade.flags[0].kind, actions(grade)) == (GradeNote.LIKENESS, [])
    [kept] = upgraded(tmp_path)[0].deliveries
    assert [note.kind for note in kept.notes] == [
        FileNote.REFUSED,
        FileNote.MISNAMED,
        GradeNote.AS_WRITTEN,
    ]


@pytest.mark.parametrize(
    ("message", "frames", "function", "kind"),
    [
        ("Python cannot read book.py: no.", f"{BOOK}:2", "", "syntax"),
        ("Python cannot find `x`.", f"{BOOK}:1\n    import x", "", "import"),
        ("NameError", f"{BOOK}:1\n{BOOK}:2, in Book", "Book", "other"),
        ("NameError", f"{BOOK}:5, in show", "show", ""),
        ("NameError", f"{BOOK}:5\n    return (x for _ in y)", "Book.__iter__", ""),
    ],
)
def test_an_earlier_error_at_import_gets_its_kind(tiny, tmp_path, message, frames, function, kind):
    failure = {"id": "a", "task": 1, "rule": "A", "status": "failed", "hidden": False}
    details = {"message": message, "frames": frames, "function": function}
    stored_as_words(tmp_path, [failure | details])
    [grade] = read_graded(tiny, tmp_path).grades
    assert grade.stages[0].failures[0].load_error == kind


def test_every_kind_is_stored_as_itself_and_scripts_get_words(tiny, tmp_path):
    kinds = (*FileNote, *GradeNote)
    notes = tuple(Note(kind, ("a.py", "b.py"), "x.py", "s01_book", 2, "Late.") for kind in kinds)
    grade = Grade(Student("a", "a", "a"), (StageGrade("s01_book", 0, 100),), notes)
    grading(tiny, out := tmp_path / "out").finish([grade])
    assert read_graded(tiny, out).grades[0].notes == notes
    [student] = json.loads((out / "results.json").read_bytes())["students"]
    assert student["notes"] == list(map(str, notes))


@pytest.mark.parametrize("said", [{"notes": [1]}, {"stages": None}, {"typed_notes": [{}]}])
def test_a_damaged_grade_names_its_file(tiny, tmp_path, said):
    stored_as_words(tmp_path, **said)
    with pytest.raises(CourseError, match=r"results\.json is damaged"):
        read_graded(tiny, tmp_path)


@pytest.mark.parametrize("package", [coursekit, coursestaff])
def test_a_change_anywhere_in_the_tools_outdates_the_cache(tiny, tmp_path, monkeypatch, package):
    monkeypatch.setattr(package, "__path__", [str(tmp_path)])

    def path_with(code):
        write(tmp_path / "any" / "module.py", code)
        return cache.Cache(tiny).name(tiny.stages[0], {}, isolated=True)

    assert path_with("A = 1") == path_with("A = 1") != path_with("A = 2")


def test_a_result_that_earlier_tools_cached_is_tested_again(tmp_path):
    grade = {"stage": "s01_book", "score": 0, "max_score": 100}
    write(path := tmp_path / "0.json", json.dumps({"version": 1, "grade": grade, "flags": ["A."]}))
    assert cache.load(path) is None


def test_a_stored_review_is_kept_where_a_criterion_names_an_unknown_check():
    grade = StageGrade("s01_book", 0, 100, review=Review(praise=("Good.",)))
    unknown = SimpleNamespace(name="own", check="no-such-check", worth=1)
    assert cache.reweighed(grade, [unknown]) == grade


def test_a_script_that_drops_flags_and_staff_keys_passes_on_no_flag():
    flags = (Note(GradeNote.LIKENESS, detail="SECRET"),)
    stored = grade_json(Grade(Student("a", "a", "a"), (), flags=flags))
    assert {key for key, value in stored.items() if "SECRET" in str(value)} == {
        "flags",
        "staff_flags",
    }
