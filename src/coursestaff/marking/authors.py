"""All that the authors of each submission are called, so that a page can hide it."""

from collections import defaultdict

from coursestaff.ledger.folder import Graded


def authors(graded: Graded) -> dict[str, list[str]]:
    """Return names, logins and ids by the key of a submission, with those of its partners."""
    found: dict[str, list[str]] = defaultdict(list)
    for grade in graded.grades:
        student = grade.student
        names = (student.name, student.key, student.lms_id, *grade.aliases)
        found[grade.partner or student.key] += (name.partition("@")[0] for name in names if name)
    return found
