"""The wrong answers and the other right answers that a stage keeps for its instructor."""

from dataclasses import dataclass

from coursekit.course import Stage
from coursekit.errors import CourseError
from coursekit.files import read_text, read_toml, walk
from coursekit.reference import ALTERNATIVES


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


def right_answers(stage: Stage) -> dict[str, dict[str, str]]:
    """Return each other right answer's files, by the answer's name."""
    homes = [stage.instructor / "right", *[stage.reference / ALTERNATIVES] * stage.is_lab]
    return {
        folder.name: {path.relative_to(folder).as_posix(): read_text(path) for path in walk(folder)}
        for home in homes
        for folder in sorted(home.glob("[!._]*/"))
    }
