"""What a handed-in file was called before a browser or an LMS renamed it."""

import re

_PYTHON = re.compile(r"(?i)(?P<stem>.+?)(\.py)+(-[0-9a-f-]+| ?\([0-9]+\))?(\.txt)?")
_COPY = re.compile(r"(?i)( ?\([0-9]+\)|-[0-9]+|-[0-9a-f-]{36}|[ _-]+copy( [0-9]+)?| [0-9]+)+$")


def module_names(file: str) -> tuple[str, ...]:
    """Return a Python file's stem as it is, then without copy marks. Other files have neither."""
    named = _PYTHON.fullmatch(file.strip())
    return (named["stem"], _COPY.sub("", named["stem"])) if named else ()
