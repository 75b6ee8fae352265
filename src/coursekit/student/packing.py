"""Which of a student's files go into the zip that they hand in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from coursekit.loader import at_the_top
from coursekit.model import workspace
from coursekit.model.course import Course
from coursekit.model.errors import CourseError
from coursekit.model.files import MAX_FILE_BYTES, decode, walk
from coursekit.model.restrictions import Restriction, is_data

_THE_COURSES = ("pyproject.toml", "mkdocs.yml", "readme.md", "license", "uv.lock")


@dataclass
class Packed:
    """The files to hand in, and a warning for each that is too large, by path in the course."""

    files: dict[str, bytes] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)


def gather(course: Course) -> Packed:
    """Collect the started stages, the modules at the top, and what else the code names there."""
    copies, edited = workspace.work_in_copies(course), workspace.started(course)
    with_copies = {(course.root / original).parent for original in copies.values()}
    started = [s for s in course.written if s in edited or s.work in with_copies]
    if not started:
        nothing = "There is nothing to hand in yet: no exercise file in stages/ has been edited."
        raise CourseError("\n".join([nothing, *workspace.sync_notices(course)]))
    packed, given = Packed(), workspace.given(course.root)

    def add(path: Path) -> None:
        name = course.show_path(path)
        is_code = path.suffix.lower() == ".py" and path.name not in workspace.NOT_WORK
        if name in given or not path.is_file() or not (is_code or is_data(path.name)):
            return
        if path.stat().st_size <= MAX_FILE_BYTES:
            packed.files[name] = path.read_bytes()
        else:
            rule = Restriction.SOURCE_SIZE if is_code else Restriction.DATA_SIZE
            packed.left_out[name] = rule.left_out(name)

    for path in (*(p for s in started for p in walk(s.work)), *sorted(course.root.glob("*.py"))):
        add(path)
    for copy in copies:
        add(course.root / copy)  # One may be in a copy of its stage's folder.
    done: set[Path] = set()
    while new := [path for path in _named_at_the_top(course, packed) if path not in done]:
        done.update(new)
        for path in new:
            for file in walk(path) if path.is_dir() else [path]:
                add(file)
    return packed


def _named_at_the_top(course: Course, packed: Packed) -> Iterator[Path]:
    """Yield the packages that the code imports, and the data that a module at the top names."""
    code = {name: decode(text).lower() for name, text in packed.files.items() if name[-3:] == ".py"}
    lines = re.findall(r"(?m)(?:^|[;:])[ \t]*(?:from|import)\b.*", "\n".join(code.values()))
    imported = set(re.findall(r"\w+", " ".join(lines)))
    beside = "\n".join(text for name, text in code.items() if "/" not in name)
    for path in sorted(course.root.iterdir()):
        name = path.name.lower()
        if name.startswith(".") or name in _THE_COURSES:
            continue
        is_named = re.search(rf"""["'/]{re.escape(name)}["'/]""", beside)
        if not path.is_dir():
            if is_named:
                yield path
        elif (is_named or name in imported) and at_the_top(course.root, path.name) == path:
            yield path
