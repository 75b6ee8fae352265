"""The record of what a release holds, which `course release` writes and `course update` reads."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from coursekit.model.records import CoursePath, Must, parse_record, versioned

MANIFEST = ".course/release.json"
MANIFEST_VERSION = 2
"""Version 1 has the same keys. Its tools are in src/, and cannot bring in a later version."""
TOOLS = ".course/tools"
RESTORE = "Get it back with `git restore .course`, or with `course update` and your latest release."


@dataclass(frozen=True)
class Manifest:
    """The last stage of a release, and the fingerprint of each of its files."""

    through: Annotated[int, Must("a stage's number", lambda number: 0 <= number < 100)]
    files: Mapping[CoursePath, str]

    def encode(self) -> bytes:
        listing = dict(sorted(self.files.items()))
        return versioned({"through": self.through, "files": listing}, MANIFEST_VERSION).encode(
            "utf-8"
        )


def parse_manifest(content: bytes, name: object, remedy: str = RESTORE) -> Manifest:
    """Read a manifest. An error calls it `name`."""
    return parse_record(content, Manifest, name, remedy, MANIFEST_VERSION)


def read_manifest(root: Path) -> Manifest | None:
    """Return the manifest of a release. The full course has none."""
    path = root / MANIFEST
    return parse_manifest(path.read_bytes(), path) if path.exists() else None


def fingerprint(content: bytes) -> str:
    """Identify a file's content, whichever line endings Git has given it."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]
