"""Submissions are taken as they come."""

import io
import stat
import sys
import zipfile
from contextlib import ExitStack

import pytest

from coursekit import workspace
from coursekit.grading.intake import Intake
from coursekit.grading.roster import find_submissions
from coursekit.grading.tampering import tampering

HAND, TEXT = "s03_hand/hand.py", "# é\nANSWER = 1\n"


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.fixture
def take(full, tmp_path):
    """Lay out some files, and return each student's work by key."""

    def take(files, source=""):
        for name, content in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        intake = Intake(full)
        with ExitStack() as stack:
            found = find_submissions(tmp_path / source, intake.exercises, (), stack)
            take.students = [submission.student for submission in found]
            return {submission.student.key: intake.take(submission) for submission in found}

    return take


@pytest.mark.parametrize(
    "name",
    [
        "hand.py",
        "Hand.PY",
        "hand (1).py",
        "hand-2.py",
        "hand - Copy.py",
        "hand.py.txt",
        "hand.py-1.txt",
        "hand-0a1b2c3d-0a1b-0a1b-0a1b-0a1b2c3d4e5f.py",
        "my work/stages/s03_hand/hand.py",
        "work\\stages\\s03_hand\\hand.py",
    ],
)
def test_a_file_is_recognised_under_the_names_that_people_give_it(take, name):
    work = take({"s.zip": zipped({name: TEXT, f"__MACOSX/._{name}": "junk"})})["s"]
    assert (work.files, work.flags) == ({HAND: TEXT}, [])
    assert bool(work.notes) == (not name.endswith("hand.py"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_any_usual_encoding_gives_the_same_text(take, encoding):
    assert take({"s/hand.py": TEXT.replace("\n", "\r\n").encode(encoding)})["s"].files[HAND] == TEXT


@pytest.mark.parametrize("as_zip", [False, True])
def test_a_whole_repository_gives_only_the_students_own_files(take, full, as_zip):
    files = {
        **workspace.stubs(full.root),
        f"stages/{HAND}": "from stages.s03_hand.aces import X\nimport conftest, ranks\n",
        "stages/s03_hand/aces.py": "import deeper",
        "stages/s03_hand/deeper.py": "",
        "stages/s03_hand/scratch.py": "input()",
        "stages/s03_hand/conftest.py": "",
        "stages/s01_card/ranks.py": "changed",
        "solutions/s01_card/card.py": "the reference",
        "tests/s03_hand/test_hand.py": "",
        "env/pyvenv.cfg": "",
        "env/lib/deck.py": "somebody else's",
    }
    work = take({"s.zip": zipped(files)} if as_zip else {f"s/{k}": v for k, v in files.items()})[
        "s"
    ]
    assert sorted(work.files) == ["s03_hand/aces.py", "s03_hand/deeper.py", HAND]
    assert work.flags == []


@pytest.mark.parametrize(
    ("winner", "loser"),
    [
        ("stages/s03_hand/hand.py", "hand.py"),
        ("hand.py", "hand (2).py"),
        ("hand-2.py", "hand-1.py"),
    ],
)
def test_between_two_answers_the_rule_decides_and_flags(take, winner, loser):
    work = take({f"s/{winner}": TEXT, f"s/{loser}": "other"})["s"]
    assert work.files[HAND] == TEXT
    assert loser in work.flags[0]


@pytest.mark.parametrize("source", ["", "submissions.zip"])
def test_a_canvas_download_is_grouped_by_user_id(take, source):
    download = {
        "student01_11_901_hand-1.py": TEXT,
        "student01_11_902_my_card_2_3_x.py": "",
        "student01_LATE_12_903_work.zip": zipped({"a/b.zip": zipped({"hand.py": TEXT})}),
        "学生_13_text.html": "",
        "LATE_anon_a1B2c_904_hand.py": TEXT,
    }
    works = take({"submissions.zip": zipped(download)}, source)
    assert {key: (HAND in work.files, "Late." in work.notes) for key, work in works.items()} == {
        "student01 (11)": (True, False),
        "student01 (12)": (True, True),
        "学生 (13)": (False, False),
        "anonymous (anon_a1B2c)": (True, True),
    }


def test_a_moodle_download_is_recognised_in_each_layout(take):
    names = ["_7_assignsubmission_file/hand.py", "_8_assignsubmission_file_/x/hand.py"]
    names += ["_9_assignsubmission_file_hand.py"]
    works = take({"d.zip": zipped({f"Студент 01{name}": TEXT for name in names})}, "d.zip")
    assert [(s.lms, s.name, s.lms_id) for s in take.students] == [
        ("moodle", "Студент 01", number) for number in "789"
    ]
    assert all(work.files == {HAND: TEXT} for work in works.values())


def test_a_class_zipped_with_its_folder_and_a_lone_submission_are_told_apart(take):
    both = zipped({"class/a/hand.py": TEXT, "class/b.zip": zipped({"hand.py": TEXT})})
    assert list(take({"c.zip": both}, "c.zip")) == ["a", "b"]
    one = zipped({"submission.json": '{"version": 1}', f"stages/{HAND}": TEXT})
    assert take({"one.zip": one}, "one.zip")["one"].files == {HAND: TEXT}


def test_two_students_with_one_name_get_a_row_and_a_folder_each(take):
    works = take({"ab/hand.py": TEXT, "ab.zip": zipped({"hand.py": TEXT}), "AB.ZIP ": ""})
    assert {"ab", "ab (2)"} < works.keys()
    assert len({student.slug.casefold() for student in take.students}) == 3


def link(target):
    entry = zipfile.ZipInfo("hand.py")
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return zipped({entry: target})


REFUSED = {
    "empty": (lambda: zipped({}), "empty"),
    "damaged": (lambda: zipped({"hand.py": TEXT})[:-30], "damaged"),
    "unrecognised": (lambda: zipped({"essay.docx": ""}), "essay.docx"),
    "large file": (lambda: zipped({"hand.py": "#" * 1_000_001}), "1 MB"),
    "large contents": (lambda: zipped({"hand.py": TEXT, "z": bytes(51_000_000)}), "50 MB"),
    "many files": (lambda: zipped({str(n): "" for n in range(30_001)}), "30,000"),
    "deep": (lambda: zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({})})})}), "3 zips"),
    "dots": (lambda: zipped({"../hand.py": TEXT}), "outside"),
    "drive": (lambda: zipped({"C:\\hand.py": TEXT}), "outside"),
    "link": (lambda: link("../../elsewhere.py"), "outside"),
    "newer": (lambda: zipped({"submission.json": '{"version": 2}', "hand.py": TEXT}), "newer"),
}


@pytest.mark.parametrize(("make", "reason"), REFUSED.values(), ids=REFUSED)
def test_a_bad_submission_is_refused_alone_with_its_reason(take, make, reason):
    works = take({"bad.zip": make(), "good/hand.py": TEXT})
    assert (works["bad"].files, works["good"].files) == ({}, {HAND: TEXT})
    assert reason in works["bad"].notes[-1]


@pytest.mark.skipif(sys.platform == "win32", reason="makes a symbolic link")
def test_a_link_to_another_submission_is_refused(take, tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "a/hand.py").symlink_to(tmp_path / "b/hand.py")
    assert "outside" in take({"b/hand.py": TEXT})["a"].notes[0]


def test_reaching_for_the_runner_is_flagged_and_no_right_answer_is(full):
    for code in ("import _pytest.runner", "import sys; sys.modules", "__import__('py' + 'test')"):
        assert tampering(HAND, code)
    answers = [
        *full.root.glob("solutions/*/[a-z]*.py"),
        *full.root.glob("tests/*/instructor/right/*/*.py"),
    ]
    assert [flag for p in answers for flag in tampering(p.name, p.read_text("utf-8"))] == []


@pytest.mark.parametrize("folder", ["", "stages/s03_hand/"])
@pytest.mark.parametrize(
    ("statement", "modules"),
    [
        ("from stages.s03_hand.rules import LIMIT", ["rules.py"]),
        ("import table", ["table.py"]),
        ("from . import (\n    aces,\n)", ["aces.py"]),
        ("from . import \\\n    aces", ["aces.py"]),
        ("try: import aces\nexcept ImportError: pass", ["aces.py"]),
        ("import safe_copy", ["safe_copy.py"]),
        ("from .util import best", ["util/__init__.py"]),
        ("from util.aces import best", ["util/__init__.py", "util/aces.py"]),
    ],
)
def test_an_own_module_is_taken_however_it_is_named_or_imported(take, folder, statement, modules):
    files = {f"s/{folder}{name}": "LIMIT = 21" for name in (*modules, "unused/aces.py")}
    work = take({f"s/{folder}hand.py": statement, **files})["s"]
    assert set(work.files) == {HAND, *(f"s03_hand/{name}" for name in modules)}
    assert work.flags == []


def test_an_answer_in_the_wrong_folder_is_still_an_answer(take):
    files = {"hand.py": "from stages.s01_card.card import Card", "card.py": "class card: ..."}
    work = take({f"s/stages/s03_hand/{name}": text for name, text in files.items()})["s"]
    assert set(work.files) == {HAND, "s01_card/card.py"}


def test_the_courses_own_files_raise_no_note_or_flag(take, copy_of):
    files = copy_of(12, 12, hidden_tests=True).solve(1).snapshot()
    work = take({"s.zip": zipped(files)})["s"]
    assert (list(work.files), work.notes, work.flags) == (["s01_card/card.py"], [], [])


def test_a_misnamed_answer_stands_in_or_is_pointed_out(take):
    files = {"a/Hand_final.py": "class Hand: ...", "b/hw3.py": "class Hand: ..."}
    works = take({**files, "c/hand.py": TEXT, "c/hand_old.py": "class Hand: ..."})
    assert works["a"].files == {HAND: "class Hand: ..."}
    assert "Hand_final.py stood in" in works["a"].flags[0]
    assert (works["b"].files, "hw3.py defines Hand" in works["b"].flags[0]) == ({}, True)
    assert (works["c"].files, works["c"].flags) == ({HAND: TEXT}, [])


def test_a_copy_of_the_reference_alone_is_explained(take):
    assert "outside solutions/" in take({f"s/solutions/{HAND}": TEXT})["s"].notes[0]


@pytest.mark.parametrize("content", [b"", b"PK\x03\x04 cut short"])
def test_a_damaged_extra_is_named_and_the_rest_is_graded(take, content):
    work = take({"s/hand.py": TEXT, "s/backup.zip": content})["s"]
    assert work.files == {HAND: TEXT}
    assert work.flags[0].startswith("backup.zip is damaged")


@pytest.mark.parametrize("prefix", ["hw_3_100{}_", "cs101_2026_0{}_", "lab_{0}_{0}_", "hw_3_10_"])
@pytest.mark.parametrize("suffix", [".zip", "/work.zip"])
def test_plain_names_with_numbers_are_never_merged(take, prefix, suffix):
    names = [f"{prefix.format(n)}student{n}{suffix}" for n in (1, 2)]
    works = take({name: zipped({"hand.py": name}) for name in names})
    assert [work.files[HAND] for work in works.values()] == names


def test_canvas_keeps_a_file_with_no_extension_and_two_zips_with_their_owner(take):
    names = ["one_11_901_a.zip", "one_11_902_b.zip", "one_11_903_README", "two_12_904_a.zip"]
    assert list(take(dict.fromkeys(names, zipped({"hand.py": TEXT})))) == ["one (11)", "two (12)"]


CLASS = {"a/hand.py": TEXT, "b/Hand (1).py": TEXT}
LAYOUTS = {
    "enclosed": ({f"wrap/class/{name}": text for name, text in CLASS.items()}, ["a", "b"]),
    "stray stages": ({**CLASS, f"stages/{HAND}": TEXT}, ["a", "b", "stages"]),
    "stray label": ({**CLASS, "submission.json": "{}"}, ["a", "b", "submission.json"]),
    "unzipped": ({"d/a_1_8_hand.py": TEXT, "d/b_2_9_hand.py": TEXT}, ["a (1)", "b (2)"]),
    "class of one": ({"a/one/card.py": TEXT, "a/two/hand.py": TEXT}, ["a"]),
    "stage folders": ({HAND: TEXT, "s01_card/card.py": TEXT}, ["in"]),
    "clone": ({**CLASS, f"stages/{HAND}": TEXT, "pyproject.toml": ""}, ["in"]),
}


@pytest.mark.parametrize(("files", "students"), LAYOUTS.values(), ids=LAYOUTS)
def test_the_class_is_found_alike_in_a_folder_and_in_a_zip(take, files, students):
    assert list(take({f"in/{name}": text for name, text in files.items()}, "in")) == students
    assert list(take({"in.zip": zipped(files)}, "in.zip")) == students


def test_a_download_unzipped_beside_other_work_is_opened_and_old_results_are_not(take):
    files = {"d/c_1_8_hand.py": TEXT, "d/e_2_9_hand.py": TEXT, "a/x_1_1_a.png": ""}
    files |= {"a/x_2_1_b.png": "", "old/.course-grading.json": "{}", f"old/sources/a/{HAND}": TEXT}
    assert list(take(CLASS | files)) == ["a", "b", "c (1)", "e (2)"]
