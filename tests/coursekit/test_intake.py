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
