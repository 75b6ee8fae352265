"""Right homework that is not built like the reference keeps its 100 on today's given files.

tests/compatibility/ shows the same for each release's reference. These are the stages that use
`Seat`, and some of these answers change its attributes themselves, as the pages allow.
"""

import json
import shutil
import tarfile
from pathlib import Path, PurePosixPath

import pytest

from ..compatibility.driving import HERE, ROOT, run, write_all

pytestmark = pytest.mark.published
ARCHIVES = sorted(HERE.glob("*/files.tar.xz"))


def other_answer(archive, stage):
    with tarfile.open(archive) as tar:
        return {
            Path("stages", stage, path.name): tar.extractfile(entry).read()
            for entry in tar
            if (path := PurePosixPath(entry.name)).match(f"course/tests/{stage}/*/right/*/*.py")
        }


@pytest.mark.parametrize("stage", ["s10_round", "s11_moves", "s12_strategy"])
@pytest.mark.parametrize("archive", ARCHIVES, ids=lambda archive: archive.parent.name)
def test_a_releases_other_right_answer_keeps_its_100(archive, stage, tmp_path):
    for settings in [ROOT / "pyproject.toml", *ROOT.glob("tests/*/stage.toml")]:
        write_all(tmp_path, {settings.relative_to(ROOT): settings.read_bytes()})
    shutil.copytree(ROOT / "tests" / stage, tmp_path / "tests" / stage, dirs_exist_ok=True)
    for part in ("stages", "solutions"):
        shutil.copytree(ROOT / "solutions", tmp_path / part)
    work = other_answer(archive, stage)
    assert work
    write_all(tmp_path, work)
    [checked] = json.loads(run("course", "check", stage, "--json", cwd=tmp_path))["stages"]
    assert (checked["score"], checked["checked_at_grading"]) == (100, 0)
