"""The format of the zip that `course submit` writes and the grader reads."""

import io
import zipfile
from collections.abc import Mapping

from coursekit.model.files import versioned

SUBMISSION_VERSION = 1
LABEL = "submission.json"


def pack(files: Mapping[str, bytes]) -> bytes:
    """Zip some work. The same work always gives the same bytes."""
    label = versioned({"files": sorted(files)}, SUBMISSION_VERSION).encode("utf-8")
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in ((LABEL, label), *sorted(files.items())):
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, content)
    return buffer.getvalue()
