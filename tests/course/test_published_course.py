"""The course as it stands can be released, installed and run, whatever its stages now are."""

import ast
import json
import subprocess
import sys
import zipfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from coursekit.handin.answers import AnswerFinder
from coursekit.model.course import load_course
from coursestaff.autograde.tampering import tampering
from coursestaff.intake.submissions import find_submissions
from coursestaff.release.contents import Scope
from coursestaff.release.release import release

from ..coursekit.harness import Workspace, answers_to

COURSE = load_course(Path(__file__).parents[2])
FIRST, LAST = COURSE.graded[0], COURSE.stages[-1]


@pytest.fixture
def released(tmp_path):
    def released(*scope, **more):
        release(COURSE, tmp_path / "release", Scope(*scope, **more))
        return Workspace(tmp_path / "release", COURSE)

    return released


def squeezed(text):
    return "".join(text.split())


def bodies(source):
    """Yield the code of each function that is long enough not to be written twice by chance."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef):
            code = node.body[1:] if ast.get_docstring(node) else node.body
            lines = source.split("\n")[code[0].lineno - 1 : node.end_lineno] if code else []
            if len(lines) >= 4:
                yield squeezed("".join(lines))


def test_a_release_holds_no_answer_and_no_benchmark(released):
    files = released(LAST.number).snapshot()
    assert not [path for path in files if "instructor/" in path or path.startswith("solutions/")]
    everything = squeezed(b"".join(files.values()).decode("utf-8", "ignore"))
    pointers = (b"benchmarks/", b"benchmarks.md")
    assert [p for p in files if any(x in p.encode() + files[p] for x in pointers)] == []
    answers = {b for s in COURSE.graded for text in answers_to(s).values() for b in bodies(text)}
    assert answers
    assert [body for body in answers if body in everything] == []


def test_the_site_of_a_release_builds_and_its_index_leaks_nothing(released):
    space = released(FIRST.number)
    done = space.python("mkdocs", "build", "--strict", "--quiet")
    assert done.returncode == 0, done.said
    index = json.loads(space.read("site/search/search_index.json"))
    places = " ".join(entry["location"] for entry in index["docs"])
    listed = [stage for stage in COURSE.stages if f"{stage.name}/" in places]
    assert listed == [stage for stage in COURSE.stages if stage.number <= FIRST.number]
    assert "instructor" not in places


@pytest.mark.parametrize("stage", COURSE.stages, ids=lambda stage: stage.name)
def test_every_demo_runs_on_the_reference(stage):
    done = Workspace(COURSE.root).course_process("demo", stage.name, "--solutions", typed="10\ns\n")
    assert (done.returncode, bool(done.stdout)) == (0, True), done.said


def test_no_right_answer_is_taken_for_tampering():
    answers = [
        *COURSE.root.glob("solutions/*/[a-z]*.py"),
        *COURSE.root.glob("tests/*/instructor/right/*/*.py"),
    ]
    assert answers
    assert [flag for p in answers for flag in tampering(p.name, p.read_text("utf-8"))] == []


def test_the_courses_own_files_raise_no_note_or_flag(released, tmp_path):
    released(LAST.number, LAST.number, hidden_tests=True).solve(FIRST.name)
    intake = AnswerFinder(COURSE)
    with ExitStack() as stack:
        [submission] = find_submissions(tmp_path, intake.exercises, (), stack)
        work = intake.take(submission.entries())
    assert set(work.files) == {f"{FIRST.name}/{name}" for name in FIRST.exercises}
    assert (work.notes, work.flags) == ([], [])


def test_loose_files_are_all_taken_though_they_import_each_other(tmp_path):
    exercises = [(stage, name) for stage in COURSE.stages for name in stage.exercises]
    for stage, name in exercises:
        (tmp_path / name).write_bytes((stage.reference / name).read_bytes())
    intake = AnswerFinder(COURSE)
    with ExitStack() as stack:
        [submission] = find_submissions(tmp_path, intake.exercises, (), stack)
        work = intake.take(submission.entries())
    assert set(work.files) >= {f"{stage.name}/{name}" for stage, name in exercises}


def unpacked_wheel(project, folder):
    """Build a wheel, and return the environment in which it is the installed package."""
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=project, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "lib")
    return {"PYTHONPATH": str(folder / "lib")}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return unpacked_wheel(COURSE.root, tmp_path_factory.mktemp("wheel"))


def test_the_wheel_has_neither_the_staffs_generators_nor_the_slides(wheel):
    bundled = Path(wheel["PYTHONPATH"]) / "coursekit/bundled"
    for pattern in ("tests/*/instructor/exam.toml", "docs/instructor/slides/*"):
        assert list(COURSE.root.glob(pattern))
        assert not list(bundled.glob(pattern))


def test_the_wheel_makes_a_working_copy(wheel, tmp_path):
    packages = {p.name for p in Path(wheel["PYTHONPATH"]).glob("*/") if "-" not in p.name}
    assert packages == {*COURSE.packages, "coursestaff"}
    assert Workspace(tmp_path).course_process("init", "mine", env=wheel).returncode == 0
    mine = Workspace(tmp_path / "mine", COURSE)

    def score():
        done = mine.course_process("check", FIRST.name, "--json", env=wheel)
        return json.loads(done.stdout)["stages"][0]["score"]

    assert score() == 0
    mine.solve(FIRST.name)
    assert score() == FIRST.points
    assert not list(mine.root.rglob("bundled"))


@pytest.mark.published
def test_the_wheel_plays(wheel, tmp_path):
    done = Workspace(tmp_path).python("casino", "--cards", "AS 2H KD 3C", typed="10\n", env=wheel)
    assert "$15.00" in done.said


def test_a_release_installs_and_works_alone(released, tmp_path):
    space = released(FIRST.number).solve(FIRST.name)
    env = unpacked_wheel(space.root, tmp_path)
    assert space.course_process("check", FIRST.name, env=env).returncode == 0
    assert "classic rules" in space.python("casino", env=env).stdout


@pytest.mark.published
def test_the_game_runs_on_the_students_stages_or_names_what_is_unfinished(released):
    space = released(12).solve(1, 2, 3, 4, 7, 8, 9, 10, 11)
    done = space.python("casino", "--mine")
    assert (done.returncode, "s12_strategy" in done.stderr) == (2, True)
    assert "AlwaysStand.move" in done.stderr
    space.solve(12).append("settlement.py", "def payout(result, stake, rules): return stake * 5")
    assert "You win $40.00" in space.python("casino", "--cards", "KS 9H QD 8C", typed="10\n").said
    space.edit("settlement.py", "stake * 5", "stake.oops")
    said = space.python("casino", "--cards", "KS 9H QD 8C", typed="10\n").said
    assert "Stage 10: Round failed in payout" in said
