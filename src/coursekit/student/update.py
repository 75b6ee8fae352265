"""`course update`: bring a later release into a workspace, and lose nothing.

Each file is replaced in one step and the records in .course/ go last, so an update that was
interrupted can simply be run again. The folder may be from any earlier release, so this reads none
of its settings.
"""

import difflib
import shutil
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from coursekit.model import corrections, workspace
from coursekit.model.course import INSTRUCTOR
from coursekit.model.errors import CourseError
from coursekit.model.files import contents_of, decode, prune, write
from coursekit.model.handouts import CORRECTIONS, Handouts, digest, read_handouts
from coursekit.model.manifest import MANIFEST, TOOLS, Manifest, fingerprint, read_manifest
from coursekit.student.release_files import Release, read_release


@dataclass
class Update:
    """What an update did. `beside` holds the difference for each file that landed beside one."""

    written: list[str] = field(default_factory=list)
    beside: dict[str, str] = field(default_factory=dict)
    backup: Path | None = None
    """Holds what was replaced while there was no manifest to tell old files from edited ones."""


def update(root: Path, source: Path) -> Update:
    """Update the workspace from a release's folder or zip. This also repairs .course/."""
    old, had = _records(root)
    if old is None and (root / "docs" / INSTRUCTOR).is_dir():
        raise CourseError(f"{root} is the full course, and not a release. Use `git pull` here.")
    if source.resolve() == root.resolve():
        raise CourseError("That is your own folder. Name the folder or zip that you were sent.")
    release = read_release(source)
    if (root / TOOLS).is_dir() and not any(path.startswith(TOOLS) for path in release.files):
        raise CourseError(f"{source} has older tools than yours. Get a later release.")
    suites = (int(path.name[1:3]) for path in root.glob("tests/s[0-9][0-9]_*"))
    through = old.through if old else max(suites, default=0)
    if release.manifest.through < through:
        raise CourseError(
            f"{source} goes to stage {release.manifest.through}, and you have {through}. "
            "Get a later one."
        )
    done, known = Update(), dict(old.files if old else {})
    stubs = release.handouts.in_git
    files = {p: data for p, data in release.files.items() if p.removesuffix(".new") not in stubs}
    if old is None:
        unsure = {
            path: current
            for path, content in files.items()
            if (current := contents_of(root / path)) is not None
            and fingerprint(current) != fingerprint(content)
        }
        done.backup = workspace.back_up(root, "update", unsure)
        known = {path: fingerprint(content) for path, content in unsure.items()}

    seen = _update_stubs(root, release, had, done)
    for path in sorted(files, key=lambda path: (path.startswith(".course/"), path.endswith(".py"))):
        _update_file(root, path, files[path], known.get(path), done)
    for path in sorted(known.keys() - release.files.keys()):
        _withdraw(root, path, known[path])
    if CORRECTIONS not in files:
        (root / CORRECTIONS).unlink(missing_ok=True)
    write(root / MANIFEST, release.manifest.encode())
    for path, text in seen.items():
        corrections.mark_seen(root, path, text)
    return done


def _records(root: Path) -> tuple[Manifest | None, Handouts]:
    manifest, handouts = None, Handouts()
    with suppress(CourseError):
        manifest = read_manifest(root)
    with suppress(CourseError):
        handouts = read_handouts(root)
    return manifest, handouts


def _update_stubs(root: Path, release: Release, had: Handouts, done: Update) -> dict[str, str]:
    """Bring in the newest stubs. Return those of which the student will then know a correction."""
    handouts, seen = release.handouts, {}
    texts = {**handouts.given, **handouts.stubs}
    for path in sorted(handouts.in_git.keys() & texts.keys()):
        file, newest = root / path, texts[path]
        before = corrections.last_seen(root, path, had) or handouts.in_git[path]
        if {before, handouts.in_git[path]} != {newest}:
            seen[path] = newest
        current = contents_of(file)
        mine = decode(current or b"")
        if current is not None and digest(mine) == digest(newest):
            continue
        if current is None or handouts.is_untouched(path, mine) or had.is_untouched(path, mine):
            write(file, newest)
            done.written.append(path)
        elif changes := corrections.difference(path, before, newest, mine):
            done.beside[_put_beside(root, path, newest.encode())] = "\n".join(changes)
    return seen


def _update_file(root: Path, path: str, new: bytes, known: str | None, done: Update) -> None:
    file = root / path
    current = contents_of(file)
    if current is not None and fingerprint(current) == fingerprint(new):
        return
    if current is None or fingerprint(current) == known or path.startswith(".course/"):
        write(file, new)
        done.written.append(path)
    elif fingerprint(new) != known:
        name = _put_beside(root, path, new)
        texts = (decode(current).splitlines(), decode(new).splitlines())
        done.beside[name] = "\n".join(difflib.unified_diff(*texts, path, name, lineterm=""))


def _withdraw(root: Path, path: str, known: str) -> None:
    file = root / path
    if (current := contents_of(file)) is not None and fingerprint(current) == known:
        file.unlink()
    shutil.rmtree(file.parent / "__pycache__", ignore_errors=True)
    prune(file.parent, root)


def _put_beside(root: Path, path: str, content: bytes) -> str:
    names = (f"{path}.new{n if n > 1 else ''}" for n in count(1))
    free = next(name for name in names if contents_of(root / name) in (None, content))
    write(root / free, content)
    return free
