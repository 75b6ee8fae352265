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
        case = CaseResult(rule, "failed", where=places[stage.name], function="payout")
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
