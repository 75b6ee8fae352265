"""The record of what a release holds, which `course release` writes and `course update` reads."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from coursekit.model.files import is_inside, parse_versioned
from coursekit.model.records import versioned

MANIFEST = ".course/release.json"
RESTORE = "Get it back with `git restore .course`, or with `course update` and your latest release."


@dataclass(frozen=True)
class Manifest:
    """The last stage of a release, and the fingerprint of each of its files."""

    through: int
    files: Mapping[str, str]

    def encode(self) -> bytes:
        listing = dict(sorted(self.files.items()))
        return versioned({"through": self.through, "files": listing}).encode("utf-8")


def parse_manifest(content: bytes, name: object, remedy: str = RESTORE) -> Manifest:
    """Read a manifest. An error calls it `name`."""
    shape = {"through": range(100), "files": {is_inside: str}}
    data = parse_versioned(content, name, shape=shape, remedy=remedy)
    return Manifest(data["through"], data["files"])


def read_manifest(root: Path) -> Manifest | None:
    """Return the manifest of a release. The full course has none."""
    path = root / MANIFEST
    return parse_manifest(path.read_bytes(), path) if path.exists() else None


def fingerprint(content: bytes) -> str:
    """Identify a file's content, whichever line endings Git has given it."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]
