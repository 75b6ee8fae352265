"""Lets `course build` settle the conflicts that a Git merge leaves in generated files."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path

from coursekit.model.files import contents_of
from coursekit.model.handouts import STUBS, Handouts, parse_handouts

_CONFLICT = re.compile(
    rb"(?ms)^<{7} [^\n]*\n(?P<ours>.*?)(^\|{7}[ \r\n].*?)?^={7}\r?\n(?P<theirs>.*?)^>{7} [^\n]*\n?"
)
_REMEDY = "Get it back with `git checkout HEAD -- .course`, and build again."


def has_conflict(file: Path) -> bool:
    """Whether a file holds Git's conflict markers."""
    return _CONFLICT.search(contents_of(file) or b"") is not None


def last_built(root: Path) -> Handouts:
    """Return what was handed out before. After a merge, the stubs of both sides count."""
    if not (root / STUBS).exists():
        return Handouts()
    ours, theirs = (
        parse_handouts(partial(_one_side, root, side), root, _REMEDY) for side in ("ours", "theirs")
    )
    if ours == theirs:
        return ours
    first = {**theirs.first, **ours.first}
    versions = {path: sorted(ours.digests(path) | theirs.digests(path)) for path in first}
    return replace(ours, first=first, versions=versions)


def _one_side(root: Path, side: str, path: str) -> bytes | None:
    content = contents_of(root / path)
    return content and _CONFLICT.sub(lambda conflict: conflict[side], content)
