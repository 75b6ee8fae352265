"""What a file's name says: its kind, and what it was before a browser or an LMS renamed it."""

import re

_LONGEST = 255  # No disk holds a longer name, and the patterns below would be slow on one.
_PYTHON = re.compile(r"(?i)(?P<stem>.+?)(\.py)+(?P<mark>-[0-9a-f-]+| ?\([0-9]+\))?(\.txt)?")
_COPY = re.compile(r"(?i)( ?\([0-9]+\)|-[0-9]+|-[0-9a-f-]{36}|[ _-]+copy( [0-9]+)?| [0-9]+)+$")
_ARCHIVE = re.compile(
    r"(?i)\.(zip|t[gx]z|tbz2?|tar(?P<mark>-[0-9]+| ?\([0-9]+\))?(\.(gz|bz2|xz))?)$"
)
_KINDS = {
    "a notebook": ("ipynb",),
    "a kind of archive that cannot be opened here": ("rar", "7z", "zst", "gz", "bz2", "xz"),
    "a PDF": ("pdf",),
    "a word processor's file": ("doc", "docx", "odt", "rtf", "pages"),
    "a picture": ("png", "jpg", "jpeg", "heic"),
    "compiled Python": ("pyc",),
}


def module_names(file: str) -> tuple[str, ...]:
    """Return a Python file's stem as it is, then without copy marks. Other files have neither."""
    named = _PYTHON.fullmatch(file.strip()[-_LONGEST:])
    return (named["stem"], _COPY.sub("", named["stem"])) if named else ()


def is_archive(file: str) -> bool:
    """Whether this is the name of a zip or a tar archive."""
    return bool(_ARCHIVE.search(file[-_LONGEST:]))


def without_archive_suffix(file: str) -> str:
    """Return `work` for `work.zip` or `work.tar.gz`."""
    return _ARCHIVE.sub("", file)


def copy_marks(name: str) -> tuple[str, str]:
    """Split a file's or a folder's name: `hand (2).py` gives `hand` and ` (2)`."""
    name = name.strip()[-_LONGEST:]
    if named := _PYTHON.fullmatch(name):
        name = named["stem"] + (named["mark"] or "")
    elif named := _ARCHIVE.search(name):
        name = name[: named.start()] + (named["mark"] or "")
    plain = _COPY.sub("", name)
    return plain, name[len(plain) :]


def data_names(file: str) -> tuple[str, str]:
    """Return a data file's name as it is, then without copy marks."""
    stem, dot, suffix = file.rpartition(".")
    return file, f"{copy_marks(stem)[0]}{dot}{suffix}"


def kind_of(file: str) -> str | None:
    """Name the kind of a file that students hand in by mistake."""
    suffix = file.rpartition(".")[2].lower()
    return next((kind for kind, suffixes in _KINDS.items() if suffix in suffixes), None)
