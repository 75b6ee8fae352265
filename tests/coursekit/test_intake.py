"""Submissions are taken as they come."""

import io
import stat
import sys
import zipfile
from contextlib import ExitStack

import pytest

from coursekit import workspace
from coursekit.grading.intake.answers import Intake
from coursekit.grading.intake.submissions import find_submissions
from coursekit.grading.marking.tampering import tampering

LOAN, TEXT = "s03_loan/loan.py", "# é\nANSWER = 1\n"


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.fixture
def take(tiny, tmp_path):
    """Lay out some files, and return each student's work by key."""

    def take(files, source=""):
        for name, content in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        intake = Intake(tiny)
        with ExitStack() as stack:
            found = find_submissions(tmp_path / source, intake.exercises, (), stack)
            take.students = [submission.student for submission in found]
            return {submission.student.key: intake.take(submission) for submission in found}

    return take


@pytest.mark.parametrize(
    "name",
    [
        "loan.py",
        "Loan.PY",
        "loan (1).py",
        "loan-2.py",
        "loan - Copy.py",
        "loan.py.txt",
        "loan.py-1.txt",
        "loan-0a1b2c3d-0a1b-0a1b-0a1b-0a1b2c3d4e5f.py",
        "my work/stages/s03_loan/loan.py",
        "work\\stages\\s03_loan\\loan.py",
    ],
)
def test_a_file_is_recognised_under_the_names_that_people_give_it(take, name):
    work = take({"s.zip": zipped({name: TEXT, f"__MACOSX/._{name}": "junk"})})["s"]
    assert (work.files, work.flags) == ({LOAN: TEXT}, [])
    assert bool(work.notes) == (not name.endswith("loan.py"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_any_usual_encoding_gives_the_same_text(take, encoding):
    assert take({"s/loan.py": TEXT.replace("\n", "\r\n").encode(encoding)})["s"].files[LOAN] == TEXT


@pytest.mark.parametrize("as_zip", [False, True])
def test_a_whole_repository_gives_only_the_students_own_files(take, tiny, as_zip):
    files = {
        **workspace.stubs(tiny.root),
        f"stages/{LOAN}": "from stages.s03_loan.dates import X\nimport conftest, genres\n",
        "stages/s03_loan/dates.py": "import deeper",
        "stages/s03_loan/deeper.py": "",
        "stages/s03_loan/scratch.py": "input()",
        "stages/s03_loan/conftest.py": "",
        "stages/s01_book/genres.py": "changed",
        "solutions/s01_book/book.py": "the reference",
        "tests/s03_loan/test_loan.py": "",
        "env/pyvenv.cfg": "",
        "env/lib/shelf.py": "somebody else's",
    }
    work = take({"s.zip": zipped(files)} if as_zip else {f"s/{k}": v for k, v in files.items()})[
        "s"
    ]
    assert sorted(work.files) == ["s03_loan/dates.py", "s03_loan/deeper.py", LOAN]
    assert work.flags == []


@pytest.mark.parametrize(
    ("winner", "loser"),
    [
        ("stages/s03_loan/loan.py", "loan.py"),
        ("loan.py", "loan (2).py"),
        ("loan-2.py", "loan-1.py"),
    ],
)
def test_between_two_answers_the_rule_decides_and_flags(take, winner, loser):
    work = take({f"s/{winner}": TEXT, f"s/{loser}": "other"})["s"]
    assert work.files[LOAN] == TEXT
    assert loser in work.flags[0]


@pytest.mark.parametrize("source", ["", "submissions.zip"])
def test_a_canvas_download_is_grouped_by_user_id(take, source):
    download = {
        "student01_11_901_loan-1.py": TEXT,
        "student01_11_902_my_book_2_3_x.py": "",
        "student01_LATE_12_903_work.zip": zipped({"a/b.zip": zipped({"loan.py": TEXT})}),
        "学生_13_text.html": "",
        "LATE_anon_a1B2c_904_loan.py": TEXT,
    }
    works = take({"submissions.zip": zipped(download)}, source)
    assert {key: (LOAN in work.files, "Late." in work.notes) for key, work in works.items()} == {
        "student01 (11)": (True, False),
        "student01 (12)": (True, True),
        "学生 (13)": (False, False),
        "anonymous (anon_a1B2c)": (True, True),
    }


def test_a_moodle_download_is_recognised_in_each_layout(take):
    names = ["_7_assignsubmission_file/loan.py", "_8_assignsubmission_file_/x/loan.py"]
    names += ["_9_assignsubmission_file_loan.py"]
    works = take({"d.zip": zipped({f"Студент 01{name}": TEXT for name in names})}, "d.zip")
    assert [(s.lms, s.name, s.lms_id) for s in take.students] == [
        ("moodle", "Студент 01", number) for number in "789"
    ]
    assert all(work.files == {LOAN: TEXT} for work in works.values())


def test_a_class_zipped_with_its_folder_and_a_lone_submission_are_told_apart(take):
    both = zipped({"class/a/loan.py": TEXT, "class/b.zip": zipped({"loan.py": TEXT})})
    assert list(take({"c.zip": both}, "c.zip")) == ["a", "b"]
    one = zipped({"submission.json": '{"version": 1}', f"stages/{LOAN}": TEXT})
    assert take({"one.zip": one}, "one.zip")["one"].files == {LOAN: TEXT}


def test_two_students_with_one_name_get_a_row_and_a_folder_each(take):
    works = take({"ab/loan.py": TEXT, "ab.zip": zipped({"loan.py": TEXT}), "AB.ZIP ": ""})
    assert {"ab", "ab (2)"} < works.keys()
    assert len({student.slug.casefold() for student in take.students}) == 3


def link(target):
    entry = zipfile.ZipInfo("loan.py")
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return zipped({entry: target})


REFUSED = {
    "empty": (lambda: zipped({}), "empty"),
    "damaged": (lambda: zipped({"loan.py": TEXT})[:-30], "damaged"),
    "unrecognised": (lambda: zipped({"essay.docx": ""}), "essay.docx"),
    "large file": (lambda: zipped({"loan.py": "#" * 1_000_001}), "1 MB"),
    "large contents": (lambda: zipped({"loan.py": TEXT, "z": bytes(51_000_000)}), "50 MB"),
    "many files": (lambda: zipped({str(n): "" for n in range(30_001)}), "30,000"),
    "deep": (lambda: zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({})})})}), "3 zips"),
    "dots": (lambda: zipped({"../loan.py": TEXT}), "outside"),
    "drive": (lambda: zipped({"C:\\loan.py": TEXT}), "outside"),
    "link": (lambda: link("../../elsewhere.py"), "outside"),
    "newer": (lambda: zipped({"submission.json": '{"version": 2}', "loan.py": TEXT}), "newer"),
}


@pytest.mark.parametrize(("make", "reason"), REFUSED.values(), ids=REFUSED)
def test_a_bad_submission_is_refused_alone_with_its_reason(take, make, reason):
    works = take({"bad.zip": make(), "good/loan.py": TEXT})
    assert (works["bad"].files, works["good"].files) == ({}, {LOAN: TEXT})
    assert reason in works["bad"].notes[-1]


@pytest.mark.skipif(sys.platform == "win32", reason="makes a symbolic link")
def test_a_link_to_another_submission_is_refused(take, tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "a/loan.py").symlink_to(tmp_path / "b/loan.py")
    assert "outside" in take({"b/loan.py": TEXT})["a"].notes[0]


@pytest.mark.parametrize("folder", ["", "stages/s03_loan/"])
@pytest.mark.parametrize(
    ("statement", "modules"),
    [
        ("from stages.s03_loan.member import LIMIT", ["member.py"]),
        ("import desk", ["desk.py"]),
        ("from . import (\n    dates,\n)", ["dates.py"]),
        ("from . import \\\n    dates", ["dates.py"]),
        ("try: import dates\nexcept ImportError: pass", ["dates.py"]),
        ("import safe_copy", ["safe_copy.py"]),
        ("from .util import best", ["util/__init__.py"]),
        ("from util.dates import best", ["util/__init__.py", "util/dates.py"]),
    ],
)
def test_an_own_module_is_taken_however_it_is_named_or_imported(take, folder, statement, modules):
    files = {f"s/{folder}{name}": "LIMIT = 21" for name in (*modules, "unused/dates.py")}
    work = take({f"s/{folder}loan.py": statement, **files})["s"]
    assert set(work.files) == {LOAN, *(f"s03_loan/{name}" for name in modules)}
    assert work.flags == []


def test_an_answer_in_the_wrong_folder_is_still_an_answer(take):
    files = {"loan.py": "from stages.s01_book.book import Book", "book.py": "class book: ..."}
    work = take({f"s/stages/s03_loan/{name}": text for name, text in files.items()})["s"]
    assert set(work.files) == {LOAN, "s01_book/book.py"}


def test_the_courses_own_files_raise_no_note_or_flag(take, copy_of):
    files = copy_of(4, 4, hidden_tests=True).solve(1).snapshot()
    work = take({"s.zip": zipped(files)})["s"]
    assert (list(work.files), work.notes, work.flags) == (["s01_book/book.py"], [], [])


@pytest.mark.parametrize(
    "code", ["import _pytest.runner", "import sys; sys.modules", "__import__('py' + 'test')"]
)
def test_reaching_for_the_runner_is_flagged_and_a_right_answer_is_not(answers, code):
    assert not tampering(LOAN, answers["loan"])
    assert tampering(LOAN, f"{answers['loan']}{code}")


def test_a_misnamed_answer_stands_in_or_is_pointed_out(take):
    files = {"a/Loan_final.py": "class Loan: ...", "b/hw3.py": "class Loan: ..."}
    works = take({**files, "c/loan.py": TEXT, "c/loan_old.py": "class Loan: ..."})
    assert works["a"].files == {LOAN: "class Loan: ..."}
    assert "Loan_final.py stood in" in works["a"].flags[0]
    assert (works["b"].files, "hw3.py defines Loan" in works["b"].flags[0]) == ({}, True)
    assert (works["c"].files, works["c"].flags) == ({LOAN: TEXT}, [])


def test_a_copy_of_the_reference_alone_is_explained(take):
    assert "outside solutions/" in take({f"s/solutions/{LOAN}": TEXT})["s"].notes[0]


@pytest.mark.parametrize("content", [b"", b"PK\x03\x04 cut short"])
def test_a_damaged_extra_is_named_and_the_rest_is_graded(take, content):
    work = take({"s/loan.py": TEXT, "s/backup.zip": content})["s"]
    assert work.files == {LOAN: TEXT}
    assert work.flags[0].startswith("backup.zip is damaged")


@pytest.mark.parametrize("prefix", ["hw_3_100{}_", "cs101_2026_0{}_", "lab_{0}_{0}_", "hw_3_10_"])
@pytest.mark.parametrize("suffix", [".zip", "/work.zip"])
def test_plain_names_with_numbers_are_never_merged(take, prefix, suffix):
    names = [f"{prefix.format(n)}student{n}{suffix}" for n in (1, 2)]
    works = take({name: zipped({"loan.py": name}) for name in names})
    assert [work.files[LOAN] for work in works.values()] == names


def test_canvas_keeps_a_file_with_no_extension_and_two_zips_with_their_owner(take):
    names = ["one_11_901_a.zip", "one_11_902_b.zip", "one_11_903_README", "two_12_904_a.zip"]
    assert list(take(dict.fromkeys(names, zipped({"loan.py": TEXT})))) == ["one (11)", "two (12)"]


CLASS = {"a/loan.py": TEXT, "b/Loan (1).py": TEXT}
LAYOUTS = {
    "enclosed": ({f"wrap/class/{name}": text for name, text in CLASS.items()}, ["a", "b"]),
    "stray stages": ({**CLASS, f"stages/{LOAN}": TEXT}, ["a", "b", "stages"]),
    "stray label": ({**CLASS, "submission.json": "{}"}, ["a", "b", "submission.json"]),
    "unzipped": ({"d/a_1_8_loan.py": TEXT, "d/b_2_9_loan.py": TEXT}, ["a (1)", "b (2)"]),
    "class of one": ({"a/one/book.py": TEXT, "a/two/loan.py": TEXT}, ["a"]),
    "stage folders": ({LOAN: TEXT, "s01_book/book.py": TEXT}, ["in"]),
    "clone": ({**CLASS, f"stages/{LOAN}": TEXT, "pyproject.toml": ""}, ["in"]),
}


@pytest.mark.parametrize(("files", "students"), LAYOUTS.values(), ids=LAYOUTS)
def test_the_class_is_found_alike_in_a_folder_and_in_a_zip(take, files, students):
    assert list(take({f"in/{name}": text for name, text in files.items()}, "in")) == students
    assert list(take({"in.zip": zipped(files)}, "in.zip")) == students


def test_a_download_unzipped_beside_other_work_is_opened_and_old_results_are_not(take):
    files = {"d/c_1_8_loan.py": TEXT, "d/e_2_9_loan.py": TEXT, "a/x_1_1_a.png": ""}
    files |= {"a/x_2_1_b.png": "", "old/.course-grading.json": "{}", f"old/sources/a/{LOAN}": TEXT}
    assert list(take(CLASS | files)) == ["a", "b", "c (1)", "e (2)"]
