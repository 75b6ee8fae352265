"""`course build`, `verify` and `new-stage`."""

import pytest

from coursekit.authoring.stubs import stage_files


def test_a_stub_keeps_the_contract_and_drops_the_answer(full):
    hand = stage_files(full.stage("hand"))["hand.py"]
    assert "from stages.s01_card.card import Card" in hand
    assert '# TODO Task 3: soft hands\n        raise NotImplementedError("Hand.is_soft")' in hand
    assert "def _calc_value" in hand
    assert "_ACE_BONUS" not in hand
    rules = stage_files(full.stage("money"))["rules.py"]
    assert "\nclass Rules:" in rules
    assert "@dataclass" not in rules
    assert "def " not in rules


def test_check_finds_stale_files_and_build_mends_them(instructor):
    assert instructor.course("build", "--check").returncode == 0
    instructor.edit("tests/s01_card/stage.toml", 'title = "Card"', 'title = "Playing card"')
    assert "docs/reference/s01_card.md" in instructor.course("build", "--check").said
    instructor.course("build")
    assert instructor.course("build", "--check").returncode == 0


def test_build_never_overwrites_work(instructor):
    before = instructor.solve(1).snapshot()
    done = instructor.course("build")
    assert (done.returncode, "course reset" in done.stderr) == (2, True)
    assert instructor.snapshot() == before


def test_a_skipped_stage_is_handed_out_finished(instructor):
    instructor.edit("pyproject.toml", "skip = []", 'skip = ["s01_card"]')
    instructor.course("build")
    assert "docs/stages/s02_deck.md" in instructor.course().said
    assert "is not graded" in instructor.course("check", 1).said
    assert "Not graded" in (instructor.root / "docs/.generated/s01_card.md").read_text("utf-8")
    assert [(s["stage"], s["score"]) for s in instructor.solve(2).scores()] == [("s02_deck", 100)]


@pytest.mark.parametrize(
    ("old", "new", "said"), [("points = ", "pionts = ", "`pionts`"), ("title = ", "title ", "TOML")]
)
def test_a_mistake_in_stage_toml_is_named(instructor, old, new, said):
    instructor.edit("tests/s01_card/stage.toml", old, new)
    done = instructor.course("check", 1)
    assert (done.returncode, said in done.stderr) == (2, True)


def test_a_new_stage_passes_verify_until_it_is_spoilt(instructor):
    assert instructor.course("new-stage", "Side bets").returncode == 0
    assert instructor.course("verify", "side_bets").returncode == 0
    assert instructor.course("build", "--check").returncode == 0
    assert instructor.course("new-stage", "deck").returncode == 2

    suite = "tests/s03_side_bets"
    instructor.edit(f"{suite}/stage.toml", "points = 100", "points = 90")
    instructor.edit(f"{suite}/test_side_bets.py", "[3, 0, 4]", "[3, 4]")
    free = "@pytest.mark.task(1)\ndef test_it_exists():\n    assert SideBets\n\n\n@pytest"
    instructor.edit(f"{suite}/test_side_bets.py", "@pytest", free)
    instructor.edit(f"{suite}/instructor/right/entries/side_bets.py", "sum(", "len(")
    instructor.edit("docs/stages/s03_side_bets.md", "### Task 1", "### Step 1")
    instructor.edit("solutions/s03_side_bets/__main__.py", "import SideBets", "import Renamed")
    done = instructor.course("verify", 3)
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
