"""The wrong answers, bad designs and other right answers that a stage keeps for its instructor."""

from dataclasses import dataclass

from coursekit.model.course import Stage
from coursekit.model.errors import CourseError
from coursekit.model.files import read_text, walk
from coursekit.model.records import read_toml
from coursestaff.authoring.reference import ALTERNATIVES


@dataclass(frozen=True)
class WrongAnswer:
    """One edit that spoils the reference, and the cause in causes.py that it is given, if any."""

    name: str
    file: str
    old: str
    new: str
    cause: str = ""


def wrong_answers(stage: Stage) -> list[WrongAnswer]:
    """Read wrong.toml, and make sure that each edit fits the reference."""
    listing = stage.instructor / "wrong.toml"
    found = []
    for entry in read_toml(listing).get("wrong", []) if listing.is_file() else []:
        match entry:
            case {"name": str(name), "file": str(file), "old": str(old), "new": str(new)}:
                found.append(WrongAnswer(name, file, old, new, str(entry.get("cause", ""))))
            case _:
                raise CourseError(f"{listing}: give every entry a name, file, old and new.")
        text = read_text(stage.reference / file)
        if text.count(old) != 1:
            raise CourseError(f"{listing}: {name!r}: `old` must occur once in {file}.")
        try:
            compile(text.replace(old, new), file, "exec")
        except SyntaxError as error:
            raise CourseError(f"{listing}: {name!r} is not valid Python: {error}.") from error
    return found


@dataclass(frozen=True)
class BadDesign:
    """An answer that passes every test, and that `criteria` must comment on."""

    name: str
    criteria: tuple[str, ...]
    files: dict[str, str]


def bad_designs(stage: Stage) -> list[BadDesign]:
    """Read bad_designs.toml. Each design is the reference after some edits."""
    listing = stage.instructor / "bad_designs.toml"
    found = []
    for entry in read_toml(listing).get("design", []) if listing.is_file() else []:
        match entry:
            case {"name": str(name), "criteria": [_, *_] as criteria, "edit": [*edits]}:
                files = _edited(stage, edits, f"{listing}: {name!r}")
                found.append(BadDesign(name, tuple(map(str, criteria)), files))
            case _:
                raise CourseError(f"{listing}: give every design a name, criteria and an edit.")
    return found


def _edited(stage: Stage, edits: list[object], place: str) -> dict[str, str]:
    files: dict[str, str] = {}
    for edit in edits:
        match edit:
            case {"file": str(file), "old": str(old), "new": str(new)}:
                text = files[file] if file in files else read_text(stage.reference / file)
                if text.count(old) != 1:
                    raise CourseError(f"{place}: {old[:40]!r} must occur once in {file}.")
                files[file] = text.replace(old, new)
            case {"file": str(file), "new": str(new)} if "old" not in edit:  # type: ignore[operator]
                files[file] = new
            case _:
                raise CourseError(f"{place}: give every edit a file, and old and new texts.")
    return files


def right_answers(stage: Stage) -> dict[str, dict[str, str]]:
    """Return each other right answer's files, by the answer's name."""
    homes = [stage.instructor / "right", *[stage.reference / ALTERNATIVES] * stage.is_lab]
    return {
        folder.name: {path.relative_to(folder).as_posix(): read_text(path) for path in walk(folder)}
        for home in homes
        for folder in sorted(home.glob("[!._]*/"))
    }
