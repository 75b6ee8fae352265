"""Reads a whole release from its folder or zip, and refuses one that is damaged."""

import errno
import tempfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from coursekit.model.course import load_course
from coursekit.model.errors import CourseError
from coursekit.model.files import contents_of, write
from coursekit.model.handouts import Handouts, parse_handouts
from coursekit.model.manifest import MANIFEST, TOOLS, Manifest, fingerprint, parse_manifest

MAX_RELEASE_BYTES = 200_000_000
MAX_RELEASE_FILES = 20_000
_UPDATER = ("start.py", f"{TOOLS}/project.toml", f"{TOOLS}/course_tools.zip")
_AGAIN = "Nothing was updated. Get a new copy."


@dataclass(frozen=True)
class Release:
    """A release in which every file matches the manifest."""

    manifest: Manifest
    handouts: Handouts
    files: dict[str, bytes]


def read_release(source: Path) -> Release:
    """Read a release that is at the top of a folder or zip, or one folder down."""
    top, read = _open(source)
    manifest = parse_manifest(read(MANIFEST) or b"", top / MANIFEST, _AGAIN)
    files = {}
    for path, expected in manifest.files.items():
        content = read(path)
        if content is None or fingerprint(content) != expected:
            raise CourseError(f"In {source}, {path} is missing or changed. {_AGAIN}")
        files[path] = content
    handouts = parse_handouts(files.get, top, _AGAIN)
    if unlisted := {"pyproject.toml", *handouts.first, *handouts.given} - files.keys():
        raise CourseError(f"{top / MANIFEST} does not list {min(unlisted)}. {_AGAIN}")
    _check_settings(files, top)
    return Release(manifest, handouts, files)


def updater_in(source: Path) -> dict[str, bytes]:
    """Return the files with which a release brings itself in, or none if it lacks one of them.

    The release may be in a later format than these tools know, so nothing else in it is read.
    """
    _, read = _open(source)
    found = {path: content for path in _UPDATER if (content := read(path))}
    return found if len(found) == len(_UPDATER) else {}


def _open(source: Path) -> tuple[Path, Callable[[str], bytes | None]]:
    """Return where the release begins, and a function that reads a file of it."""
    read: Callable[[str], bytes | None]
    if source.is_dir():
        paths = [*source.glob(MANIFEST), *sorted(source.glob(f"*/{MANIFEST}"))]
        found = [path.relative_to(source).as_posix() for path in paths]
        read = lambda path: contents_of(source / path)  # noqa: E731
    elif source.exists():
        entries = _unzip(source)
        found = [path for path in sorted(entries) if MANIFEST in (path, path.partition("/")[2])]
        read = entries.get
    else:
        raise CourseError(f"{source} does not exist. Name the folder or zip that you were sent.")
    if not found:
        raise CourseError(
            f"{source} has no {MANIFEST}, so it is not a whole release. Name the folder or zip "
            "that you were sent, or get a new copy."
        )
    top = found[0].removesuffix(MANIFEST)
    return source / top, lambda path: read(top + path)


def _unzip(source: Path) -> dict[str, bytes]:
    with source.open("rb") as stream:
        try:
            with zipfile.ZipFile(stream) as archive:
                entries = archive.infolist()
                size = sum(entry.file_size for entry in entries)
                if size <= MAX_RELEASE_BYTES and len(entries) <= MAX_RELEASE_FILES:
                    return {e.filename.replace("\\", "/"): _read(archive, e) for e in entries}
        # Each kind of compression reports damage with errors of its own.
        except Exception as error:
            if isinstance(error, OSError) and error.errno == errno.EIO:
                raise
            raise CourseError(f"{source} is not a readable zip. Download it again.") from error
    raise CourseError(f"{source} claims over 200 MB or 20,000 files, and no release has. {_AGAIN}")


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    with archive.open(entry) as stream:
        return stream.read(entry.file_size)


def _check_settings(files: dict[str, bytes], shown: Path) -> None:
    with tempfile.TemporaryDirectory(prefix="course-") as folder:
        for path, content in files.items():
            if path.endswith(".toml"):
                write(Path(folder, path), content)
        try:
            load_course(Path(folder))
        except CourseError as error:
            raise CourseError(str(error).replace(folder, str(shown))) from error
