"""`course update`: bring a later release into a workspace, and lose nothing.

Each file is replaced in one step and the list of released files goes last, so an update that
was interrupted can simply be run again.
"""

import difflib
import json
import tempfile
import zipfile
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path, PureWindowsPath

from coursekit import workspace
from coursekit.course import Course, load_course
from coursekit.errors import CourseError
from coursekit.files import decode, read_versioned, versioned, write
from coursekit.manifest import MANIFEST, fingerprint, with_stubs

MAX_RELEASE_BYTES = 200_000_000
MAX_RELEASE_FILES = 20_000


@dataclass
class Update:
    """What an update did. `beside` holds the difference for each file that landed beside one."""

    written: list[str] = field(default_factory=list)
    beside: dict[str, str] = field(default_factory=dict)


def update(course: Course, release: Path) -> Update:
    """Update the workspace from a release's folder or zip."""
    old = read_versioned(course.root / MANIFEST)
    if not old:
        raise CourseError(f"{course.root} did not come from a release. Use `git pull` here.")
    through, files = _read(release, course.root)
    if through < old["through"]:
        raise CourseError(
            f"{release} goes to stage {through}, and you have {old['through']}. Get a later one."
        )
    known: dict[str, str] = old["files"]
    old_stubs, done = workspace.stubs(course.root), Update()
    for path, content in files.items():
        file = course.root / path
        current = file.read_bytes() if file.is_file() else None
        if current is not None and fingerprint(current) == fingerprint(content):
            continue
        if (
            current is None
            or fingerprint(current) == known.get(path)
            or path.startswith(".course/")
        ):
            write(file, content)
            done.written.append(path)
        elif fingerprint(content) != known.get(path):
            target = _free_name(file, content)
            write(target, content)
            before = old_stubs.get(path, decode(current)).splitlines()
            names = (f"{path} (before)", course.show_path(target))
            lines = difflib.unified_diff(before, decode(content).splitlines(), *names, lineterm="")
            done.beside[names[1]] = "\n".join(lines)
    for path in filter(_is_inside, known.keys() - files.keys()):
        file = course.root / path
        if file.is_file() and fingerprint(file.read_bytes()) == known[path]:
            file.unlink()
    listing = {path: fingerprint(content) for path, content in files.items()}
    write(course.root / MANIFEST, versioned({"through": through, "files": listing}))
    return done


def _read(release: Path, workspace_root: Path) -> tuple[int, dict[str, bytes]]:
    """Read a whole release before anything is changed."""
    if release.is_file():
        with tempfile.TemporaryDirectory(prefix="course-") as folder:
            try:
                with zipfile.ZipFile(release) as archive:
                    sizes = [entry.file_size for entry in archive.infolist()]
                    if sum(sizes) > MAX_RELEASE_BYTES or len(sizes) > MAX_RELEASE_FILES:
                        raise CourseError(
                            f"{release} is over 200 MB or 20,000 files: no release is."
                        )
                    archive.extractall(folder)
            except (zipfile.BadZipFile, RuntimeError, EOFError) as error:
                raise CourseError(f"{release} is not a readable zip. Download it again.") from error
            return _read(Path(folder), workspace_root)
    found = [*release.glob(MANIFEST), *release.glob(f"*/{MANIFEST}")]
    if not found or found[0].parents[1].resolve() == workspace_root:
        raise CourseError("That is not a new release. Name the folder or zip that you were sent.")
    root, manifest = found[0].parents[1], read_versioned(found[0])
    load_course(root)
    files = {}
    for path, expected in manifest["files"].items():
        content = (
            (root / path).read_bytes() if _is_inside(path) and (root / path).is_file() else None
        )
        if content is None or fingerprint(content) != expected:
            raise CourseError(
                f"The release's {path} is missing or changed. Nothing was updated. Get a new copy."
            )
        files[path] = content
    # A release keeps a changed stub beside the old one for the sake of `git pull`.
    for path in json.loads(files[workspace.STUBS.as_posix()])["files"]:
        files[path] = files.pop(f"{path}.new", files[path])
    return manifest["through"], with_stubs(files)


def _is_inside(path: str) -> bool:
    pure = PureWindowsPath(path)
    return not pure.anchor and ".." not in pure.parts and ".git" not in pure.parts


def _free_name(file: Path, content: bytes) -> Path:
    names = (file.with_name(f"{file.name}.new{n if n > 1 else ''}") for n in count(1))
    return next(name for name in names if not name.exists() or name.read_bytes() == content)
