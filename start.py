"""Run one of the project's commands, first setting up `.venv` if need be.

python start.py blackjack
python start.py course check 1
python start.py pytest --solutions
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")


def extras_for(command: list[str]) -> str:
    """Choose the optional dependencies that a command needs."""
    if command[0] in ("pytest", "ruff") and (ROOT / "tests" / "coursekit").is_dir():
        return "[dev]"
    if command[0] == "mkdocs" or command[1:2] == ["site"]:
        return "[docs]"
    return "[instructor]" if command[1:2] in (["grade"], ["gradescope"]) else ""


def install(extras: str) -> None:
    """Make the environment and install the project, unless that is done already."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / f"installed{extras}.txt"
    if stamp.is_file() and stamp.read_text(encoding="utf-8") == wanted:
        return
    print("Setting up .venv. This takes a minute, the first time only.", file=sys.stderr)
    if not any(SCRIPTS.glob("pip*")):
        subprocess.run([sys.executable, "-m", "venv", str(VENV)], check=True)
    pip = [str(SCRIPTS / "python"), "-m", "pip", "install", "--quiet", "-e", f".{extras}"]
    subprocess.run(pip, cwd=ROOT, check=True, stdin=subprocess.DEVNULL, stdout=sys.stderr)
    stamp.write_text(wanted, encoding="utf-8")


def main() -> int:
    """Set up, then hand over to the command."""
    if sys.version_info < (3, 11):  # noqa: UP036
        print("This course needs Python 3.11 or newer. See docs/setup.md.", file=sys.stderr)
        return 2
    command = sys.argv[1:] or ["course"]
    try:
        install(extras_for(command))
        # Ctrl-C is for the command, which gets it too and decides how to stop.
        signal.signal(signal.SIGINT, lambda number, frame: None)
        path = f"{SCRIPTS}{os.pathsep}{os.environ.get('PATH', '')}"
        program = [str(SCRIPTS / command[0]), *command[1:]]
        return subprocess.call(program, env={**os.environ, "PATH": path})
    except subprocess.CalledProcessError:
        print("Set-up failed; the reason is above. See docs/setup.md.", file=sys.stderr)
    except FileNotFoundError:
        print(f"No command {command[0]!r}. Try course, blackjack or pytest.", file=sys.stderr)
    return 2


if __name__ == "__main__":
    sys.exit(main())
