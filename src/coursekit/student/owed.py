"""The practice questions that a student has missed, and has not yet got right."""

from dataclasses import asdict, dataclass

from coursekit.model import workspace
from coursekit.model.course import Course
from coursekit.model.records import Invalid, Text, structure


@dataclass(frozen=True)
class Missed:
    """A generator's idea, and a checksum of each of its variants that got a wrong answer."""

    idea: Text
    seen: list[int]


Owed = dict[str, Missed]
"""By the generator's id."""


def recall_owed(course: Course) -> Owed:
    try:
        return structure(workspace.recall(course, "practice"), Owed)
    except Invalid:
        return {}


def remember_owed(course: Course, owed: Owed) -> None:
    workspace.remember(course, "practice", {key: asdict(each) for key, each in owed.items()})


def owed_in_words(owed: Owed) -> str:
    """Name the ideas, if there are any."""
    ideas = ", ".join(dict.fromkeys(each.idea for each in owed.values()))
    return ideas and f"`course practice` will ask again about: {ideas}."
