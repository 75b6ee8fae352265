"""Submissions are taken as they come."""

import io
import stat
import sys
import tarfile
import zipfile
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest

from coursekit.handin import placing
from coursekit.handin.answers import AnswerFinder
from coursekit.handin.formats import Refused, archive_entries, in_memory
from coursekit.model import workspace
from coursekit.model.files import write
from coursekit.model.restrictions import Restriction
from coursestaff.autograde.tampering import tampering
from coursestaff.intake.submissions import find_submissions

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
        intake = AnswerFinder(tiny)
        with ExitStack() as stack:
            found = find_submissions(tmp_path / source, intake.exercises, (), stack)
            take.students = [submission.student for submission in found]
            return {each.student.key: intake.take(each.entries()) for each in found}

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


@pytest.mark.parametrize("tools", [".course", ".course/stages/s03_loan", "src/coursekit"])
@pytest.mark.parametrize("packed", [False, True])
def test_nothing_among_the_tools_in_a_students_folder_is_work(take, tools, packed):
    inside = {"loan.py": "OTHER = 2\n", "helper.py": "", "words.txt": "a"}
    files = {f"{tools}/{name}": text for name, text in inside.items()}
    files[f"{tools}/tools.zip"] = zipped(inside)
    files[f"stages/{LOAN}"] = answer = "import helper\n"
    files = {"s.zip": zipped(files)} if packed else {f"s/{p}": t for p, t in files.items()}
    work = take(files)["s"]
    assert (work.files, work.data, work.notes, work.flags) == ({LOAN: answer}, {}, [], [])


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
        ("stages/s03_loan/loan.py", "stages/s03_loan/loan (2).py"),
        ("loan.py", "loan - Copy.py"),
        ("home/loan.py", "lab/loan.py"),
    ],
)
def test_between_two_answers_the_rule_decides_and_everyone_is_told(take, winner, loser):
    work = take({f"s/{winner}": TEXT, f"s/{loser}": "other", "t/loan.py": ""})["s"]
    assert work.files[LOAN] == TEXT
    assert loser in str(work.flags[0])
    assert list(map(str, work.notes)) == [f"Graded {winner}, and not {loser}."]


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ("attempt 2/loan.py", "attempt 1/stages/s03_loan/loan.py"),
        ("Attempt10/loan.py", "Attempt9/loan.py"),
        ("hw_v1.10/loan.py", "hw_v1.2/loan.py"),
        ("2026-10-02/loan.py", "2026-09-30/loan.py"),
        ("2026-10-02 14.05/loan.py", "2026-10-02 09.30/loan.py"),
        ("work (1)/loan.py", "work/loan.py"),
        ("loan-1.py", "loan.py"),
        ("loan (2).py", "loan.py"),
        ("loan-0a1b2c3d-0a1b-0a1b-0a1b-0a1b2c3d4e5f.py", "loan-7.py"),
    ],
)
def test_the_latest_attempt_is_marked_where_that_is_plain(take, later, earlier):
    work = take({f"s/{later}": TEXT, f"s/{earlier}": "other", "t/loan.py": ""})["s"]
    assert (work.files[LOAN], work.flags) == (TEXT, [])
    assert list(map(str, work.notes)) == [
        f"Graded {later}, as the latest attempt, and not {earlier}."
    ]


@pytest.mark.parametrize("names", [("loan.py", "loan-1.py"), ("z/loan.py", "a/loan.py")])
def test_an_archives_times_decide_between_copies(take, names):
    new, old = (
        zipfile.ZipInfo(n, (2026, 10, day, 0, 0, 0)) for n, day in zip(names, (9, 2), strict=True)
    )
    assert take({"s.zip": zipped({new: TEXT, old: "other"})})["s"].files[LOAN] == TEXT


@pytest.mark.parametrize("folder", ["", "stages/s03_loan/"])
def test_helpers_and_data_come_from_the_attempt_that_is_marked(take, folder):
    files = {"t/loan.py": ""}
    for n in "12":
        held = {"loan.py": f"import dates # days.txt {n}", "dates.py": n, "days.txt": n}
        files |= {f"s/attempt {n}/{folder}{name}": text for name, text in held.items()}
    work = take(files)["s"]
    assert (work.files["s03_loan/dates.py"], work.data) == ("2", {"s03_loan/days.txt": b"2"})


def tarred(files, compression="gz"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}") as archive:
        for name, content in files.items():
            data = content if isinstance(content, bytes) else content.encode()
            info = name if isinstance(name, tarfile.TarInfo) else tarfile.TarInfo(name)
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
    return buffer.getvalue()


TARS = {".tar": "", ".tar.gz": "gz", ".TGZ": "gz", ".tar.bz2": "bz2", ".tar.xz": "xz", ".zip": "gz"}


@pytest.mark.parametrize(("suffix", "compression"), TARS.items())
def test_a_tar_archive_is_read_as_a_students_work_and_as_the_class(take, suffix, compression):
    one = tarred({"./work/loan.py": TEXT}, compression)
    everyone = tarred({f"a{suffix}": one, "b/loan.py": TEXT}, compression)
    works = take({f"class{suffix}": everyone}, f"class{suffix}")
    assert {key: w.files for key, w in works.items()} == {"a": {LOAN: TEXT}, "b": {LOAN: TEXT}}


def test_canvas_copies_of_a_tar_archive_are_attempts(take):
    old, new = tarred({"loan.py": "old"}), tarred({"loan.py": TEXT})
    works = take({"a_1_8_w.tar.gz": old, "a_1_9_w-1.tar.gz": new, "b_2_7_loan.py": TEXT})
    assert works["a (1)"].files == {LOAN: TEXT}


@pytest.mark.parametrize(
    ("count", "name", "is_listed"), [(11, "a", True), (9, "a" * 400, False)], ids=["many", "long"]
)
def test_a_zip_of_too_many_files_is_refused_and_a_long_index_is_never_listed(
    monkeypatch, count, name, is_listed
):
    archive = in_memory("s.zip", zipped({f"{name}{n}": "" for n in range(count)}))
    listed, real = [], zipfile.ZipInfo
    monkeypatch.setattr(zipfile, "ZipInfo", lambda name: listed.append(name) or real(name))
    with pytest.raises(Refused, match="limit of 10 files"), ExitStack() as stack:
        archive_entries(archive, stack, most_files=10, most_tar_mb=1)
    assert bool(listed) == is_listed


def test_a_tar_archive_that_unpacks_to_too_much_is_refused(take, monkeypatch):
    monkeypatch.setattr("coursekit.handin.archives.MAX_ARCHIVE_MB", 1)
    work = take({"s.tgz": tarred({"loan.py": TEXT, ".git/x": bytes(2_000_000)})})["s"]
    assert "1 MB when it is unpacked" in str(work.notes[0])


@pytest.mark.parametrize(
    ("name", "kind"),
    [("a.ipynb", "notebook"), ("a.rar", "archive"), ("a.7z", "archive"), ("a.PDF", "a PDF")],
)
def test_another_kind_of_file_is_named_with_what_is_wanted(take, name, kind):
    [note] = map(str, take({f"s/{name}": "x"})["s"].notes)
    assert kind in note
    assert "`course submit`" in note


AWKWARD = {
    "long": ({f"{'h' * 245}.py": ""}, Restriction.NAME),
    "long in bytes": ({f"{'课' * 90}.txt": ""}, Restriction.NAME),
    "long path": ({"/".join(["folder" * 9] * 30): ""}, Restriction.NAME),
    "invalid": ({"what?.txt": ""}, Restriction.NAME),
    "case": ({"days.txt": "", "Days.txt": ""}, Restriction.SAME_NAME),
    "case of a folder": ({"days/a.txt": "", "Days/b.txt": ""}, Restriction.SAME_NAME),
    "file and folder": ({"days": "", "days/a.txt": ""}, Restriction.SAME_NAME),
    "folder named as an answer": ({"loan.py/a.txt": ""}, Restriction.SAME_NAME),
    "deep": ({"d/" * 1500 + "a.py": ""}, Restriction.DEPTH),
    "large data": ({"a.txt": bytes(1_000_001)}, Restriction.DATA_SIZE),
    "much data": ({f"{n}.txt": bytes(900_000) for n in range(6)}, Restriction.DATA_SIZE),
    "many data files": ({f"{n}.txt": "" for n in range(101)}, Restriction.DATA_SIZE),
}


@pytest.mark.parametrize(("extra", "rule"), AWKWARD.values(), ids=AWKWARD)
def test_an_awkward_file_is_left_out_with_its_rule_and_the_rest_is_taken(
    take, tmp_path, extra, rule
):
    files = {"loan.py": f"def f(): import {'h' * 245}", **extra}
    work = take({"s.zip": zipped({f"stages/s03_loan/{n}": t for n, t in files.items()})})["s"]
    assert LOAN in work.files
    assert [rule.value in str(line) for line in work.warnings] == [True]
    for path, content in work.contents.items():
        write(tmp_path / "out" / path, content)


def test_a_name_that_windows_reserves_is_left_out_only_there(take, monkeypatch):
    files = {"s.zip": zipped({"loan.py": "import aux", "aux.py": ""})}
    for platform, count in (("linux", 2), ("win32", 1)):
        monkeypatch.setattr(placing, "sys", SimpleNamespace(platform=platform))
        assert len(take(files)["s"].files) == count


@pytest.mark.skipif(sys.platform != "linux", reason="needs very long paths")
@pytest.mark.long
def test_a_folder_1500_deep_stops_nobody(take, tmp_path):
    folders = [f"{tmp_path}/s{'/d' * depth}" for depth in range(1500)]
    for folder in folders:
        Path(folder).mkdir()
    try:
        assert Restriction.DEPTH.value in str(take({})["s"].notes[0])
        assert take({"s/loan.py": TEXT, "t/loan.py": TEXT})["s"].files == {LOAN: TEXT}
    finally:
        for folder in reversed(folders[1:]):
            Path(folder).rmdir()


def test_a_skipped_stages_finished_files_are_not_the_students(instructor):
    assert instructor.configure(skip=["s01_book"]).course("build").returncode == 0
    files = instructor.append("loan.py", "from stages.s01_book import book").snapshot()
    work = AnswerFinder(instructor.load()).take([in_memory("s.zip", zipped(files))])
    assert (list(work.files), work.notes, work.flags) == ([LOAN], [], [])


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
    assert {s.key: (LOAN in works[s.key].files, s.late) for s in take.students} == {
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


def test_two_students_with_one_name_get_a_key_each(take):
    works = take({"ab/loan.py": TEXT, "ab.zip": zipped({"loan.py": TEXT}), "AB.ZIP ": ""})
    assert {"ab", "ab (2)"} < works.keys()
    assert len(works) == 3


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
    "dots in a tar": (lambda: tarred({"../loan.py": TEXT}), "outside"),
    "damaged tar": (lambda: tarred({"loan.py": TEXT})[:-30], "damaged"),
    "drive": (lambda: zipped({"C:\\loan.py": TEXT}), "outside"),
    "link": (lambda: link("../../elsewhere.py"), "outside"),
    "newer": (lambda: zipped({"submission.json": '{"version": 2}', "loan.py": TEXT}), "newer"),
}


@pytest.mark.parametrize(("make", "reason"), REFUSED.values(), ids=REFUSED)
def test_a_bad_submission_is_refused_alone_with_its_reason(take, make, reason):
    works = take({"bad.zip": make(), "good/loan.py": TEXT})
    assert (works["bad"].files, works["good"].files) == ({}, {LOAN: TEXT})
    assert reason in str(works["bad"].notes[-1])


@pytest.mark.skipif(sys.platform == "win32", reason="makes a symbolic link")
def test_a_link_to_another_submission_is_refused(take, tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "a/loan.py").symlink_to(tmp_path / "b/loan.py")
    assert "outside" in str(take({"b/loan.py": TEXT})["a"].notes[0])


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
    assert "Loan_final.py stood in" in str(works["a"].flags[0])
    assert (works["b"].files, "hw3.py defines Loan" in str(works["b"].flags[0])) == ({}, True)
    assert (works["c"].files, works["c"].flags) == ({LOAN: TEXT}, [])


def test_a_copy_of_the_reference_alone_is_explained(take):
    assert "outside solutions/" in str(take({f"s/solutions/{LOAN}": TEXT})["s"].notes[0])


@pytest.mark.parametrize("content", [b"", b"PK\x03\x04 cut short"])
def test_a_damaged_extra_is_named_and_the_rest_is_graded(take, content):
    work = take({"s/loan.py": TEXT, "s/backup.zip": content})["s"]
    assert work.files == {LOAN: TEXT}
    assert str(work.flags[0]).startswith("backup.zip is damaged")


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


@pytest.mark.parametrize("top", ["", "work/", "stages/s03_loan/"])
@pytest.mark.parametrize(
    "front",
    [
        {"loan.py": "from .impl.loan import Loan\n"},
        {"loan.py": "from impl.loan import *\n"},
        {"loan.py": "from impl import loan\nclass Loan(loan.Loan): ...\n"},
        {"loan.py": "from .impl import Loan\n", "impl/__init__.py": "from .loan import Loan\n"},
        {"loan.py": "from .names import *\n", "names.py": "from .impl.loan import Loan\n"},
    ],
)
def test_an_answer_may_pass_on_a_class_from_an_own_module_of_the_same_name(take, top, front):
    files = {**front, "impl/loan.py": "class Loan: ...\n"}
    work = take({"s.zip": zipped({top + name: text for name, text in files.items()})})["s"]
    assert work.files == {f"s03_loan/{name}": text for name, text in files.items()}
    assert work.flags == []


def test_an_own_package_stays_whole_when_it_has_a_module_named_as_another_exercise(take):
    files = {"loan.py": "from .impl.loan import Loan\n", "impl/book.py": "class Book: ...\n"}
    files["impl/loan.py"] = "from .book import Book\nclass Loan: ...\n"
    work = take({f"s/{name}": text for name, text in files.items()})["s"]
    assert work.files.items() >= {f"s03_loan/{name}": text for name, text in files.items()}.items()


def test_an_answer_that_only_passes_a_class_on_is_taken_though_another_imports_it(take):
    files = {"book.py": "from core import Book\n", "core.py": "class Book: ...\n"}
    files["loan.py"] = "from book import Book\nclass Loan: ...\n"
    work = take({f"s/{name}": text for name, text in files.items()})["s"]
    assert (work.files["s01_book/book.py"], work.flags) == (files["book.py"], [])
