"""Where a game on a student's stages says that the fault is."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from casino.session import faults
from casino.session.plugin_errors import PluginError
from coursekit.model.course import load_course
from coursekit.model.scoring import CaseResult, score_stage

ROOT = Path(__file__).parents[2]
COURSE = load_course(ROOT)
BANKROLL = "stages/s07_money/bankroll.py"

pytestmark = pytest.mark.published


def raised_by(source, path=BANKROLL):
    with pytest.raises(Exception) as caught:
        exec(compile(source, str(ROOT / path), "exec"), {})
    return caught.value


@pytest.fixture
def failing(monkeypatch):
    """Stands in for the suites. Every stage passes, but for the places put in this dictionary."""
    places = {}

    def check(course, stage):
        if stage.name not in places:
            return score_stage(stage, [], missing=CaseResult("", "passed"))
        rule = score_stage(stage, []).tasks[0].results[0].id
        where, _, frames = places[stage.name].partition(" ")
        case = CaseResult(rule, "failed", frames=frames, where=where, function="payout")
        return score_stage(stage, [case])

    monkeypatch.setattr("coursekit.student.checking.check", check)
    monkeypatch.setattr(faults.workspace, "borrowed", lambda course: ())
    return places


def test_the_place_is_checks_and_not_where_the_wrong_value_was_used(failing):
    failing["s10_round"] = "stages/s10_round/settlement.py:43"
    said = str(faults.describe_failure(COURSE, raised_by("raise TypeError('not None')")))
    assert "failed in payout, at stages/s10_round/settlement.py:43" in said
    assert "TypeError: not None. Run `course check 10`." in said
    assert "s07" not in said


ROUND, MOVES = "stages/s10_round/round.py", "stages/s11_moves/casino_moves.py"


def raised_through(*paths):
    """An error that is raised in the last of these files, each called by the one before."""
    call = None
    for path in reversed(paths):
        names = {"call": call}
        body = "call()" if call else "raise TypeError('not None')"
        exec(compile(f"def step(): {body}", str(ROOT / path), "exec"), names)
        call = names["step"]
    with pytest.raises(TypeError) as caught:
        call()
    return caught.value


@pytest.mark.parametrize("in_10", [False, True], ids=["10 passes", "10 has another fault"])
@pytest.mark.parametrize("in_11", [False, True], ids=["11 passes", "11 fails"])
@pytest.mark.parametrize("then", [(), ("stages/s10_round/seat.py",), (BANKROLL,)], ids=str)
def test_an_error_in_stage_11_is_not_blamed_on_stage_10(failing, in_10, in_11, then):
    if in_10:
        failing["s10_round"] = f"{ROUND}:5"
    if in_11:
        failing["s11_moves"] = f"{MOVES}:1"
    said = str(faults.describe_failure(COURSE, raised_through(ROUND, MOVES, *then)))
    first = said.partition("Also, ")[0]
    assert f"{MOVES}:1" in first
    assert "s10" not in first and "Stage 10" not in first and "check 10" not in said


def test_a_test_that_stops_on_the_same_line_outweighs_the_traceback(failing):
    failing["s10_round"] = f"{ROUND}:5"
    failing["s11_moves"] = f"{MOVES}:7 {ROUND}:1, in step\n    call()"
    said = str(faults.describe_failure(COURSE, raised_through(ROUND)))
    assert f"{MOVES}:7" in said and "s10" not in said


def test_with_no_failing_test_the_line_that_calls_itself_is_named(failing):
    source = "def show(): return 1\ndef __str__(): return show() + __str__()\n__str__()"
    said = str(faults.describe_failure(COURSE, raised_by(source)))
    assert f"in __str__, at {BANKROLL}:2, with RecursionError" in said


def test_a_plugin_is_blamed_unless_a_stage_that_it_called_fails_its_tests(failing):
    error = PluginError("mine.py:3: the plugin failed.")
    error.__cause__ = raised_by("1 / 0")
    assert str(faults.describe_failure(COURSE, error)) == str(error)
    failing["s07_money"] = f"{BANKROLL}:9"
    assert f"{BANKROLL}:9" in str(faults.describe_failure(COURSE, error))


def test_an_engines_value_error_is_not_taken_for_a_bad_bet(casino, monkeypatch, failing):
    def fail(*_):
        raise raised_by("\nraise ValueError('no card')", "stages/s08_shoe/shoe.py")

    monkeypatch.setattr("casino.session.engine.load", lambda mine: COURSE)
    monkeypatch.setattr("casino.session.setup.StackedShoe.next_card", fail)
    done = casino.run("--mine", typed="10\n10\n")
    assert (done.returncode, done.stdout.count("Your bet")) == (2, 1)
    assert "stages/s08_shoe/shoe.py:2, with ValueError: no card" in done.stderr


@pytest.mark.long
@pytest.mark.parametrize(
    ("file", "wrong"),
    [
        ("s10_round/settlement.py", "def payout(result, stake, rules):\n    stake + stake\n"),
        (
            "s11_moves/casino_moves.py",
            "Double.is_legal = lambda _, turn: turn.seat.can_afford(5)\n",
        ),
        ("s07_money/money.py", "    def __str__(self):\n        return str(self)\n"),
    ],
)
def test_a_real_fault_is_found_in_its_own_file(tmp_path, file, wrong):
    skip = shutil.ignore_patterns("__pycache__", "local")
    for source, folder in (("solutions", "stages"), ("tests", "tests"), (".course", ".course")):
        shutil.copytree(ROOT / source, tmp_path / folder, ignore=skip)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    with (tmp_path / "stages" / file).open("a", encoding="utf-8") as stage:
        stage.write(wrong)
    command = [sys.executable, "-m", "casino", "--mine", "--cards", "KS 9H QD 8C"]
    done = subprocess.run(command, input=b"10\n", cwd=tmp_path, capture_output=True, check=False)
    assert done.returncode == 2
    assert f"at stages/{file}:".encode() in done.stderr
