"""What was handed out in stages/: the given files, and every published version of each stub.

A release never changes a stub that Git has, so a correction travels in this record instead.
"""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Annotated

from coursekit.model.errors import CourseError
from coursekit.model.files import contents_of, is_inside
from coursekit.model.manifest import RESTORE
from coursekit.model.records import Must, Text, parse_record, versioned

STUBS = ".course/stubs.json"
STUBS_VERSION = 2
CORRECTIONS = ".course/corrections.json"
"""Where version 1 has the tables `corrected`, `retired` and `versions`."""
REBUILD = f"{RESTORE} In the full course, run `course build`."
_FINISHED = "finished-"

_IN_STAGES = Must("a path in stages/", lambda path: path.startswith("stages/") and is_inside(path))
_Table = dict[Annotated[str, _IN_STAGES], list[Text]]


@dataclass(frozen=True)
class Handouts:
    """Texts by their path in the course."""

    given: Mapping[str, str] = field(default_factory=dict)
    first: Mapping[str, str] = field(default_factory=dict)
    """Each exercise file as Git has it."""
    corrected: Mapping[str, str] = field(default_factory=dict)
    retired: Mapping[str, str] = field(default_factory=dict)
    """Files that were once exercises, as Git has them."""
    versions: Mapping[str, list[str]] = field(default_factory=dict)
    """The digests of a stub's other versions. A text could give away a withdrawn answer."""

    @property
    def stubs(self) -> dict[str, str]:
        """The newest version of each exercise file."""
        return {path: self.corrected.get(path, text) for path, text in self.first.items()}

    @property
    def in_git(self) -> dict[str, str]:
        """The files that no release may change or remove, as students may have edited them."""
        return {**self.retired, **self.first}

    def digests(self, path: str) -> set[str]:
        """Return the digest of every published version of a file."""
        tables = (self.given, self.first, self.corrected, self.retired)
        return {digest(each[path]) for each in tables if path in each} | {
            *self.versions.get(path, ())
        }

    def is_untouched(self, path: str, text: str) -> bool:
        """Whether this text is a published version of the file, and so nobody's work."""
        return digest(text) in self.digests(path)

    def record(self) -> str:
        """Return the text of the file that stores all this."""
        stored = _Stubs(
            given=_lines(self.given),
            files=_lines(self.first),
            corrected=_lines(self.corrected),
            retired=_lines(self.retired),
            versions={path: sorted(each) for path, each in sorted(self.versions.items()) if each},
        )
        return versioned(stored, STUBS_VERSION)


@dataclass(frozen=True, kw_only=True)
class _Corrections:
    corrected: _Table = field(default_factory=dict)
    retired: _Table = field(default_factory=dict)
    versions: _Table = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class _Stubs(_Corrections):
    """The stored form. A text is a list of lines, so that Git can show a change to it."""

    given: _Table
    files: _Table


def digest(text: str) -> str:
    """Identify a text, ignoring what editors do to the ends of lines."""
    plain = "\n".join(line.rstrip() for line in text.rstrip().split("\n"))
    kind = "" if "# TODO Task" in text else _FINISHED
    return kind + hashlib.sha256(plain.encode("utf-8", "replace")).hexdigest()[:16]


def unfinished(digests: Iterable[str]) -> set[str]:
    """Leave out the versions of a skipped stage: to a grader, the same text is a right answer."""
    return {each for each in digests if not each.startswith(_FINISHED)}


def read_handouts(root: Path, *, required: bool = True) -> Handouts:
    """Read the record of a course. Only a course that was never built may lack it."""
    if not required and not (root / STUBS).exists():
        return Handouts()
    return parse_handouts(lambda path: contents_of(root / path), root, REBUILD)


def parse_handouts(read: Callable[[str], bytes | None], root: Path, remedy: str) -> Handouts:
    """Read the record from wherever `read` finds it. An error places it in `root`."""
    if (content := read(STUBS)) is None:
        raise CourseError(f"{root / STUBS} is missing. {remedy}")
    return _parse(content, read(CORRECTIONS), root, remedy)


@lru_cache(maxsize=2)  # One command asks many times.
def _parse(content: bytes, beside: bytes | None, root: Path, remedy: str) -> Handouts:
    stubs = parse_record(content, _Stubs, root / STUBS, remedy, STUBS_VERSION)
    more = parse_record(beside, _Corrections, root / CORRECTIONS, remedy) if beside else stubs
    return Handouts(
        given=_texts(stubs.given),
        first=_texts(stubs.files),
        corrected=_texts(more.corrected | stubs.corrected),
        retired=_texts(more.retired | stubs.retired),
        versions=stubs.versions | more.versions,
    )


def _texts(table: Mapping[str, list[str]]) -> dict[str, str]:
    return {path: "\n".join(lines) for path, lines in table.items()}


def _lines(texts: Mapping[str, str]) -> dict[str, list[str]]:
    return {path: texts[path].split("\n") for path in sorted(texts)}
