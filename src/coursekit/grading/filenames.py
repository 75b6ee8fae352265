"""What the names of handed-in files say: whose they are, and what they were called at first."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

_PYTHON = re.compile(r"(?i)(?P<stem>.+?)(\.py)+(-[0-9a-f-]+| ?\([0-9]+\))?(\.txt)?")
_COPY = re.compile(r"(?i)( ?\([0-9]+\)|-[0-9]+|-[0-9a-f-]{36}|[ _-]+copy( [0-9]+)?| [0-9]+)+$")
_CANVAS = re.compile(
    r"(?:(?P<name>[^.]*?)_)??(?:(?P<late>LATE|late)_)?(?P<id>[1-9][0-9]*|anon_[0-9A-Za-z]+)_"
    r"(?:[1-9][0-9]*_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
)
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>[0-9]+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?")


def module_names(file: str) -> tuple[str, ...]:
    """Return a Python file's stem as it is, then without copy marks. Other files have neither."""
    named = _PYTHON.fullmatch(file.strip())
    return (named["stem"], _COPY.sub("", named["stem"])) if named else ()


@dataclass(frozen=True)
class Label:
    """What an LMS put in the name of an item. `file` is the name that the student gave it."""

    lms: str
    name: str
    id: str
    file: str
    late: bool = False

    @property
    def owner(self) -> tuple[str, str]:
        return self.lms, self.id or self.name


def labels(items: Mapping[str, bool]) -> dict[str, Label]:
    """Return the labels of the items that an LMS named. `items` says which are folders or zips."""
    canvas = {item: label for item in items if (label := _canvas(item))}
    bundles: dict[str, set[str]] = defaultdict(set)
    for item, label in canvas.items():
        if items[item] and not label.id.startswith("anon_"):
            bundles[label.id].add(item.lower().removesuffix(".zip"))
    # `hw_3_1001_ab.zip` beside `hw_3_1002_cd.zip` are two students, not two files of one "hw".
    is_prefix = len({label.name for label in canvas.values()}) == 1 and any(
        len(group) > 1 for group in bundles.values()
    )
    if is_prefix or not any("." in label.file for label in canvas.values()):
        canvas = {}
    return canvas | {item: label for item in items if (label := _moodle(item))}


def _moodle(item: str) -> Label | None:
    found = _MOODLE.fullmatch(item)
    return Label("moodle", found["name"], found["id"] or "", found["file"] or "") if found else None


def _canvas(item: str) -> Label | None:
    found = _CANVAS.fullmatch(item)
    if not found or not (found["name"] or "anon_" in found["id"]):
        return None
    name, late = found["name"] or "anonymous", bool(found["late"])
    if name in ("LATE", "late") and "anon_" in found["id"]:
        name, late = "anonymous", True
    return Label("canvas", name, found["id"], found["file"] or found["entry"], late)
