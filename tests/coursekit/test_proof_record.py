""".ci/verify.py passes over a stage only if nothing that its proof runs has changed."""

import importlib.util
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def script():
    spec = importlib.util.spec_from_file_location("ci_verify", ROOT / ".ci/verify.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture
def ci(script, instructor):
    """Run the script on a recorded course. Return its status, and the stages that it tried."""
    junk = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "src", instructor.root / "src", ignore=junk)

    def run(*, recording=False, failing=None):
        tried = []

        def prove(stage):
            tried.append(stage.number)
            return stage.number != failing

        script.prove = prove
        return script.main(instructor.root / ".ci/verified.json", recording=recording), tried

    assert run(recording=True) == (0, [1, 2, 3, 4])
    return run


def test_a_changed_stage_is_proved_again_with_those_after_it(ci, instructor):
    instructor.append("src/coursestaff/lms/moodle.py", "# No proof runs this.")
    assert ci() == (0, [1])
    instructor.append(f"solutions/{instructor.load().stage('3').name}/__init__.py", "# New")
    assert ci() == (0, [1, 3, 4])
    assert ci(failing=4) == (1, [1, 3, 4])


@pytest.mark.parametrize(
    "tool",
    ["coursekit/run/job.py", "coursekit/testing/checks.py", "coursestaff/authoring/stubs.py"],
)
def test_changed_tools_fail_until_every_stage_is_proved_again(ci, instructor, tool):
    instructor.append(f"src/{tool}", "# New")
    assert ci() == (1, [])
    assert ci(recording=True, failing=2) == (1, [1, 2, 3, 4])
    assert ci() == (0, [1, 2])
