"""Grades a tiny class with this system's default sandbox, and fails at the first wrong result.

    python .ci/grading_loop.py [--no-hang] [OPTION ...]

Each OPTION goes to `course grade`, as in `--sandbox wasm`. It needs only the standard library:
start.py installs the rest, as it does for an instructor.
"""

import argparse
import json
import secrets
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from student_loop import ANSWER, CARD, PATIENCE, ROOT, UTF8, expect, in_one_test

ACCIDENTS = {
    "loop": "while True: pass",
    "crash": "import os; os._exit(0)",
    "recursion": "deeper = lambda _: list(map(deeper, [0])); deeper(0)",  # Windows' stack is small.
}
HANG = {"hang": "import itertools; sum(itertools.repeat(0))"}  # Only a kill stops it.


def readers(private: Path) -> dict[str, str]:
    """Return code that puts a file's text in a failure: through Python, and through Deno."""
    return {
        "python-reader": f"raise ValueError(open({str(private)!a}).read())",
        "deno-reader": f"import js; raise ValueError(js.Deno.readTextFileSync({str(private)!a}))",
    }


def grade(answers: dict[str, str], folder: Path, more: list[str]) -> dict[str, Any]:
    """Return each student's result for stage 1, by name."""
    for name, text in answers.items():
        path = folder / "class" / name / CARD
        path.parent.mkdir(parents=True)
        path.write_text(text, encoding="utf-8")
    options = ["--stages", "1", "--out", str(folder / "graded"), *more]
    command = [sys.executable, ROOT / "start.py", "course", "grade", folder / "class", *options]
    done = subprocess.run(command, cwd=ROOT, env=UTF8, timeout=PATIENCE, check=False)
    expect(done.returncode == 0, "course grade ends with 0", done)
    results = json.loads((folder / "graded" / "results.json").read_bytes())
    return {each["student"]["key"]: each["stages"][0] for each in results["students"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-hang", action="store_true", help="leave out the answer that hangs")
    options, more = parser.parse_known_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        (folder := Path(home, "José Ávila", "week 1")).mkdir(parents=True)
        private, secret = Path(home, "private.txt"), secrets.token_hex(8)
        private.write_text(secret, encoding="utf-8")
        faults = ACCIDENTS | readers(private) | ({} if options.no_hang else HANG)
        answers = {"right": ANSWER, "wrong": ANSWER.replace("return 10", "return 11")}
        answers |= {name: in_one_test(code) for name, code in faults.items()}
        found = grade(answers, folder, more)

        expect(found["right"]["score"] == 100, "the right answer scores 100", found["right"])
        expect(0 < found["wrong"]["score"] < 100, "the wrong one scores less", found["wrong"])
        for name in faults:
            expect(len(found[name]["failures"]) == 1, f"{name} fails only its test", found[name])
        written = [path for path in (folder / "graded").rglob("*") if path.is_file()]
        leaks = [path for path in written if secret.encode() in path.read_bytes()]
        expect(not leaks, "a file outside the sandbox is not read", leaks)


if __name__ == "__main__":
    main()
