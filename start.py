"""Run one of the project's commands, first setting up `.venv` if need be.

python start.py blackjack
python start.py course check 1
python start.py pytest --solutions
"""

from __future__ import annotations  # An old Python must get as far as saying that it is too old.

import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
MAKE_STUBS = ("build", "verify", "new-stage", "release", "init", "example-class")

FINDER = '''\
"""Written by start.py: lets this Python import the course's packages."""
import os
import sys

here = os.path.dirname(__file__)
root = os.path.realpath(os.path.join(os.path.realpath(here), {root!a}))
src = os.path.join(root, "src")
sys.path.insert(sys.path.index(here) if here in sys.path else 0, src)
sys.path.append(root)


def load(name):
    from importlib.machinery import PathFinder
    from importlib.util import module_from_spec

    spec = PathFinder.find_spec(name, [src, root])
    if spec is None:
        raise ModuleNotFoundError(f"No module named {{name!r}} in {{root}}", name=name)
    module = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(module)
'''


def project() -> dict[str, Any]:
    """Return the project's table in pyproject.toml."""
    import tomllib

    return dict(tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"])


def extras_for(command: list[str]) -> str:
    """Choose the optional dependencies that a command needs."""
    action = command[1] if command[1:] else ""
    if command[0] in ("pytest", "ruff") and (ROOT / "tests" / "coursekit").is_dir():
        return "[dev]"
    if command[0] == "mkdocs" or action == "site":
        return "[docs]"
    if action in MAKE_STUBS and not any("libcst" in name for name in project()["dependencies"]):
        return "[instructor]"
    return "[instructor]" if action in ("grade", "gradescope", "mark", "questions") else ""


def run_quietly(*command: str | Path) -> None:
    """Run a step of the set-up. What it prints is kept for the error, if it fails."""
    subprocess.run(
        command,
        cwd=ROOT,
        check=True,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )


def link_packages() -> None:
    """Make the course's packages importable in `.venv`, wherever the folder is.

    An installer does that with a .pth file that holds the folder's full path. Python 3.11 on
    Windows misreads a path that is not ASCII, so ours holds none. Python skips a .pth file that
    iCloud has marked as hidden, so each package also gets a module that finds the real one.
    """
    name = re.sub(r"[-_.]+", "_", project()["name"]).lower()
    names = ["stages", *(path.parent.name for path in ROOT.glob("src/*/__init__.py"))]
    for folder in (*VENV.glob("Lib/site-packages"), *VENV.glob("lib/*/site-packages")):
        for installers in folder.glob(f"*_{name}.pth"):
            installers.unlink(missing_ok=True)
        root = str(ROOT) if VENV.is_symlink() else os.path.relpath(ROOT, folder)
        files = {"_course_folder.py": FINDER.format(root=root)}
        files["_course_folder.pth"] = "import _course_folder\n"
        for package in names:
            files[f"{package}.py"] = "import _course_folder\n\n_course_folder.load(__name__)\n"
        for file, text in files.items():
            path = folder / file
            if not path.is_file() or path.read_bytes() != text.encode():
                path.write_bytes(text.encode())


def python_works() -> bool:
    """Whether the Python that `.venv` was made from is still there, at the same version."""
    test = "import os, sysconfig; os.listdir(sysconfig.get_path('purelib'))"
    try:
        run_quietly(PYTHON, "-I", "-c", test)
    except (OSError, subprocess.CalledProcessError):
        return False
    return (VENV / "pyvenv.cfg").is_file()


def was_moved() -> bool:
    """Whether a command in `.venv` would start another folder's Python: each holds a full path."""
    places = (re.escape(os.fsencode(folder)) for folder in (SCRIPTS, SCRIPTS.resolve()))
    here = re.compile(rb"""[!"' ](%b)""" % b"|".join(places), re.IGNORECASE)
    commands = (SCRIPTS / f"{name}{PYTHON.suffix}" for name in ("pip", "pytest", "course"))
    return any(path.is_file() and not here.search(path.read_bytes()) for path in commands)


def install(extras: str) -> None:
    """Make the environment and install the project, unless that is done already."""
    settings = (ROOT / "pyproject.toml").read_bytes()
    wanted = hashlib.sha256(settings + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / f"installed{extras}.txt"
    link_packages()  # First, because a .pth file that Python cannot decode stops it from starting.
    works = python_works()
    if works and stamp.is_file() and stamp.read_bytes() == wanted.encode():
        return
    print("Setting up .venv. This takes a minute, the first time only.", file=sys.stderr)
    if os.path.lexists(VENV) and (not works or was_moved()):
        print("The folder has moved or its Python has changed: making it again.", file=sys.stderr)
        if VENV.is_symlink():
            VENV.unlink()
        else:
            shutil.rmtree(VENV)
    if not any(SCRIPTS.glob("pip*")):
        # This program may have been started by the Python in the .venv that has just gone.
        run_quietly(getattr(sys, "_base_executable", sys.executable), "-m", "venv", VENV)
    # An older wheel is better than a newer release that would need a compiler.
    run_quietly(PYTHON, "-m", "pip", "install", "--quiet", "--prefer-binary", "-e", f".{extras}")
    link_packages()
    stamp.write_bytes(wanted.encode())


def main() -> int:
    """Set up, then hand over to the command."""
    if sys.version_info < (3, 11):  # noqa: UP036
        print("This course needs Python 3.11 or newer. See docs/setup.md.", file=sys.stderr)
        return 2
    command = sys.argv[1:] or ["course"]
    try:
        install(extras_for(command))
    except subprocess.CalledProcessError as error:
        sys.stderr.buffer.write(error.output)
        print("Set-up failed; the reason is above. See docs/setup.md.", file=sys.stderr)
        return 2
    except OSError as error:
        print(f"Set-up failed: {error}", file=sys.stderr)
        print("Close any program that uses .venv, and try in a new terminal.", file=sys.stderr)
        return 2
    except ValueError as error:
        print(f"pyproject.toml cannot be read: {error}. Undo the last edit.", file=sys.stderr)
        return 2
    # Ctrl-C is for the command, which gets it too and decides how to stop.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    path = f"{SCRIPTS}{os.pathsep}{os.environ.get('PATH', '')}"
    try:
        program = [str(SCRIPTS / command[0]), *command[1:]]
        return subprocess.call(program, env={**os.environ, "PATH": path})
    except FileNotFoundError:
        print(f"No command {command[0]!r}. Try course, blackjack or pytest.", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
