"""The wrong answers, bad designs and other right answers that a stage keeps for its instructor."""

from dataclasses import dataclass
from typing import Annotated

from coursekit.model.course import Stage
from coursekit.model.errors import CourseError
from coursekit.model.files import read_text, walk
from coursekit.model.records import CoursePath, Must, read_settings
from coursestaff.authoring.reference import ALTERNATIVES


@dataclass(frozen=True)
class WrongAnswer:
    """One edit that spoils the reference, and the cause in causes.py that it is given, if any."""

    name: str
    file: CoursePath
    old: str
    new: str
    cause: str = ""


@dataclass(frozen=True)
class _WrongToml:
    wrong: tuple[WrongAnswer, ...] = ()


def wrong_answers(stage: Stage) -> list[WrongAnswer]:
    """Read wrong.toml, and make sure that each edit fits the reference."""
    listing = stage.instructor / "wrong.toml"
    if not listing.is_file():
        return []
    found = read_settings(listing, _WrongToml).wrong
    for wrong in found:
        place = f"{listing}: {wrong.name!r}"
        text = read_text(stage.reference / wrong.file)
        if text.count(wrong.old) != 1:
            raise CourseError(f"{place}: `old` must occur once in {wrong.file}.")
        try:
            compile(text.replace(wrong.old, wrong.new), wrong.file, "exec")
        except SyntaxError as error:
            raise CourseError(f"{place} is not valid Python: {error}.") from error
    return list(found)


@dataclass(frozen=True)
class BadDesign:
    """An answer that passes every test, and that `criteria` must comment on."""

    name: str
    criteria: tuple[str, ...]
    files: dict[str, str]


@dataclass(frozen=True)
class _Edit:
    """Without `old`, `new` is the whole file."""

    file: CoursePath
    new: str
    old: str | None = None


@dataclass(frozen=True)
class _Design:
    name: str
    criteria: Annotated[tuple[str, ...], Must("a list of at least one criterion", len)]
    edit: tuple[_Edit, ...]


@dataclass(frozen=True)
class _BadDesignsToml:
    design: tuple[_Design, ...] = ()


def bad_designs(stage: Stage) -> list[BadDesign]:
    """Read bad_designs.toml. Each design is the reference after some edits."""
    listing = stage.instructor / "bad_designs.toml"
    if not listing.is_file():
        return []
    return [
        BadDesign(each.name, each.criteria, _edited(stage, each.edit, f"{listing}: {each.name!r}"))
        for each in read_settings(listing, _BadDesignsToml).design
    ]


def _edited(stage: Stage, edits: tuple[_Edit, ...], place: str) -> dict[str, str]:
    files: dict[str, str] = {}
    for edit in edits:
        if edit.old is None:
            files[edit.file] = edit.new
            continue
        text = files[edit.file] if edit.file in files else read_text(stage.reference / edit.file)
        if text.count(edit.old) != 1:
            raise CourseError(f"{place}: {edit.old[:40]!r} must occur once in {edit.file}.")
        files[edit.file] = text.replace(edit.old, edit.new)
    return files


def right_answers(stage: Stage) -> dict[str, dict[str, str]]:
    """Return each other right answer's files, by the answer's name."""
    homes = [stage.instructor / "right"]
    if stage.is_lab:
        homes.append(stage.reference / ALTERNATIVES)
    return {
        folder.name: {path.relative_to(folder).as_posix(): read_text(path) for path in walk(folder)}
        for home in homes
        for folder in sorted(home.glob("[!._]*/"))
    }
