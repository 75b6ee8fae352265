"""Keeps the paths of one student's work such that any disk can hold them all."""

import re
import sys
from collections.abc import Iterable
from itertools import accumulate

from coursekit.model.restrictions import MAX_NAME_BYTES, MAX_PATH_BYTES, Restriction

WINDOWS_DEVICES = re.compile(r"(?i)(con|prn|aux|nul|com[0-9]|lpt[0-9]) *(\..*)?")
_INVALID = re.compile(r'[<>:"|?*\x00-\x1f\ud800-\udfff]|[. ]$')


class ClaimedPaths:
    """The files and folders that are spoken for."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._spellings: dict[str, str] = {}
        for path in paths:
            self.claim(path)

    def claim(self, path: str) -> Restriction | None:
        """Reserve a file's path, or return the rule that it breaks."""
        parts = path.split("/")
        if not all(map(_is_allowed, parts)) or len(path.encode()) > MAX_PATH_BYTES:
            return Restriction.NAME
        # A folder is spelled with its slash, so that a file of the same name differs from it.
        spellings = [*accumulate(f"{folder}/" for folder in parts[:-1]), path]
        wanted = {spelling.rstrip("/").casefold(): spelling for spelling in spellings}
        if any(self._spellings.get(key, spelling) != spelling for key, spelling in wanted.items()):
            return Restriction.SAME_NAME
        self._spellings |= wanted
        return None


def _is_allowed(name: str) -> bool:
    # `aux.py` is a fair name for a helper, so it is refused only where it cannot be written.
    if _INVALID.search(name) or (sys.platform == "win32" and WINDOWS_DEVICES.fullmatch(name)):
        return False
    return len(name.encode()) <= MAX_NAME_BYTES
