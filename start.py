"""Run one of the project's commands, first installing in `.venv` whatever it needs.

python start.py blackjack
python start.py course check 1
python start.py pytest --solutions

To bring a release into your own course folder, run that release's copy of this file there:

python PATH/TO/RELEASE/start.py update
"""

from __future__ import annotations  # An old Python must get as far as saying that it is too old.

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
INSTALLED = VENV / "installed.txt"
PACKED = ROOT / ".course" / "tools"
"""Where a release has its tools. The full course has them in src/."""

AUTHORING = {"build", "verify", "new-stage", "release", "init"}
TEACHING = {"grade", "gradescope", "mark", "questions", "exam", "slides", "term", "example-class"}
TOURNAMENT = "--plugin FOLDER"
"""Counts as a word of any command that gives `--plugin` a folder, whose entries are confined."""
ONLY_FOR = {
    "grandalf": {"explain", "diagram", "site", *AUTHORING, *TEACHING},
    "libcst": {*AUTHORING, *TEACHING},
    "markdown": {*AUTHORING, *TEACHING},
    "matplotlib": {"--chart"},
    "mypy": {"--types", "--compile"},
    "ruamel-yaml": {"site", *AUTHORING, *TEACHING},
    "setuptools": {"--compile"},
    "textual": {"blackjack"},
    "tomlkit": {*AUTHORING, *TEACHING},
    "watchfiles": {"watch"},
}
"""The dependencies that wait until a command has one of these words. The rest are for all."""
EXTRAS_FOR = {
    "chart": {"--chart"},
    "docs": {"site", "mkdocs"},
    "instructor": {*TEACHING, TOURNAMENT},
}

FINDER = '''\
"""Written by start.py: lets this Python import the course's packages, and run its commands."""
import os
import sys

here = os.path.dirname(__file__)
root = os.path.realpath(os.path.join(os.path.realpath(here), {root!a}))
tools = os.path.normpath(os.path.join(root, {tools!a}))
sys.path.insert(sys.path.index(here) if here in sys.path else 0, tools)
sys.path.append(root)
if os.path.isfile(os.path.join(tools, "course_startup.py")):
    import course_startup


def load(name):
    from importlib.machinery import PathFinder
    from importlib.util import module_from_spec

    others = [each for each in sys.path if not os.path.isfile(os.path.join(each, name + ".py"))]
    spec = PathFinder.find_spec(name, [tools, *others])
    if spec is None:
        raise ModuleNotFoundError(f"No module named {{name!r}}", name=name)
    module = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(module)


def launch(name):
    import runpy

    return runpy.run_path(os.path.join(root, "start.py"))["launch"](name)
'''
UPDATER = (
    "import sys; sys.path.insert(0, sys.argv.pop(1)); import coursekit.cli.updating as u; u.main()"
)


def project() -> dict[str, Any]:
    """Return the project's table of settings. A release's tools have a copy that nobody edits."""
    import tomllib

    settings = PACKED / "project.toml" if PACKED.is_dir() else ROOT / "pyproject.toml"
    return dict(tomllib.loads(settings.read_text(encoding="utf-8-sig"))["project"])


def name_of(requirement: str) -> str:
    """Return the package that a line such as `ruamel.yaml>=0.18` asks for."""
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement)[0]).lower()


def words_of(command: list[str]) -> set[str]:
    """Return the words of a command that can call for a package."""
    words = {word.partition("=")[0] for word in command}
    parts = [part for word in command for part in word.split("=", 1)]
    for index, part in enumerate(parts[:-1]):
        if part == "--plugin" and Path(parts[index + 1]).is_dir():
            words.add(TOURNAMENT)
    return words


def requirements_for(command: list[str]) -> list[str]:
    """Choose the packages that a command needs."""
    settings, words = project(), words_of(command)
    optional = settings.get("optional-dependencies", {})
    extras = [extra for extra, triggers in EXTRAS_FOR.items() if words & triggers]
    folders = re.findall(r"\btests[/\\](\w+)", " ".join(command))
    only_suites = folders and all(re.match(r"(s\d\d|lab)_", folder) for folder in folders)
    if "dev" in optional and words & {"pytest", "ruff"} and not only_suites:
        lines, extras = list(settings["dependencies"]), [*EXTRAS_FOR, "dev"]
    else:
        waiting = {name for name, triggers in ONLY_FOR.items() if not words & triggers}
        lines = [line for line in settings["dependencies"] if name_of(line) not in waiting]
    lines += [line for extra in extras for line in optional.get(extra, ())]
    return [line for line in lines if name_of(line) != name_of(settings["name"])]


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


def make_venv(folder: Path) -> None:
    """Make an environment. The Python that runs this program may be in one that has just gone."""
    run_quietly(getattr(sys, "_base_executable", sys.executable), "-m", "venv", folder)


def pip_install(python: Path, *wanted: str | Path) -> None:
    """Install packages. An older wheel is better than a newer release that needs a compiler."""
    options = ["--quiet", "--prefer-binary", "--disable-pip-version-check"]
    run_quietly(python, "-m", "pip", "install", *options, *wanted)


def link_packages() -> None:
    """Make the course's packages importable in `.venv`, wherever the folder is.

    An installer does that with a .pth file that holds the folder's full path. Python 3.11 on
    Windows misreads a path that is not ASCII, so ours holds none. Python skips a .pth file that
    iCloud has marked as hidden, so each package also gets a module that finds the real one.
    """
    settings, tools = project(), PACKED if PACKED.is_dir() else ROOT / "src"
    names = ["stages", *(path.parent.name for path in tools.glob("*/__init__.py"))]
    commands = [f"\n\ndef {name}():\n    return launch({name!r})\n" for name in settings["scripts"]]
    for folder in (*VENV.glob("Lib/site-packages"), *VENV.glob("lib/*/site-packages")):
        for installers in folder.glob(f"*_{settings['name'].replace('-', '_')}.pth"):
            installers.unlink(missing_ok=True)
        root = str(ROOT) if VENV.is_symlink() else os.path.relpath(ROOT, folder)
        finder = FINDER.format(root=root, tools=tools.relative_to(ROOT).as_posix())
        files = {"_course_folder.py": "".join([finder, *commands])}
        files["_course_folder.pth"] = "import _course_folder\n"
        for package in names:
            files[f"{package}.py"] = "import _course_folder\n\n_course_folder.load(__name__)\n"
        for file, text in files.items():
            path = folder / file
            if not path.is_file() or path.read_bytes() != text.encode():
                path.write_bytes(text.encode())


def entry_points() -> str:
    """Return the project's entry points. Each command goes through `launch`."""
    settings = project()
    scripts = {name: f"_course_folder:{name}" for name in settings["scripts"]}
    lines = []
    for group, entries in {"console_scripts": scripts, **settings["entry-points"]}.items():
        lines += [f"[{group}]", *(f"{name} = {target}" for name, target in entries.items())]
    return "\n".join(lines)


def write_wheel(folder: Path, version: str) -> Path:
    """Write a wheel that holds only the entry points, from which pip makes the commands.

    Building the real project would first install a build system, which takes as long as the rest.
    """
    name = project()["name"]
    stem = f"{name.replace('-', '_')}-{version}"
    files = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "entry_points.txt": entry_points(),
    }
    files["RECORD"] = "".join(f"{stem}.dist-info/{file},,\n" for file in (*files, "RECORD"))
    with zipfile.ZipFile(path := folder / f"{stem}-py3-none-any.whl", "w") as wheel:
        for file, text in files.items():
            wheel.writestr(f"{stem}.dist-info/{file}", text)
    return path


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


def set_up(command: list[str]) -> None:
    """Make sure that `.venv` works in this folder, and has what a command needs."""
    link_packages()  # First, because a .pth file that Python cannot decode stops it from starting.
    if os.path.lexists(VENV) and (not python_works() or was_moved()):
        print("The folder has moved or its Python has changed: making it again.", file=sys.stderr)
        if VENV.is_symlink():
            VENV.unlink()
        else:
            shutil.rmtree(VENV)
    install(command)


def install(command: list[str]) -> None:
    """Install what a command needs, unless that is done already."""
    # pip installs a wheel again only if its version differs.
    version = f"0+{zlib.crc32(entry_points().encode())}"
    ours = f"{project()['name']}=={version}"
    had = INSTALLED.read_text(encoding="utf-8").splitlines() if INSTALLED.is_file() else []
    wanted = [*requirements_for(command), ours]
    if set(wanted) <= set(had):
        return
    print("Installing what this command needs in .venv. That is done once.", file=sys.stderr)
    if not any(SCRIPTS.glob("pip*")):
        make_venv(VENV)
    deno = {line for line in wanted if name_of(line) == "deno"}
    required = [line for line in wanted[:-1] if line not in deno]
    with tempfile.TemporaryDirectory() as folder:
        pip_install(PYTHON, *required, write_wheel(Path(folder), version))
    if deno:
        # Some systems, such as Alpine, have no wheel. A command that cannot do without it says so.
        with suppress(subprocess.CalledProcessError):
            pip_install(PYTHON, "--only-binary=deno", *deno)
    link_packages()
    replaced = set(map(name_of, wanted))
    kept = [line for line in had if name_of(line) not in replaced]
    INSTALLED.write_text("\n".join([*kept, *wanted]), encoding="utf-8")


def copy_in_use() -> Path | None:
    """Return the other release that the terminal or the command is in, if it has its own .venv."""
    for place in (Path.cwd(), Path(sys.argv[0]).resolve()):
        for folder in (place, *place.parents):
            if (folder / ".course" / "tools").is_dir() and (folder / ".venv").is_dir():
                return folder if PACKED.is_dir() and not folder.samefile(ROOT) else None
    return None


def launch(name: str) -> Any:
    """Run a command that was typed by itself, as `course watch` is in an activated `.venv`."""
    from pkgutil import resolve_name

    if copy := copy_in_use():
        print(
            f"This command belongs to another course folder, {ROOT}. In {copy}, run "
            "`python start.py course`, and then activate its .venv in a new terminal.",
            file=sys.stderr,
        )
        if not Path.cwd().is_relative_to(copy):
            return 2  # Inside the copy, a command runs the copy's stages.
    try:
        link_packages()  # An update may have changed what that writes.
        install([name, *sys.argv[1:]])
    except (subprocess.CalledProcessError, OSError, ValueError) as error:
        return explain(error)
    return resolve_name(project()["scripts"][name])()


def has(requirements: list[str]) -> bool:
    """Whether the Python that runs this program has these packages already."""
    try:
        from importlib.metadata import version

        from packaging.requirements import Requirement

        return all(version(each.name) in each.specifier for each in map(Requirement, requirements))
    except ImportError:
        return False


def update(options: list[str]) -> int:
    """Bring this release into the course folder that the terminal is in, with its own tools.

    Any earlier `course update` calls this as `start.py update --from RELEASE`, in a copy that has
    only this file, project.toml and course_tools.zip. Those must stay enough.
    """
    archive, is_handed_over = PACKED / "course_tools.zip", options[:1] == ["--from"]
    if not zipfile.is_zipfile(archive):
        print("This start.py is not in a whole release. Get a new copy.", file=sys.stderr)
        return 2
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        python, needed = Path(sys.executable), requirements_for(["course"])
        if not has(needed):
            print("Getting what the new tools need.", file=sys.stderr)
            make_venv(Path(folder))
            pip_install(python := Path(folder, PYTHON.relative_to(VENV)), *needed)
        source = options[1] if is_handed_over else ROOT
        status = subprocess.call([python, "-P", "-c", UPDATER, archive, source])
    if status or is_handed_over or not Path("start.py").is_file():
        return status
    return subprocess.call([sys.executable, "start.py", "course"])


def explain(error: Exception) -> int:
    """Say why the set-up failed, and return the exit status."""
    if isinstance(error, subprocess.CalledProcessError):
        sys.stderr.buffer.write(error.output)
        advice = "the reason is above. It needs a network. See docs/setup.md."
    elif isinstance(error, OSError):
        advice = f"{error}\nClose any program that uses .venv, and try in a new terminal."
    else:
        advice = (
            f"pyproject.toml cannot be read: {error}. Undo the last edit. If Git left a conflict "
            "there, keep the lines you want, and delete the <<<<<<<, ======= and >>>>>>> lines."
        )
    print(f"Set-up failed: {advice}", file=sys.stderr)
    return 2


def main() -> int:
    """Set up, then hand over to the command."""
    if sys.version_info < (3, 11):  # noqa: UP036
        print("This course needs Python 3.11 or newer. See docs/setup.md.", file=sys.stderr)
        return 2
    command = sys.argv[1:] or ["course"]
    try:
        if command[0] == "update":
            return update(command[1:])
        set_up(command)
    except (subprocess.CalledProcessError, OSError, ValueError) as error:
        return explain(error)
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
