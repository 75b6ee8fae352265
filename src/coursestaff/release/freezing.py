"""Keeps each released stub as Git first had it, so that `git pull` cannot conflict with work."""

from dataclasses import replace
from pathlib import Path

from coursekit.model.course import Course
from coursekit.model.files import contents_of, decode, write
from coursekit.model.handouts import (
    REBUILD,
    STUBS,
    Handouts,
    digest,
    parse_handouts,
    read_handouts,
    unfinished,
)
from coursekit.model.manifest import Manifest, fingerprint


def freeze(files: dict[str, bytes], folder: Path, earlier: Manifest, before: Handouts) -> Handouts:
    """Put back in `files` what was released before, and record each correction instead."""
    fresh = parse_handouts(files.get, folder, REBUILD)
    frozen = {path: text for path, text in before.in_git.items() if path in earlier.files}
    newest = {**fresh.given, **fresh.stubs}
    versions = {path: set(digests) for path, digests in fresh.versions.items()}
    corrected = {}
    for path, text in frozen.items():
        files[path] = text.encode("utf-8")
        known = versions.setdefault(path, set())
        known |= before.digests(path)
        # A folder from commit 0415ef6 has a correction in NAME.py.new. Students may have deleted
        # that file or edited it, so it must stay as it is too.
        beside = contents_of(folder / f"{path}.new")
        if beside is not None and fingerprint(beside) == earlier.files.get(f"{path}.new"):
            files[f"{path}.new"] = beside
            known.add(digest(decode(beside)))
        if path in newest:
            known.discard(digest(newest[path]))
        if path in fresh.first and (text != newest[path] or f"{path}.new" in files):
            corrected[path] = newest[path]
    handouts = Handouts(
        given=fresh.given,
        first={path: frozen.get(path, text) for path, text in fresh.first.items()},
        corrected=corrected,
        retired={path: text for path, text in frozen.items() if path not in fresh.first},
        versions={path: sorted(digests) for path, digests in versions.items()},
    )
    files[STUBS] = handouts.record().encode("utf-8")
    return handouts


def released(folder: Path, earlier: Manifest) -> Handouts:
    """Return what the release in this folder handed out."""
    if not earlier.files:
        return Handouts()
    remedy = "Get it back with `git restore .course` in that folder, and release again."
    return parse_handouts(lambda path: contents_of(folder / path), folder, remedy)


def tell_the_grader(course: Course, published: Handouts) -> None:
    """Record in the full course any published stub that `course build` never saw there."""
    if not (course.root / STUBS).exists():
        return
    own = read_handouts(course.root)
    more = {
        path: sorted({*own.versions.get(path, ()), *unknown})
        for path in published.first
        if (unknown := unfinished(published.digests(path)) - own.digests(path))
    }
    if more:
        write(course.root / STUBS, replace(own, versions={**own.versions, **more}).record())
