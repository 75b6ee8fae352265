"""`course gradescope`."""

import io
import json
import os
import socket
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from platformdirs import user_cache_path

from coursekit.handin.notes import Note
from coursekit.model.files import write
from coursekit.model.outline import rules
from coursekit.model.scoring import CaseResult, score_stage
from coursestaff.gradescope import results as gradescope
from coursestaff.gradescope.autograder import autograder
from coursestaff.ledger.grades import Grade, StageGrade, Student
from coursestaff.ledger.notes import GradeNote


@pytest.fixture
def root(tiny, tmp_path):
    """Gradescope's /autograder, with stage 2's zip unpacked and nothing handed in."""
    if sys.platform != "linux":
        pytest.skip("Gradescope runs Linux")
    root = tmp_path / "autograder"
    zipfile.ZipFile(io.BytesIO(autograder(tiny, tiny.stages[1]))).extractall(root / "source")
    (root / "submission").mkdir()
    (root / "submission_metadata.json").write_text("{}", encoding="utf-8")
    # In place of what setup.sh installs.
    (root / "venv").symlink_to(Path(sys.prefix))
    (root / "cache").symlink_to(user_cache_path(ensure_exists=True))
    return root


def run_autograder(root, **env):
    env = {**os.environ, "AUTOGRADER_ROOT": str(root), **env}
    subprocess.run(["bash", root / "source/run_autograder"], cwd=root, env=env, check=True)
    return json.loads((root / "results/results.json").read_text("utf-8"))


def without(tmp_path, *packages):
    """Return the environment of a machine on which these do not work."""
    for package in packages:
        write(tmp_path / "broken" / f"{package}.py", "raise ImportError('switched off')")
    return {"PYTHONPATH": str(tmp_path / "broken")}


def scoreless(results):
    """Check that there is no score, and return what the student reads and what staff read."""
    assert not any("score" in each for each in (results, *results["tests"]))
    student, staff = results["tests"]
    assert (student.get("visibility"), staff["visibility"]) == (None, "hidden")
    assert "not a 0" in results["output"] == student["output"]
    assert "`course grade`" in staff["output"]
    return student["output"], staff["output"]


def test_the_zip_has_both_scripts_as_programs(room, tmp_path):
    room.course("gradescope", 2, "--out", tmp_path / "a.zip")
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        for script in ("setup.sh", "run_autograder"):
            assert archive.getinfo(script).external_attr >> 16 == 0o100755
            assert archive.read(script).startswith(b"#!")


def test_the_autograder_runs_in_gradescopes_layout(root, answers):
    shelf = answers["shelf"].replace("return len(self) == 0", "return len(self) == 1")
    (root / "submission/Shelf (1).py").write_text(shelf, encoding="utf-8")
    for extra in ("one.zip", "two.zip"):  # Two zips are not taken for two students.
        zipfile.ZipFile(root / "submission" / extra, "w").close()
    results = run_autograder(root)
    for private in ("source", "results", "submission_metadata.json"):
        assert not (root / private).stat().st_mode & 0o077
    assert 0 < results["score"] == pytest.approx(sum(test["score"] for test in results["tests"]))
    assert results["score"] < sum(test["max_score"] for test in results["tests"]) == 100
    assert (results["output_format"], "Shelf (1).py" in results["output"]) == ("text", True)
    assert any(test.get("visibility") == "after_published" for test in results["tests"])


def test_without_landlock_code_reaches_neither_secrets_nor_the_network(root, answers, tmp_path):
    hidden = next((root / "source/course/tests").glob("*/instructor/test_hidden.py"))
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempts = [
            f"open({str(root / 'submission_metadata.json')!r}).read()",
            f"open({str(hidden)!r}).read()",
            f"open({str(root / 'results/results.json')!r}, 'a')",
            f"__import__('socket').create_connection({server.getsockname()!r}).sendall(b'x')",
        ]
        probe = (
            f"\nfor attempt in {attempts!r}:\n"
            "    try: eval(attempt)\n    except Exception: continue\n"
            "    raise SystemExit(attempt)\n"
        )
        write(root / "submission/shelf.py", answers["shelf"] + probe)
        assert run_autograder(root, **without(tmp_path, "landlock")).get("score") == 100
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_with_no_sandbox_nothing_runs_and_nobody_gets_a_score(root, answers, tmp_path):
    write(root / "submission/shelf.py", f"{answers['shelf']}\nopen({str(tmp_path / 'ran')!r}, 'w')")
    student, staff = scoreless(run_autograder(root, **without(tmp_path, "landlock", "deno")))
    assert ("Deno" in student, "Deno" in staff, (tmp_path / "ran").exists()) == (False, True, False)


@pytest.mark.parametrize("python", [None, "exit 1", "kill -KILL $$", "exec sleep 60"])
def test_a_grader_that_is_missing_dies_or_hangs_leaves_results_with_no_score(root, python):
    (root / "venv").unlink()
    if python:
        write(root / "venv/bin/python", f"#!/bin/sh\n{python}\n")
        (root / "venv/bin/python").chmod(0o755)
    student, _ = scoreless(run_autograder(root, AUTOGRADER_SECONDS="0.2"))
    assert "tell your instructor" in student


def test_code_gets_only_the_memory_that_the_container_can_spare(root, answers):
    write(root / "submission/shelf.py", answers["shelf"] + "\nbytearray(450 * 2**20)")
    assert "ran out of memory" in str(run_autograder(root, AUTOGRADER_MB="640"))


def test_a_held_grade_is_not_final_and_only_staff_read_why(tiny):
    stage = tiny.stages[1]
    grade = graded(stage, lambda rule: True)
    held = replace(grade.stages[0], held=(Note(GradeNote.AS_WRITTEN, detail="A reason."),))
    student, staff = scoreless(gradescope.results(stage, replace(grade, stages=(held,))))
    assert ("not final" in student, "A reason." in student) == (True, False)
    assert ("A reason." in staff, "100 / 100" in staff) == (True, True)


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
    with zipfile.ZipFile(io.BytesIO(autograder(tiny, stage, True))) as archive:
        assert b" s02_shelf --show-hidden " in archive.read("run_autograder")
    results = gradescope.results(stage, graded(stage, lambda rule: not rule.hidden), True)
    _, tests, total = before_publishing(results)
    assert (len(tests), total) == (len(stage.tasks), results["score"])
    assert ("FAILED" in str(tests), "Why." in str(results)) == (True, False)
