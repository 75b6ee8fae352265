"""The workflow in a release, with a mock in place of `python`."""

import os
import subprocess
import sys
from textwrap import dedent

import pytest

from coursestaff.release.contents import Scope, contents

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the workflow runs on Linux")


@pytest.fixture(scope="module")
def script(tiny):
    workflow = contents(tiny, Scope(1))[".github/workflows/score.yml"].decode()
    return dedent(workflow.rpartition("run: |\n")[2])


@pytest.mark.parametrize(
    ("check", "succeeds"),
    [("echo 100", True), ("echo 40; return 1", True), ("return 1", False), ("return 2", False)],
    ids=["finished", "unfinished", "crash", "broken set-up"],
)
def test_unfinished_work_is_shown_and_only_a_broken_set_up_fails(script, tmp_path, check, succeeds):
    summary = tmp_path / "summary"
    env = {**os.environ, "RUNNER_TEMP": str(tmp_path), "GITHUB_STEP_SUMMARY": str(summary)}
    done = subprocess.run(
        ["bash", "-ec", f"python() {{ {check}; }}\n{script}"], env=env, check=False
    )
    assert (done.returncode == 0, bool(summary.read_text("utf-8"))) == (succeeds, succeeds)
