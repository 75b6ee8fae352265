"""`course gradescope`."""

import io
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from coursekit.handin.notes import Note
from coursekit.model.outline import rules
from coursekit.model.scoring import CaseResult, score_stage
from coursestaff.gradescope import autograder as gradescope
from coursestaff.ledger.grades import Grade, StageGrade, Student
from coursestaff.ledger.notes import GradeNote


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
def test_the_autograder_runs_in_gradescopes_layout(room, answers, tmp_path):
    room.course("gradescope", 2, "--out", tmp_path / "a.zip")
    root = tmp_path / "autograder"
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        for script in ("setup.sh", "run_autograder"):
            assert archive.getinfo(script).external_attr >> 16 == 0o100755
            assert archive.read(script).startswith(b"#!")
        archive.extractall(root / "source")
    (root / "venv").symlink_to(Path(sys.prefix))  # In place of what setup.sh installs.
    (root / "submission").mkdir()
    shelf = answers["shelf"].replace("return len(self) == 0", "return len(self) == 1")
    (root / "submission/Shelf (1).py").write_text(shelf, encoding="utf-8")
    for extra in ("one.zip", "two.zip"):  # Two zips are not taken for two students.
        zipfile.ZipFile(root / "submission" / extra, "w").close()
    (root / "submission_metadata.json").write_text("{}", encoding="utf-8")
    env = {**os.environ, "AUTOGRADER_ROOT": str(root)}
    subprocess.run(["bash", root / "source/run_autograder"], cwd=root, env=env, check=True)
    for private in ("source", "results", "submission_metadata.json"):
        assert not (root / private).stat().st_mode & 0o077
    results = json.loads((root / "results/results.json").read_text("utf-8"))
    assert 0 < results["score"] == pytest.approx(sum(test["score"] for test in results["tests"]))
    assert results["score"] < sum(test["max_score"] for test in results["tests"]) == 100
    assert (results["output_format"], "Shelf (1).py" in results["output"]) == ("text", True)
    assert any(test.get("visibility") == "after_published" for test in results["tests"])


def graded(stage, passes, notes=()):
    cases = [CaseResult(r.id, "passed" if passes(r) else "failed", "Why.") for r in rules(stage)]
    result = StageGrade.of(score_stage(stage, cases), on_own_stages=False, forged=False)
    return Grade(Student("a", "a", "a"), (result,), notes)


def before_publishing(results):
    tests = [test for test in results["tests"] if test.get("visibility", "visible") == "visible"]
    return results["output"], tests, results["score"] if tests == results["tests"] else None


@pytest.mark.parametrize("visible", [True, False])
def test_nothing_shown_before_publishing_depends_on_a_hidden_test(tiny, visible):
    stage = tiny.stages[1]
    better = graded(stage, lambda rule: rule.hidden or visible)
    worse = graded(
        stage,
        lambda rule: visible and not rule.hidden,
        (Note(GradeNote.SCORED_ZERO, stage=stage.name),),
    )
    first, second = (gradescope.results(stage, grade) for grade in (better, worse))
    assert first["score"] > second["score"]
    assert before_publishing(first) == before_publishing(second)
    assert first["score"] == pytest.approx(sum(test["score"] for test in first["tests"]))


def test_a_flag_shows_hidden_verdicts_at_once_but_never_their_details(tiny):
    stage = tiny.stages[1]
    with zipfile.ZipFile(io.BytesIO(gradescope.autograder(tiny, stage, True))) as archive:
        assert archive.read("run_autograder").endswith(b" s02_shelf --show-hidden\n")
    results = gradescope.results(stage, graded(stage, lambda rule: not rule.hidden), True)
    _, tests, total = before_publishing(results)
    assert (len(tests), total) == (len(stage.tasks), results["score"])
    assert ("FAILED" in str(tests), "Why." in str(results)) == (True, False)
