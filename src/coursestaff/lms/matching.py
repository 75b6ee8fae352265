"""Which rows of a gradebook each grade belongs to."""

from collections import defaultdict
from collections.abc import Sequence

from coursestaff.ledger.grades import Grade
from coursestaff.lms.protocol import Gradebook, RowMatch


def rows_by_grade(sheet: Gradebook, grades: Sequence[Grade]) -> list[list[int]]:
    """Return, for each grade, the positions in `sheet.people` that it belongs to.

    A group's grade has several. One that fits nobody, or could be either of two people's, has none.
    """
    rows: list[list[int]] = [[] for _ in grades]
    claims = row_claims(grades, [match_of(sheet, grade) for grade in grades])
    for position, claimed in sorted(claims.items()):
        for n in claimed:
            rows[n].append(position)
    return rows


def unclear_rows(sheet: Gradebook, grades: Sequence[Grade]) -> set[int]:
    """Return the rows of those who have the same name as a submission, and as each other."""
    matches = (match_of(sheet, grade) for grade in grades)
    return {position for match in matches if match.is_unclear for position in match.rows}


def match_of(sheet: Gradebook, grade: Grade) -> RowMatch:
    student = grade.student
    if student.lms == sheet.lms.name:
        return sheet.lms.rows_of(student, sheet)
    return sheet.find(student.name)


def row_claims(grades: Sequence[Grade], matches: Sequence[RowMatch]) -> dict[int, list[int]]:
    """Return the grades that claim each row. One's own beats a group's, and both beat absence."""
    ranks = [(g.absent, match.is_group) for g, match in zip(grades, matches, strict=True)]
    claims: dict[int, list[int]] = defaultdict(list)
    for n, match in enumerate(matches):
        for position in () if match.is_unclear else match.rows:
            claims[position].append(n)
    for claimed in claims.values():
        best = min(ranks[n] for n in claimed)
        claimed[:] = [n for n in claimed if ranks[n] == best]
    return claims
