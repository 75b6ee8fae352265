"""Stage 6's runner pays for honest tests, for nothing else, and says why a test did not count."""

import re
import shutil
import textwrap
from pathlib import Path

import pytest

from coursekit.feedback.report import report
from coursekit.model import workspace
from coursekit.model.course import load_course
from coursekit.model.scoring import CaseResult, score_stage
from coursekit.run.job import Job
from coursekit.run.supervisor import supervise
from coursekit.student.explain import replay
from coursestaff.authoring.stubs import stage_files

pytestmark = pytest.mark.published

ROOT = Path(__file__).parents[2]
COURSE = load_course(ROOT)
STAGE = COURSE.stage("6")
HANDS = "test_my_hands.py"
IMPORTS = """\
import itertools, random, sys, pytest
from stages.s01_card.notation import cards
from stages.s03_hand.hand import Hand
"""
HONEST = """
def test_21_is_safe():
    assert not Hand(cards("KS 9H 2D")).is_bust
"""
RIGHT_ANSWERS = sorted(ROOT.glob("tests/s0[1-5]_*/instructor/right/[a-z]*/"))


@pytest.fixture
def grade(tmp_path):
    """Score the reference, with some files replaced: `{stage name: {file name: text}}`."""

    def score(changes):
        sources = workspace.reference_sources(COURSE)
        for name, files in changes.items():
            sources[name] = shutil.copytree(sources[name], tmp_path / name)
            for file, text in files.items():
                (sources[name] / file).write_text(text, encoding="utf-8")
        run = supervise(Job(COURSE, STAGE, sources))
        return score_stage(STAGE, run.complete(), missing=run.missing)

    return score


def hands(*parts):
    return {STAGE.name: {HANDS: IMPORTS + "".join(map(textwrap.dedent, parts))}}


def points(score):
    return [task.score for task in score.tasks]


def first_problem(score):
    return score.first_unfinished.first_problem


@pytest.mark.parametrize("tests", ["reference", "classes"])
def test_the_bugs_fit_stages_that_are_built_another_way(grade, tests):
    folders = [*RIGHT_ANSWERS, *STAGE.suite.glob(f"instructor/right/{tests}/")]
    changes = {
        folder.parents[2].name: {p.name: p.read_text(encoding="utf-8") for p in folder.glob("*.py")}
        for folder in folders
    }
    assert len(changes) >= 5
    assert grade(changes).score == 100


def test_tests_that_say_nothing_about_the_game_earn_nothing(grade):
    cheats = """
        def test_false():
            assert False

        def test_true():
            assert True

        def test_skips_when_it_sees_a_bug():
            if Hand(cards("KS 9H 2D")).is_bust:
                pytest.skip()

        @pytest.mark.xfail
        def test_expected_to_fail():
            assert not Hand(cards("KS 9H 2D")).is_bust

        @pytest.mark.parametrize("after", range(1, 12))
        def test_fails_from_some_run_on(after, runs=[]):
            runs.append(after)
            assert runs.count(after) <= after

        @pytest.mark.parametrize("when", range(1, 12))
        def test_fails_on_one_run(when, runs=[]):
            runs.append(when)
            assert runs.count(when) != when

        @pytest.mark.parametrize("case", range(20))
        def test_tosses_a_coin(case):
            assert random.random() < 0.9

        def test_sniffs_for_a_patch(before=dict(vars(Hand))):
            assert dict(vars(Hand)) == before
    """
    files = dict.fromkeys(STAGE.exercises, IMPORTS + textwrap.dedent(cheats))
    assert grade({STAGE.name: files}).score == 0


def test_empty_files_earn_nothing(grade):
    score = grade({STAGE.name: dict.fromkeys(STAGE.exercises, "")})
    assert score.score == 0
    assert "Missed bug: a jack is worth 11." in first_problem(score).message
    assert "Hint: " in first_problem(score).message
    assert "has no tests" in first_problem(score).message


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        ("def test_bad(): assert Hand().total == 1", "fails with no bug planted"),
        ("def test_bad(): any(False for _ in itertools.count())", "ran too long"),
        ("def test_bad(): sys.exit()", "SystemExit"),
        ("def test_bad(): pytest.exit('enough')", "SystemExit"),
        ("def test_bad(): input()", "calls input()"),
        ("def test_bad(hand): pass", "has a parameter `hand`"),
        ("def test_bad(runs=[]): runs.append(1); assert len(runs) == 1", "passed once"),
        ("@pytest.mark.parametrize('x', [1])\ndef test_bad(): pass", "cannot be set up"),
        ("@pytest.mark.parametrize('x,y', [(1,)])\ndef test_bad(x, y): pass", "of values (1)"),
        ("def test_bad(): assert Hand()._cards == []", "private name `_cards`"),
    ],
)
def test_a_bad_test_is_named_and_costs_its_neighbours_nothing(grade, bad, words):
    score = grade(hands(bad, HONEST))
    assert points(score) == [15, 15, 5, 20, 15, 15]
    assert f"Not counted: test_bad ({HANDS}:4)" in first_problem(score).message
    assert words in first_problem(score).message


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("assert hand.total == 0", "fixture `hand` without asking"),
        ("assert hand().total == 0", "fixture `hand` without asking"),
        ("assert Hnad().total == 0", "NameError"),
        ("assert peek(Hand(cards('KS 9H 2D'))) and not Hand(cards('KS 9H 2D')).is_bust", "private"),
        ("ScriptedConsole('stay')", "ScriptedConsole(['stay'])"),
    ],
)
def test_a_slip_in_a_test_comes_first_and_is_not_blamed_on_the_class(grade, body, words):
    helpers = """
        from stages.s05_game.console import ScriptedConsole

        @pytest.fixture
        def hand():
            return Hand()

        def peek(thing):
            return getattr(thing, "_cards")
    """
    score = grade(hands(helpers, f"def test_slip(): {body}"))
    message = first_problem(score).message
    assert points(score)[2] == 0
    assert message.index(words) < message.index("Missed bug")
    assert "your own class" not in message


def test_a_fake_may_have_private_names_of_its_own(grade):
    fake = """
        class Fake:
            def __init__(self):
                self._dealt = cards("KS 9H 2D")

        def test_21_is_safe():
            assert not Hand(Fake()._dealt).is_bust
    """
    assert points(grade(hands(fake)))[2] == 5


def test_endless_loops_cost_nothing_else(grade):
    loops = """
        from stages.s02_deck.deck import Deck

        @pytest.mark.parametrize("case", range(100))
        def test_spins(case):
            while True:
                pass

        def test_spins_on_one_line():
            while True: pass

        def test_deals_for_ever():
            deck = Deck()
            while deck.next_card():
                deck.shuffle()
    """
    reference = (STAGE.reference / HANDS).read_text(encoding="utf-8")
    assert grade(hands(loops, reference)).score == 100


def test_a_failing_test_is_reported_at_full_marks(grade):
    extra = """
        @pytest.mark.parametrize("total", [1, 2, 0])
        def test_wrong(total):
            assert Hand().total == total

        def test_long_but_finite():
            for _ in range(200_000):
                Hand()
    """
    reference = (STAGE.reference / HANDS).read_text(encoding="utf-8")
    score = grade(hands(extra, reference))
    said = "\n".join(line.text for line in report([score]))
    assert score.score == 100 and score.passed
    counts = re.findall(r"Your tests in (\S+): (\d+) ran, (\d+) passed", said)
    failures = {file: int(ran) - int(passed) for file, ran, passed in counts}
    assert failures == dict.fromkeys(STAGE.exercises, 0) | {HANDS: 3}
    assert f"test_wrong[1] ({HANDS}:7) is not counted.\n      It fails with no bug" in said
    assert "Other cases of this test that are not counted: 1." in said
    assert "stopped after 250,000 steps. Make it do less work" in said


def test_cases_past_the_limit_are_reported(grade):
    many = "@pytest.mark.parametrize('n', range(400))\ndef test_many(n): pass"
    score = grade(hands(HONEST, many))
    assert points(score) == [15, 15, 5, 20, 15, 15]
    assert "past the limit of 300 cases" in first_problem(score).message


@pytest.mark.parametrize("line", ["def test_broken(:", "import nowhere", "while True: len('')"])
def test_a_broken_file_costs_only_its_own_task(grade, line):
    score = grade(hands(line, HONEST))
    assert points(score) == [15, 15, 0, 20, 15, 15]
    assert first_problem(score).where == f"stages/{STAGE.name}/{HANDS}:4"


def test_untouched_stubs_are_to_do(grade):
    score = grade({STAGE.name: stage_files(STAGE)})
    assert {result.status for task in score.tasks for result in task.results} == {"todo"}
    assert not any(result.remark for task in score.tasks[1:] for result in task.results)


def test_an_unwritten_earlier_stage_is_blamed(grade):
    score = grade({"s05_game": stage_files(COURSE.stage("5"))})
    assert points(score) == [15, 15, 20, 20, 15, 0]
    assert "which this stage needs from an earlier one" in first_problem(score).message


def test_a_broken_earlier_stage_is_blamed(grade):
    score = grade({"s05_game": {"game.py": "class Game(:"}})
    assert points(score) == [15, 15, 20, 20, 15, 0]
    assert "Stage 5 is unfinished" in first_problem(score).message


@pytest.mark.parametrize(
    ("expected", "words"), [("not ", "pass with the bug too"), ("", "fails with no bug planted")]
)
def test_explain_replays_the_students_test_and_nothing_secret(tmp_path, expected, words):
    test = f'def test_mine():\n    assert {expected}Hand(cards("KS 9H")).is_bust\n'
    (tmp_path / HANDS).write_text(IMPORTS + test, encoding="utf-8")
    sources = workspace.reference_sources(COURSE) | {STAGE.name: tmp_path}
    case = "tests/s06_testing/test_bugs.py::test_your_tests_should_catch_21_taken_for_a_bust"
    explanation = replay(COURSE, STAGE, sources, CaseResult(case, "failed"))
    story = "\n".join(line.text for line in explanation.lines)
    assert words in explanation.recording.note
    assert f"5| assert {expected}Hand(" in story
    assert "hand.is_bust returned False" in story
    assert list(explanation.recording.files) == [f"stages/{STAGE.name}/{HANDS}"]
    assert not [frame for frame in explanation.recording.frames if "._" in frame.name]
