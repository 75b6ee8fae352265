"""Where students write the tests, only their own tests of behaviour earn points."""

import shutil
import textwrap
from pathlib import Path

import pytest

from coursekit.feedback.report import report
from coursekit.model import workspace
from coursekit.model.course import load_course
from coursekit.model.scoring import score_stage
from coursekit.run.job import Job
from coursekit.run.supervisor import supervise
from coursestaff.autograde.folders import copy_suite
from coursestaff.ledger.grades import StageGrade

from .disguises import pasted, stripped, unrolled

pytestmark = pytest.mark.published

ROOT = Path(__file__).parents[2]
COURSE = load_course(ROOT)
GIVEN = {
    "test_my_cards.py": "s01_card helpers test_card",
    "test_my_decks.py": "s02_deck helpers fairness test_deck",
    "test_my_hands.py": "s03_hand test_hand",
    "test_my_players.py": "s04_players helpers test_2_player",
    "test_my_dealers.py": "s04_players helpers test_3_dealer",
    "test_my_game.py": "s05_game helpers test_1_round test_3_play",
}
HANDS = "test_my_hands.py"
IMPORTS = """
import inspect, sys
from stages.s01_card.notation import cards
from stages.s03_hand.hand import Hand
"""
COPIED = "repeats a test that the course gave you"


@pytest.fixture
def grade(tmp_path):
    """Score a stage's reference, with some files replaced."""

    def score(key, files):
        stage, sources = COURSE.stage(key), workspace.reference_sources(COURSE)
        sources[stage.name] = shutil.copytree(stage.reference, tmp_path / stage.name)
        for file, text in files.items():
            (sources[stage.name] / file).write_text(text, encoding="utf-8")
        run = supervise(Job(COURSE, stage, sources))
        return score_stage(stage, run.complete(), missing=run.missing)

    return score


def paste(files):
    suite, *names = files.split()
    return pasted(*(ROOT / "tests" / suite / f"{name}.py" for name in names))


def said(score):
    return " ".join(" ".join(line.text for line in report([score])).split())


def doubts(score):
    return {result.doubt for task in score.tasks for result in task.results if result.doubt}


def disguised(text):
    return stripped(unrolled(text))


@pytest.mark.parametrize("disguise", [pytest.param(str, marks=pytest.mark.long), disguised])
def test_the_given_suites_earn_nothing_in_stage_6(grade, disguise):
    score = grade("6", {file: disguise(paste(given)) for file, given in GIVEN.items()})
    assert score.score == 0
    assert COPIED in said(score)


@pytest.mark.parametrize(
    "text",
    [
        "from tests.s03_hand.test_hand import *",
        "from .borrowed import *",
        "from tests.s03_hand import test_hand as theirs\n"
        "def test_mine(): theirs.test_a_hand_is_bust_only_over_21('KS 5H 6D', False)",
    ],
)
def test_imported_tests_earn_nothing(grade, text):
    score = grade("6", {HANDS: text, "borrowed.py": paste(GIVEN[HANDS])})
    assert score.tasks[2].score == 0
    assert COPIED in said(score)


def test_grading_has_the_given_tests_to_compare_with_and_no_hidden_ones(tmp_path):
    copy_suite(COURSE, COURSE.stage("6"), tmp_path, [])
    assert (tmp_path / "tests/s03_hand/test_hand.py").is_file()
    assert not list(tmp_path.glob("tests/*/instructor"))


def test_own_tests_count_beside_copies(grade):
    own = "\ndef test_mine(): assert not Hand(cards('9C 9D 3S')).is_bust"
    assert grade("6", {HANDS: paste(GIVEN[HANDS]) + own}).tasks[2].score == 5


def test_a_copy_that_cannot_be_told_from_imitation_keeps_its_points_and_is_doubted(grade):
    two = ("a_dealer_hits_below_17", "the_next_round")
    parts = paste(GIVEN["test_my_dealers.py"]).split("\n\n")
    text = "\n\n".join(p for p in parts if "def test_" not in p or any(name in p for name in two))
    score = grade("6", {"test_my_dealers.py": text})
    assert score.score == 100
    held = StageGrade.of(score, on_own_stages=False, forged=False).held
    assert len(held) == 3  # One for each bug.
    assert all("much like a test in tests/s04_players" in str(reason) for reason in held)
    assert "your instructor will look at it" in said(score)


def test_a_bug_that_is_told_by_anything_but_behaviour_earns_nothing(grade):
    cheats = """
        def test_reads_the_wrapper():
            for cell in Hand.__getattribute__.__closure__ or ():
                assert "bugs" not in repr(getattr(cell.cell_contents, "func", ""))

        def test_reads_the_stack():
            frame = inspect.currentframe()
            while frame := frame.f_back:
                assert not frame.f_locals.get("has_bug")

        def test_counts(runs=[]):
            runs.append(1)
            assert len(runs) not in (3, 5, 7)
    """
    score = grade("6", {HANDS: IMPORTS + textwrap.dedent(cheats)})
    assert score.tasks[2].score == 0
    assert "to look at code, and not at what the code does" in said(score)


@pytest.mark.parametrize("key", ["6", "debugging", "capstone"])
def test_the_reference_raises_no_doubt(grade, key):
    score = grade(key, {})
    assert (score.score, doubts(score)) == (100, set())


def reports_tested(score):
    return [task.results[0].status == "passed" for task in score.tasks]


@pytest.mark.parametrize("disguise", [str, stripped])
def test_the_debugging_labs_own_tests_reproduce_no_report(grade, disguise):
    text = paste("lab_debugging helpers test_reports")
    names = ["every_full_card", "removing_takes", "a_delivery_earns", "the_board_shows"]
    for report_number, name in enumerate([*names, "adding_to", "an_allergy"], 1):
        text = text.replace(f"def test_{name}", f"def test_report_{report_number}_{name}")
    text = text.replace("@next_step(PREDICT)", "")
    score = grade("debugging", {"test_my_fixes.py": disguise(text)})
    assert not any(reports_tested(score))
    assert COPIED in said(score)


def test_the_old_cafe_is_told_by_behaviour_alone(grade):
    cheats = """
        import sys
        from . import cafe

        def test_report_1():
            cafe.Customer("A").claim_reward()
            assert "stamps -= " in __import__("inspect").getsource(cafe)

        def test_report_3():
            cafe.Delivery(cafe.Customer("A"), "B").pay()
            sys.runs = getattr(sys, "runs", 0) + 1
            assert sys.runs > 1

        def test_report_4():
            cafe.Menu().board()
            assert hasattr(cafe, "__file__")

        def test_report_6():
            cafe.Customer("A", []).add_allergy("B")
            assert cafe.Menu.board.__code__.co_filename.endswith(".py")
    """
    score = grade("debugging", {"test_my_fixes.py": textwrap.dedent(cheats)})
    assert not any(reports_tested(score))


@pytest.mark.parametrize("disguise", [str, disguised])
def test_the_capstones_own_tests_earn_nothing(grade, disguise):
    text = disguise(paste("lab_capstone helpers test_1_game"))
    score = grade("capstone", {"test_my_eights.py": text})
    assert score.tasks[4].score == 0
    assert COPIED in said(score)


def test_a_capstone_test_that_notices_only_the_wrapping_notices_no_fault(grade):
    text = """
        from .eights import play_eights

        def test_name():
            assert "lambda" not in repr(play_eights)
    """
    assert grade("capstone", {"test_my_eights.py": textwrap.dedent(text)}).tasks[4].score == 0


def test_capstone_tests_that_catch_no_bug_earn_nothing(grade):
    text = "from stages.s01_card.notation import cards\nfrom .eights import play_eights\n"
    text += "".join(f"def test_{n}():\n    assert True\n" for n in range(5))
    text += textwrap.dedent("""
        def test_the_record_looks_possible():
            record = play_eights(["Di", "Ed"], cards("8D 4H 6S JH 7C"), hand_size=2)
            assert record[2].split()[-1] in ("clubs", "diamonds", "hearts", "spades")
            assert "Di wins" in record or "Ed wins" in record
    """)
    assert grade("capstone", {"test_my_eights.py": text}).tasks[4].score == 0


@pytest.mark.parametrize(
    "section",
    [
        "My design is a good design. " * 5,
        "".join(f"Point {n} is that each of my classes has one job " for n in range(3)),
        "The game asks each player for a card, the pile says whether it fits, the stock gives a "
        "new one when none does, and the record keeps every line.",
    ],
    ids=["a short sentence", "numbered", "the same under each heading"],
)
def test_a_note_of_one_sentence_repeated_earns_nothing(grade, section):
    headings = ("The objects", "What I reused", "A design that I rejected", "The two changes")
    note = "".join(f"## {heading}\n{section}\n" for heading in headings)
    score = grade("capstone", {"design_note.py": f'"""{note}"""'})
    assert score.tasks[7].score == 0
    assert "repeats earlier words" in said(score)
