"""What was handed out in stages/: the given files, and every published version of each stub.

`stubs.json` has each stub as Git has it. A release never changes that text, so a correction
travels in `corrections.json`. That is a file of its own because the first release's
`course update` rewrites the stubs in `stubs.json`.
"""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from coursekit.model.errors import CourseError
from coursekit.model.files import contents_of, is_inside, parse_versioned
from coursekit.model.manifest import RESTORE
from coursekit.model.records import versioned

STUBS = ".course/stubs.json"
CORRECTIONS = ".course/corrections.json"
REBUILD = f"{RESTORE} In the full course, delete it and run `course build`."
_FINISHED = "finished-"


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

    def records(self) -> dict[str, str]:
        """Return the text of the files that store all this, by path."""
        texts = {STUBS: versioned({"given": _lines(self.given), "files": _lines(self.first)})}
        versions = {path: sorted(each) for path, each in sorted(self.versions.items()) if each}
        if versions or self.corrected or self.retired:
            tables = {"corrected": _lines(self.corrected), "retired": _lines(self.retired)}
            texts[CORRECTIONS] = versioned({"versions": versions, **tables})
        return texts


def digest(text: str) -> str:
    """Identify a text, ignoring what editors do to the ends of lines."""
    plain = "\n".join(line.rstrip() for line in text.rstrip().split("\n"))
    kind = "" if "# TODO Task" in text else _FINISHED
    return kind + hashlib.sha256(plain.encode("utf-8", "replace")).hexdigest()[:16]


def unfinished(digests: Iterable[str]) -> set[str]:
    """Leave out the versions of a skipped stage: to a grader, the same text is a right answer."""
    return {each for each in digests if not each.startswith(_FINISHED)}


def read_handouts(root: Path, *, required: bool = True) -> Handouts:
    """Read the records of a course. Only a course that was never built may lack them."""
    if not required and not (root / STUBS).exists():
        return Handouts()
    return parse_handouts(lambda path: contents_of(root / path), root, REBUILD)


def parse_handouts(read: Callable[[str], bytes | None], root: Path, remedy: str) -> Handouts:
    """Read the records from wherever `read` finds them. An error places them in `root`."""
    table = {_is_in_stages: [str]}
    if (content := read(STUBS)) is None:
        raise CourseError(f"{root / STUBS} is missing. {remedy}")
    shape = {"given": table, "files": table}
    stubs = parse_versioned(content, root / STUBS, shape=shape, remedy=remedy)
    given, first = _texts(stubs["given"]), _texts(stubs["files"])
    if (content := read(CORRECTIONS)) is None:
        return Handouts(given, first)
    shape = {"versions": table, "corrected": table, "retired": table}
    more = parse_versioned(content, root / CORRECTIONS, shape=shape, remedy=remedy)
    corrected, retired = _texts(more["corrected"]), _texts(more["retired"])
    return Handouts(given, first, corrected, retired, more["versions"])


def _is_in_stages(path: str) -> bool:
    return path.startswith("stages/") and is_inside(path)


def _texts(table: Mapping[str, list[str]]) -> dict[str, str]:
    return {path: "\n".join(lines) for path, lines in table.items()}


def _lines(texts: Mapping[str, str]) -> dict[str, list[str]]:
    return {path: texts[path].split("\n") for path in sorted(texts)}
