"""All that the authors of each submission are called, so that a page can hide it."""

from collections import defaultdict

from coursestaff.ledger.folder import Graded
from coursestaff.ledger.names import Directory
from coursestaff.policy.kept import load_policy


def authors(graded: Graded) -> dict[str, list[str]]:
    """Return names, logins and ids by the key of a submission, with those of its partners.

    A download may have only `doejane`, where the gradebook or the roster has `Doe, Jane`.
    """
    tasks = next((result.counted for grade in graded.grades for result in grade.stages), ())
    assignment = [*(stage.name for stage in graded.stages), *map(str, tasks)]
    policy = load_policy(graded.folder / "policy.json", assignment)
    entries = [*policy.gradebook, *policy.roster]
    listed = Directory(((*e.identifiers, e.submission), e.name) for e in entries)
    found: dict[str, list[str]] = defaultdict(list)
    for grade in graded.grades:
        own = [*filter(None, (grade.student.name, grade.student.key, grade.student.lms_id))]
        names = found[grade.partner or grade.student.key]
        names += own
        for n in sorted({n for each in own for n in listed.find(each)}):
            names += [entries[n].name, *(each.partition("@")[0] for each in entries[n].identifiers)]
    return found
