"""Which rows of an LMS's gradebook belong to the senders in its download."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from coursestaff.ledger.facts import ListedStudent
from coursestaff.ledger.grades import Student
from coursestaff.ledger.remarks import Remark, name_lists
from coursestaff.lms.protocol import Gradebook, Person
from coursestaff.lms.systems import system_named
from coursestaff.sheets.spreadsheets import quoted

_EXCUSED = ("ex", "excused", "exempt")


def is_excused(cell: str) -> bool:
    """Whether a cell for a grade says that the student is excused."""
    return cell.casefold() in _EXCUSED


def listed_in(
    sheet: Gradebook, senders: Iterable[Student]
) -> tuple[list[ListedStudent], list[Remark]]:
    """Return a gradebook's students, each with their sender, and what the instructor should check.

    A row that may or may not be a sender's is left out, so it is neither filled nor called absent.
    """
    own = {s.lms_id or s.key: s for s in senders if s.lms == sheet.lms.name}.values()
    remarks: dict[str, list[str]] = defaultdict(list)
    claims: dict[int, list[tuple[bool, str]]] = defaultdict(list)
    unclear: set[int] = set()
    for sender in own:
        match, who = sheet.lms.rows_of(sender, sheet), quoted(sender.key)
        if match.is_unclear:
            unclear.update(match.rows)
            remarks["Submissions that fit several students, not filled in"].append(who)
            continue
        if match.remark:
            named = f" as {quoted(sheet.people[match.rows[0]].name)}" if match.rows else ""
            remarks[match.remark].append(who + named)
        for position in match.rows:
            claims[position].append((match.is_group, sender.key))

    listed = []
    for position, person in enumerate(sheet.people):
        # A student's own submission goes before their group's.
        keys = [key for is_group, key in claims[position] if not is_group]
        keys = keys or [key for _, key in claims[position]]
        if len(keys) > 1:
            rivals = " and ".join(map(quoted, keys))
            who = quoted(f"{person.name} ({person.id})")
            remarks["Not filled in, as several submissions fit"].append(f"{who} ({rivals})")
        elif keys or (person.is_real and position not in unclear):
            listed.append(_row(person, sheet.lms.name, keys[0] if keys else ""))
    return listed, [*name_lists(remarks)]


def is_for_other_work(sheet: Gradebook, senders: Iterable[Student]) -> bool:
    """Whether one assignment's sheet has the senders' names, but always under other ids."""
    own = [each for each in senders if each.lms == sheet.lms.name and each.lms_id]
    matches = (sheet.lms.rows_of(each, sheet) for each in own)
    if sheet.lms.ids_last or any(match.rows and not match.remark for match in matches):
        return False
    return any(sheet.find(each.name).rows for each in own)


def fill_the_same(one: Gradebook, other: Gradebook) -> bool:
    """Whether two uploads would go to one assignment of the LMS."""
    if one.lms.name != other.lms.name:
        return False
    if one.lms.ids_last:
        return one.top[0][one.column] == other.top[0][other.column]
    shown = {(person.id, person.handed_in_at) for person in one.people if person.handed_in_at}
    return any((person.id, person.handed_in_at) in shown for person in other.people)


def _row(person: Person, lms: str, submission: str) -> ListedStudent:
    return ListedStudent(
        person.name,
        (person.id, *filter(None, person.logins)),
        lms=lms,
        submission=submission,
        handed_in_at=person.handed_in_at,
        late=person.late,
        due=person.due,
        draft=person.draft,
        unsent=person.unsent,
        excused=is_excused(person.grade),
        download_name=person.download_name,
    )


def is_newer(work: Student, rows: Sequence[ListedStudent]) -> bool:
    """Whether work has no time because its worksheet shows only earlier work, or none."""
    own = [row for row in rows if row.lms == work.lms]
    if work.handed_in_at or not own:
        return False
    return all(row.unsent for row in own) or any(row.handed_in_at for row in own)


def with_senders(rows: Sequence[ListedStudent], senders: Iterable[Student]) -> list[ListedStudent]:
    """Give new senders their rows, where a folder has a gradebook's students but not its file."""
    lms = system_named(rows[0].lms) if rows else None
    if lms is None:
        return list(rows)
    people = [Person(row.identifiers[0], row.name, row.identifiers[1:], "", 0, []) for row in rows]
    sheet, found, placed = Gradebook(lms, [], 0, people), list(rows), {r.submission for r in rows}
    for sender in senders:
        if sender.lms == lms.name and sender.key not in placed:
            match = lms.rows_of(sender, sheet)
            if len(match.rows) == 1 and not match.remark and not found[match.rows[0]].submission:
                found[match.rows[0]] = replace(found[match.rows[0]], submission=sender.key)
    return found
