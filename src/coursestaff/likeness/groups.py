"""Knows one group's submission when a download repeats it for each member."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from coursestaff.ledger.grades import Student
from coursestaff.likeness.material import Files


def speakers(students: Sequence[Student], code: Mapping[str, Files]) -> dict[str, str]:
    """Return, for each slug, that of the member who stands for its group, or else its own.

    Up to Moodle 4.0, every folder of a group assignment is named `Group-Full Name`. Either part
    may have hyphens, so the group is the shortest beginning under which all files are equal.
    """
    found = {student.slug: student.slug for student in students}
    moodle = [each for each in students if each.lms == "moodle" and each.slug in code]
    if not all("-" in student.name for student in moodle):
        return found
    named: dict[str, list[str]] = defaultdict(list)
    for student in moodle:
        for hyphen in (n for n, character in enumerate(student.name) if character == "-"):
            named[student.name[:hyphen]].append(student.slug)
    for group in sorted(named, key=len, reverse=True):
        first, *others = named[group]
        if all(code[slug] == code[first] for slug in others):
            found.update(dict.fromkeys(others, first))
    return found
