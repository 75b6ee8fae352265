"""What is done with a release, both when it is pinned and when today's tools are compared."""

import csv
import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SCRIPTS = Path(sys.executable).parent

# Any answer that does not fit its question is asked again, so one cycle suits every deal.
ANSWERS = "10\ny\np\nd\ns\n10\nn\nh\ns\n10\nr\ns\n" * 25
GAMES = {
    "casino": ["--seed", "7", "--hands", "2", "--bots", "3"],
    "classic": ["--seed", "8", "--rules", "classic"],
}
SIMULATION = ["simulate", "--json", "--seed", "1", "--rounds", "1000", "--jobs", "1"]
SIMULATION += ["--strategy", "basic", "--strategy", "hilo"]
GRADING = ["--stages", "1-2", "--jobs", "1", "--no-isolation"]


def run(program, *arguments, cwd, typed="", status=0, env=None):
    """Run a command as a person would, and return what it prints."""
    ours = ("PYTHONPATH", "PYTEST_", "GIT_")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    done = subprocess.run(
        [str(SCRIPTS / program), *map(str, arguments)],
        cwd=cwd,
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env=inherited | {"PYTHONUTF8": "1"} | (env or {}),
        timeout=600,
    )
    shown = f"{program} {arguments}\n{done.stdout}\n{done.stderr}"
    assert done.returncode == status, shown
    assert "Traceback" not in done.stderr, shown  # A crash has the same status as a failed check.
    return done.stdout


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def read_csv(path):
    return list(csv.DictReader(io.StringIO(path.read_text(encoding="utf-8"))))


def history(file, *options, cwd, program="blackjack", env=None):
    """Play a game, and return every round in the history file afterwards."""
    run(program, "--plain", "--history", file, *options, cwd=cwd, typed=ANSWERS, env=env)
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


def amounts(text):
    """Every sum of money in some text, without the words around it."""
    return re.findall(r"[-+]?\$[\d,]+\.\d\d", text)


def homework(course, stage="s*"):
    """The reference's exercise files, by the path that a student has them at."""
    paths = read_json(course / ".course" / "stubs.json")["files"]
    return {
        path: (course / path.replace("stages", "solutions", 1)).read_bytes()
        for path in paths
        if Path(path).parent.match(stage)
    }


def write_all(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
