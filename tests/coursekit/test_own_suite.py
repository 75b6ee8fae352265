"""tests/conftest.py, tried on the tiny course: no test goes quiet, and every core is used."""

import shutil
from pathlib import Path

import pytest

from coursekit.model.files import write

CI, NOT_CI = {"COURSE_CI": "1"}, {"COURSE_CI": ""}
QUIET = {
    "test_marked.py": "@pytest.mark.skipif(True, reason='no sandbox')\ndef test_it(): pass",
    "test_called.py": "def test_it(): pytest.skip('no browser')",
    "test_module.py": "pytest.importorskip('no_such_package')",
    "test_expected.py": "@pytest.mark.xfail\ndef test_it(): assert False",
}


@pytest.fixture
def project(instructor):
    shutil.copy(Path(__file__).parents[1] / "conftest.py", instructor.root / "tests")
    return instructor


def add_test(project, name, code):
    write(project.root / "tests/tools" / name, f"import pytest\n{code}\n")


def with_xdist(project, *arguments, env=NOT_CI):
    return project.python("pytest", "-pno:hypothesispytest", *arguments, env=env)


def run(project, *arguments, env=NOT_CI):
    return with_xdist(project, "--solutions", *arguments, env=env)


def test_in_ci_every_kind_of_skip_is_a_failure(project):
    for name, code in QUIET.items():
        add_test(project, name, code)
    assert run(project, "tests/tools").returncode == 0
    done = run(project, "tests/tools", "--continue-on-collection-errors", env=CI)
    assert done.returncode == 1
    assert "2 failed, 2 errors" in done.said
    assert "every test must run and pass. Skipped: no sandbox" in done.said


@pytest.mark.parametrize("ignored", ["tools", "tools/test_it.py"])
def test_in_ci_what_is_left_out_is_a_failure(project, ignored):
    add_test(project, "test_it.py", "def test_it(): pass")
    project.append("tests/conftest.py", f"collect_ignore = [{ignored!r}]")
    assert run(project, "--collect-only").returncode == 0
    done = run(project, "--collect-only", env=CI)
    assert done.returncode != 0
    assert f"{Path(ignored)} is left out" in done.said


def test_only_a_declaration_switches_off_the_tests_of_the_published_stages(project):
    add_test(project, "test_it.py", "@pytest.mark.published\ndef test_it(): assert False")
    done = run(project, "tests/tools", env=CI)
    assert (done.returncode, "create tests/adapted.txt" in done.said) == (1, True)
    write(project.root / "tests/adapted.txt", "")
    done = run(project, "tests/tools", env=CI)
    assert (done.returncode, "tests/adapted.txt says" in done.said) == (0, True)


@pytest.fixture
def two_cores(project):
    project.append("tests/conftest.py", "def cores(): return 2")
    return project


def points(done):
    return done.stdout.partition("points for the reference")[2].splitlines()[1:-1]


@pytest.mark.long
def test_the_whole_run_uses_every_core_and_shows_the_same_points(two_cores):
    two_cores.append("solutions/s04_desk/desk.py", "Desk.can_lend = lambda *_: True")
    together, alone = run(two_cores), run(two_cores, "-n0")
    assert ("2 workers" in together.said, "workers" in alone.said) == (True, False)
    assert together.returncode == alone.returncode == 1
    assert sum("100 / 100" in line for line in points(alone)) == 3
    assert points(together) == points(alone)


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["--solutions", "tests/s01_book"],
        ["--solutions", "--pdb"],
        ["--solutions", "-pno:xdist"],
    ],
    ids=" ".join,
)
def test_other_runs_stay_in_one_process(two_cores, arguments):
    done = with_xdist(two_cores, *arguments)
    assert (done.returncode, "workers" in done.said) == (0, False), done.said
    assert points(done)
