"""A student's `.venv` with an earlier release's tools, made with no download."""

import sysconfig
import tomllib
import venv
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement

from .driving import write_all


def needed(requirements):
    """The installed distributions that these requirements bring, with their own."""
    found, seen, waiting = {}, set(), [Requirement(text) for text in requirements]
    while waiting:
        wanted = waiting.pop()
        if str(wanted) not in seen:
            seen.add(str(wanted))
            found[wanted.name] = distribution(wanted.name)
            extras = [{"extra": extra} for extra in ("", *wanted.extras)]
            for each in map(Requirement, found[wanted.name].requires or ()):
                if not each.marker or any(map(each.marker.evaluate, extras)):
                    waiting.append(each)
    return found.values()


def lend(requirements, student):
    """Link packages of the tests' own environment into the student's. Return where they went."""
    base = {"base": str(student / ".venv")}
    packages = Path(sysconfig.get_path("purelib", "venv", base))
    for found in needed(requirements):
        for top in {file.parts[0] for file in found.files} - {"..", "__pycache__"}:
            if not (packages / top).exists():
                (packages / top).symlink_to(found.locate_file(top))
    return packages


def make_venv(student):
    """Install the folder's tools as `pip install -e .` does, with only what they depend on.

    So a later release that cannot start without a new package fails here, as it would at home.
    """
    settings, folder = (student / "pyproject.toml").read_bytes(), student / ".venv"
    project = tomllib.loads(settings.decode())["project"]
    venv.create(folder, symlinks=True)
    packages = lend([*project["dependencies"], "pip"], student)

    others = {"pytest": "pytest:console_main", "pip": "pip._internal.cli.main:main"}
    for name, target in (project["scripts"] | others).items():
        module, function = target.split(":")
        script = f"import sys\nfrom {module} import {function}\nsys.exit({function}())\n"
        write_all(folder, {f"bin/{name}": f"#!{folder}/bin/python\n{script}".encode()})
        (folder / "bin" / name).chmod(0o755)

    groups = {"console_scripts": project["scripts"], **project["entry-points"]}
    info = f"blackjack_course-{project['version']}.dist-info"
    files = {
        "_blackjack_course.pth": [student, student / "src"],
        f"{info}/METADATA": [
            "Metadata-Version: 2.1",
            f"Name: {project['name']}",
            f"Version: {project['version']}",
        ],
        f"{info}/entry_points.txt": [
            line
            for group, entries in groups.items()
            for line in (f"[{group}]", *map(" = ".join, entries.items()))
        ],
    }
    files[f"{info}/RECORD"] = [f"{path},," for path in (*files, f"{info}/RECORD")]
    for path, lines in files.items():
        write_all(packages, {path: "".join(f"{line}\n" for line in lines).encode()})
