"""`course build`, `verify` and `new-stage`."""

import pytest

from coursestaff.authoring.stubs import stage_files


def test_a_stub_keeps_the_contract_and_drops_the_answer(tiny):
    loan = stage_files(tiny.stage("loan"))["loan.py"]
    assert '# TODO Task 2: late loans\n        raise NotImplementedError("Loan.is_late")' in loan
    assert "def _days_over" in loan
    assert "_WEEK" not in loan
    files = stage_files(tiny.stage("desk"))
    assert "from stages.s04_desk.fees import FEE" in files["desk.py"]
    assert "_charge" not in files["desk.py"]
    assert "\nclass Member:" in files["member.py"]
    assert "@dataclass" not in files["member.py"]
    assert "def " not in files["member.py"]


def test_check_finds_stale_files_and_build_mends_them(instructor):
    assert instructor.course("build", "--check").returncode == 0
    instructor.edit("tests/s01_book/stage.toml", 'title = "Book"', 'title = "Library book"')
    assert "docs/reference/s01_book.md" in instructor.course("build", "--check").said
    instructor.course("build")
    assert instructor.course("build", "--check").returncode == 0


def test_build_never_overwrites_work(instructor):
    before = instructor.solve(1).snapshot()
    done = instructor.course("build")
    assert (done.returncode, "course reset" in done.stderr) == (2, True)
    assert instructor.snapshot() == before


def test_a_skipped_stage_is_handed_out_finished(instructor):
    instructor.configure(skip=["s01_book"])
    instructor.course("build")
    assert "docs/stages/s02_shelf.md" in instructor.course().said
    assert "is not graded" in instructor.course("check", 1).said
    assert "Not graded" in instructor.read("docs/.generated/s01_book.md")
    assert [(s["stage"], s["score"]) for s in instructor.solve(2).scores()] == [("s02_shelf", 100)]


@pytest.mark.parametrize(
    ("old", "new", "said"), [("points = ", "pionts = ", "`pionts`"), ("title = ", "title ", "TOML")]
)
def test_a_mistake_in_stage_toml_is_named(instructor, old, new, said):
    instructor.edit("tests/s01_book/stage.toml", old, new)
    done = instructor.course("check", 1)
    assert (done.returncode, said in done.stderr) == (2, True)


@pytest.mark.long
def test_a_new_stage_passes_verify_until_it_is_spoilt(instructor):
    assert instructor.course("new-stage", "Late fees").returncode == 0
    assert instructor.course("verify", "late_fees").returncode == 0
    assert instructor.course("build", "--check").returncode == 0
    assert instructor.course("new-stage", "shelf").returncode == 2

    suite = "tests/s05_late_fees"
    instructor.edit(f"{suite}/stage.toml", "points = 100", "points = 90")
    instructor.edit(f"{suite}/test_late_fees.py", "[3, 0, 4]", "[3, 4]")
    free = "@pytest.mark.task(1)\ndef test_it_exists():\n    assert LateFees\n\n\n@pytest"
    instructor.edit(f"{suite}/test_late_fees.py", "@pytest", free)
    instructor.edit(f"{suite}/instructor/right/entries/late_fees.py", "sum(", "len(")
    instructor.edit("docs/stages/s05_late_fees.md", "### Task 1", "### Step 1")
    instructor.edit("solutions/s05_late_fees/__main__.py", "import LateFees", "import Renamed")
    done = instructor.course("verify", 5)
    assert done.returncode == 1
    for problem in (
        "add up to 90",
        "no heading",
        "The demo",
        "The stubs score",
        "'zero is refused'",
        "entries",
    ):
        assert problem in done.said
