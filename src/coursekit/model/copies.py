"""Finds the second copy of a Python file that a sync service or a browser has left beside it.

Each has its own mark, in the user's language: `hand-LAPTOP.py`, `hand (Sam's conflicted copy).py`,
`hand 2.py`, `hand.sync-conflict-1.py`. So a copy is known by a name that adds something which no
module's name can hold, and by defining something that the original does.
"""

import re
from collections.abc import Iterable

_MARKED = re.compile(r"(?is)(?:copy of )?(\w+?)(?:\W.*|_conf(?:lict)?\b.*)?")
_DEFINITION = re.compile(r"(?m)^(?:(?:class|def)[ \t]+(\w+)|(\w+)[ \t]*(?::.*)?=)")


def unmarked(name: str) -> str:
    """Return the name of which a Python file's or a folder's could be a copy."""
    suffix = ".py" if is_python(name) else ""
    found = _MARKED.fullmatch(name.removesuffix(suffix))
    return f"{found[1]}{suffix}" if found else name


def is_python(name: str) -> bool:
    """Whether this is a Python file's name, which a browser may have added to."""
    return bool(re.search(r"(?i)\.py( ?\([0-9]+\))?(\.txt)?$", name))


def is_copy(name: str, text: str, original: str, code: Iterable[str]) -> bool:
    """Whether a file with a marked name is a version of `original`, and `code` does not load it."""
    stem = re.escape(name.removesuffix(".py"))
    loads = re.compile(rf"""(?m)^[ \t]*(?:from|import)\b.*\b{stem}\b|{stem}(?:\.py)?["'](?!["'])""")
    return bool(_defined(text) & _defined(original)) and not any(map(loads.search, code))


def _defined(text: str) -> set[str]:
    return {keyword or assigned for keyword, assigned in _DEFINITION.findall(text)}
