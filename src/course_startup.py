"""Runs as the course's Python starts, so that an editor's Run button does the right thing.

It is in no package and imports none of ours: `course update` loads another release's tools in this
Python. It uses `os.path`, because every start would pay for importing pathlib.
"""

# ruff: noqa: PTH109, PTH112, PTH113, PTH118, PTH120, PTH123, PTH206
import atexit
import os
import sys
from contextlib import suppress


def course_around(path: str) -> str | None:
    """Return the top of the course that holds a file or folder."""
    while not all(os.path.isdir(os.path.join(path, part)) for part in (".course", "stages")):
        if os.path.dirname(path) == path:
            return None
        path = os.path.dirname(path)
    return path


def leave_the_old_folder(program: str | None) -> None:
    """Import `stages` from the course in use. A copied `.venv` starts the original's Python."""
    home = course_around(os.path.realpath(__file__))
    is_command = program is not None and is_installed(program)
    in_use = course_around(program) if program and not is_command else None
    in_use = in_use or course_around(os.path.realpath(os.getcwd()))
    if in_use in (None, home):
        return
    # A command finds its stages itself, and staff run commands in folders that they do not trust.
    instead = [] if is_command or sys.flags.safe_path else [in_use]
    kept = [entry for entry in sys.path if os.path.realpath(entry) != home]
    if kept != sys.path:
        sys.path[:] = [*kept, *instead]


def is_installed(program: str) -> bool:
    """Whether this is a command of an environment, such as `course` or `pytest`."""
    environment = os.path.dirname(os.path.dirname(program))
    is_venv = os.path.isfile(os.path.join(environment, "pyvenv.cfg"))
    return is_venv or environment == os.path.realpath(sys.prefix)


def advise(program: str) -> None:
    """Say how to test a stage, if running this file could not show anything."""
    root = course_around(program)
    parts = os.path.relpath(program, root).split(os.sep) if root else []
    if len(parts) < 3 or not os.path.isdir(os.path.join(str(root), "stages", parts[1])):
        return
    top, stage, file = parts[0], parts[1], parts[-1]
    if top not in ("stages", "tests") or not only_defines(program):
        return
    key = stage.removeprefix("lab_") if stage.startswith("lab_") else stage[1:3].lstrip("0")
    step = f"In a terminal, run `course check {key}`."
    if top == "tests":
        print(f"Running {file} by itself runs no test. {step}", file=sys.stderr, flush=True)
        os._exit(2)  # While Python starts, it reports SystemExit as a crash.
    atexit.register(say_unless_failed, f"{file} ran with no error, but no test was run. {step}")


def only_defines(program: str) -> bool:
    """Whether no statement outside a file's classes and functions is a call, as `main()` is."""
    import ast

    with open(program, "rb") as stream:
        statements = ast.parse(stream.read()).body
    others = (each for each in statements if not isinstance(each, ast.ClassDef | ast.FunctionDef))
    return not any(
        isinstance(node, ast.Raise)
        or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Call))
        for each in others
        for node in ast.walk(each)
    )


def say_unless_failed(text: str) -> None:
    """Print a last line, except after a traceback."""
    if not hasattr(sys, "last_value"):
        print(text, file=sys.stderr)


def main() -> None:
    """Look at what this Python was asked to run. Python itself reports a file that is at fault."""
    with suppress(OSError, SyntaxError, ValueError):
        program = os.path.realpath(sys.argv[0]) if os.path.isfile(sys.argv[0]) else None
        leave_the_old_folder(program)
        if program:
            advise(program)


if not sys.flags.isolated:
    main()
