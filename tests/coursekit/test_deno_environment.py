"""What Deno itself keeps in a job's scratch folder counts against the student's limit on files."""

import subprocess

from coursekit.site import npm
from coursestaff.sandbox.wasm import image


def test_deno_leaves_no_copy_of_itself(tmp_path):
    (script := tmp_path / "empty.mjs").touch()
    (scratch := tmp_path / "scratch").mkdir()
    subprocess.run([npm.deno(), "run", script], env=image.environment(scratch), check=True)
    assert list(scratch.iterdir()) != []
    assert [path for path in scratch.rglob("*") if path.is_file() and path.stem == "node"] == []
