"""`course gradescope`."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest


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
    env = {**os.environ, "AUTOGRADER_ROOT": str(root)}
    subprocess.run(["bash", root / "source/run_autograder"], cwd=root, env=env, check=True)
    results = json.loads((root / "results/results.json").read_text("utf-8"))
    assert 0 < results["score"] == pytest.approx(sum(test["score"] for test in results["tests"]))
    assert results["score"] < sum(test["max_score"] for test in results["tests"]) == 100
    assert (results["output_format"], "Shelf (1).py" in results["output"]) == ("text", True)
