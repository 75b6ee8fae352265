"""The format of the zip that `course submit` writes and the grader reads."""

from collections.abc import Mapping

from coursekit.model.records import versioned
from coursekit.model.zips import zipped

SUBMISSION_VERSION = 1
LABEL = "submission.json"


def pack(files: Mapping[str, bytes]) -> bytes:
    """Zip some work. The same work always gives the same bytes."""
    label = versioned({"files": sorted(files)}, SUBMISSION_VERSION).encode("utf-8")
    return zipped([(LABEL, label), *sorted(files.items())], compressed=False)
