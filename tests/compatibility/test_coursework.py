"""Today's tools on a release's own stages, with what its students and instructors stored."""

import json
import re
import shutil
import zipfile

import pytest

from coursekit.model.course import load_course

from .comparing import assert_kept, files_in
from .driving import GRADING, HERE, ROOT, homework, read_csv, read_json, run, write_all


def results_in(graded):
    found = {path.name: read_csv(path) for path in graded.glob("*.csv")}
    found |= {name: read_json(graded / name) for name in ("results.json", "adjustments.json")}
    return found | {"feedback": sorted(path.name for path in graded.glob("feedback/*.html"))}


def without_the_absent(results):
    """The first release gave them no row, and the second spelt their keys as the gradebook does."""
    students = results["results.json"]["students"]
    while students[-1].get("absent"):
        results["feedback"].remove(f"{students.pop()['student']['slug']}.html")
        results["grades.csv"].pop()
    return results


def test_a_students_folder_keeps_its_score_its_hints_and_what_it_borrowed(old, pinned):
    student = old("student")
    work = files_in(student / "stages")
    checked = json.loads(run("course", "check", 5, "--json", cwd=student, status=1))
    assert_kept(read_json(pinned / "printed.json")["check"], checked)
    assert "Hint 2 of" in run("course", "hint", 5, cwd=student)
    lent = json.loads(run("course", "check", 2, "--json", cwd=student))
    assert lent["stages"][0]["borrowed"]
    assert files_in(student / "stages") == work


def test_a_students_folder_keeps_its_criteria(old):
    student = old("student")
    stored = student / "tests/s01_card/criteria.json"
    names = [each["name"] for each in read_json(stored)["criteria"]] if stored.exists() else []
    assert [each.name for each in load_course(student).stages[0].criteria] == names


def test_the_same_work_is_packed_as_before(old, tmp_path):
    run("course", "submit", "--out", tmp_path / "new.zip", cwd=old("student"))
    before, now = zipfile.Path(old("submission.zip")), zipfile.Path(tmp_path / "new.zip")
    label = json.loads((before / "submission.json").read_bytes())
    assert_kept(label, json.loads((now / "submission.json").read_bytes()))
    for path in label["files"]:
        assert (now / path).read_bytes() == (before / path).read_bytes()


def test_a_regrade_of_old_submissions_keeps_the_scores_and_the_adjustments(old):
    graded = old("graded")
    before, sources = results_in(graded), files_in(graded / "sources")
    for name in ("grades.csv", "results.json"):
        (graded / name).unlink()
    run("course", "grade", old("class"), "--out", graded, *GRADING, cwd=old("course"))
    assert_kept(before, results_in(graded))
    assert files_in(graded / "sources") == sources


def test_an_lms_download_fills_the_same_gradebook(old, tmp_path):
    example, out = old("example"), tmp_path / "out"
    options = ["--gradebook", example / "gradebook.csv", "--adjust", example / "adjust.csv"]
    options += ["--out", out, "--stages", 1, "--jobs", 1, "--no-isolation"]
    run("course", "grade", example / "submissions.zip", *options, cwd=old("course"))
    assert_kept(*map(without_the_absent, (results_in(example / "graded"), results_in(out))))


def test_a_student_can_be_added_to_old_results(old, tmp_path):
    graded, course = old("graded"), old("course")
    before = results_in(graded)
    write_all(
        late := tmp_path / "late",
        {"zz/card.py": (course / "solutions/s01_card/card.py").read_bytes()},
    )
    run("course", "grade", late, "--out", graded, "--add", *GRADING, cwd=course)
    now = results_in(graded)
    assert now["grades.csv"].pop()["s01_card"] == "100"
    now["results.json"]["students"].pop()
    now["feedback"].remove("zz.html")
    assert_kept(before, now)


def test_old_results_open_with_no_download_and_are_kept_aside(old):
    graded = old("graded")
    before, sheet = results_in(graded), (graded / "grades.csv").read_bytes()
    printed = run("course", "grade", "--out", graded, "--no-isolation", cwd=old("course"))
    assert "have changed" not in printed
    assert_kept(before, results_in(graded))
    assert (graded / "before-upgrade/grades.csv").read_bytes() == sheet
    assert not (graded / "submissions.json").exists()


@pytest.mark.parametrize("pinned", [HERE / "611eae6"], indirect=True, ids=["611eae6"])
def test_a_settled_week_keeps_its_grades_whatever_is_given_again(old):
    week, course = old("week"), old("course")
    graded = week / "graded"
    before, upload = results_in(graded), (graded / "gradebook.csv").read_bytes()

    def regrade(*given):
        printed = run("course", "grade", *given, "--out", graded, "--no-isolation", cwd=course)
        assert "have changed" not in printed
        return results_in(graded)

    assert_kept(before, regrade() | {"gradebook.csv": before["gradebook.csv"]})
    assert not {"gradebook.csv", "policy.json"} & {path.name for path in graded.iterdir()}
    assert (graded / "before-upgrade/gradebook.csv").read_bytes() == upload
    sheets = ["--gradebook", week / "gradebook.csv", "--adjust", week / "adjust.csv"]
    assert_kept(before, regrade(week / "submissions.zip", *sheets, "--penalty-by", "course"))
    assert len(read_csv(graded / "attempts.csv")) == len(before["grades.csv"])


def test_a_stage_from_new_stage_still_builds_and_verifies(old):
    course = old("extended")
    run("course", "build", "side_bets", cwd=course)
    assert "Stage 13" in run("course", "verify", "side_bets", cwd=course)


def test_a_release_folder_can_be_installed_by_update(old):
    student, release = old("student"), old("release")
    work = files_in(student / "stages")
    (student / "tests/s01_card/test_card.py").unlink()
    run("course", "update", release, cwd=student)
    assert files_in(student / "tests") == files_in(release / "tests")
    assert files_in(student / "stages") == work


def test_the_old_suites_still_run(old):
    """An instructor's own suites are like these. Stage 6's uses names that no page shows."""
    course = old("course")
    suites = [path for path in sorted(course.glob("tests/s*")) if path.name != "s06_testing"]
    printed = run("pytest", "--solutions", "-q", *suites, cwd=course)
    assert len(re.findall(r"^Stage \d+: .* 100 / 100", printed, re.MULTILINE)) == 11


@pytest.mark.published
@pytest.mark.parametrize("number", range(1, 13))
def test_right_homework_keeps_its_100(old, tmp_path, number):
    """As at grading: today's hidden tests too, and today's reference for the earlier stages."""
    today, stage = tmp_path / "today", f"s{number:02}_*"
    [suite] = ROOT.glob(f"tests/{stage}")
    shutil.copytree(suite, today / "tests" / suite.name)
    for settings in ROOT.glob("tests/*/stage.toml"):
        write_all(today, {settings.relative_to(ROOT): settings.read_bytes()})
    for part in ("stages", "solutions"):
        shutil.copytree(ROOT / "solutions", today / part)
    shutil.copy(ROOT / "pyproject.toml", today)
    work = homework(old("course"), stage)
    assert work
    write_all(today, work)
    [checked] = json.loads(run("course", "check", number, "--json", cwd=today))["stages"]
    assert (checked["score"], checked["checked_at_grading"]) == (100, 0)


@pytest.mark.published
@pytest.mark.parametrize("pinned", [HERE / "611eae6"], indirect=True, ids=["611eae6"])
@pytest.mark.parametrize(("lab", "tasks"), [("lab_refactoring", "1-7"), ("lab_capstone", "1-8")])
def test_a_finished_lab_keeps_full_marks_on_the_tasks_that_it_had(old, tmp_path, lab, tasks):
    files = (old("course") / "solutions" / lab).glob("*.py")
    write_all(tmp_path / "class/zz/stages" / lab, {path.name: path.read_bytes() for path in files})
    options = ["--stages", lab, "--tasks", tasks, "--out", tmp_path / "out", "--no-isolation"]
    run("course", "grade", tmp_path / "class", *options, cwd=ROOT)
    [graded] = read_json(tmp_path / "out/results.json")["students"][0]["stages"]
    assert graded["score"] == graded["max_score"] >= 90
