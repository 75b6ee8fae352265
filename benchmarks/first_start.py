"""Times a student's first command against making a venv and installing pytest in it.

    python benchmarks/first_start.py

Each turn starts from a new copy of a release and of the full course. pip's own cache is warm.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PYTHON = getattr(sys, "_base_executable", sys.executable)
PIP = ".venv/Scripts/pip" if sys.platform == "win32" else ".venv/bin/pip"
TURNS = 3


def run(folder: Path, *command: str | Path, status: int = 0) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    if done.returncode != status:
        sys.exit(f"{command} failed:\n{done.stderr.decode(errors='replace')}")


def pytest_alone(folder: Path) -> float:
    folder.mkdir()
    began = time.perf_counter()
    run(folder, PYTHON, "-m", "venv", ".venv")
    run(folder, folder / PIP, "install", "--quiet", "--disable-pip-version-check", "pytest")
    return time.perf_counter() - began


def first_check(course: Path, folder: Path) -> float:
    shutil.copytree(course, folder, symlinks=True)
    began = time.perf_counter()
    run(folder, PYTHON, "start.py", "course", "check", "1", status=1)
    return time.perf_counter() - began


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        top = Path(name)
        run(ROOT, sys.executable, "-m", "coursekit", "release", top / "release", "--through", "3")
        run(ROOT, "git", "clone", "--quiet", ROOT, top / "full course")
        ratios: dict[str, list[float]] = {"release": [], "full course": []}
        for turn in range(TURNS):
            alone = pytest_alone(top / f"alone {turn}")
            for kind, found in ratios.items():
                found.append(first_check(top / kind, top / f"{kind} {turn}") / alone)
            print(f"A venv with pytest: {alone:.1f} s", flush=True)
        for kind, found in ratios.items():
            print(f"The first check in a {kind}: {statistics.median(found):.2f} times as long")


if __name__ == "__main__":
    main()
