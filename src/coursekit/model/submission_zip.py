"""The format of the zip that `course submit` writes and the grader reads."""

import json
import re
import sys
from collections.abc import Mapping
from contextlib import suppress

from coursekit.model.pythons import Version, named
from coursekit.model.records import versioned
from coursekit.model.zips import zipped

SUBMISSION_VERSION = 1
LABEL = "submission.json"


def pack(files: Mapping[str, bytes], python: Version = sys.version_info[:2]) -> bytes:
    """Zip some work. The same work, written on the same Python, always gives the same bytes."""
    about = {"python": named(python), "files": sorted(files)}
    label = versioned(about, SUBMISSION_VERSION).encode("utf-8")
    return zipped([(LABEL, label), *sorted(files.items())], compressed=False)


def python_in(label: bytes) -> Version | None:
    """Return the student's Python, if a label is whole and gives it."""
    with suppress(ValueError, RecursionError):
        match json.loads(label):
            case {"python": str(text)} if found := re.fullmatch(r"([0-9])\.([0-9]{1,2})", text):
                return int(found[1]), int(found[2])
    return None
