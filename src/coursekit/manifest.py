"""The record of what a release holds, which `course release` writes and `course update` reads."""

import hashlib
import json

from coursekit.files import decode, versioned
from coursekit.workspace import STUBS

MANIFEST = ".course/release.json"


def fingerprint(content: bytes) -> str:
    """Identify a file's content, whichever line endings Git has given it."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def with_stubs(files: dict[str, bytes]) -> dict[str, bytes]:
    """Return a release's files, with its record of the stubs made to match them."""
    record = json.loads(files[STUBS.as_posix()])
    record["files"] = {path: decode(files[path]).split("\n") for path in record["files"]}
    return files | {STUBS.as_posix(): versioned(record).encode("utf-8")}
