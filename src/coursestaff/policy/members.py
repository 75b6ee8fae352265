"""Everyone in a class, whether or not they handed in: a row each, and who works with whom."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from coursekit.handin.notes import Note
from coursestaff.ledger.grades import Grade, StageGrade, Student
from coursestaff.ledger.names import Directory, Naming
from coursestaff.ledger.notes import GradeNote
from coursestaff.ledger.remarks import NameList, Remark
from coursestaff.lms.matching import rows_by_grade, unclear_rows
from coursestaff.lms.protocol import Gradebook
from coursestaff.policy.lateness import LatePolicy
from coursestaff.policy.roster import ListedStudent
from coursestaff.sheets.spreadsheets import quoted


@dataclass(eq=False)
class Member:
    """One row of grades.csv.

    Attributes:
        aliases: The ids, logins and names that the lists give them.
        team: Those who share a grade, this member among them. They all hold the one list.
        group: The submission that an LMS made for their whole group, if it made one.
    """

    grade: Grade
    aliases: list[str] = field(default_factory=list)
    extension: str = ""
    team: list["Member"] = field(default_factory=list)
    group: "Member | None" = None
    is_listed: bool = False

    def __post_init__(self) -> None:
        self.team = [self]

    @property
    def key(self) -> str:
        return self.grade.student.key

    def take_time(self, rows: Sequence[ListedStudent]) -> None:
        """Take from the gradebook when the work came, if its own download did not say."""
        student = self.grade.student
        if not student.handed_in_at and student.lms == rows[0].lms:
            latest = max(row.handed_in_at for row in rows)
            is_late = student.late or any(row.late for row in rows)
            student = replace(student, handed_in_at=latest, late=is_late)
            self.grade = replace(self.grade, student=student)

    def join(self, other: "Member") -> None:
        if other.team is not self.team:
            self.team += other.team
            for each in other.team:
                each.team = self.team


def gradebook_entries(sheet: Gradebook, grades: Sequence[Grade]) -> list[ListedStudent]:
    """Turn a gradebook into a list that can be kept, for a later run that is not given it."""
    found = zip(grades, rows_by_grade(sheet, grades), strict=True)
    keys = {row: grade.student.key for grade, rows in found for row in rows}
    unclear = unclear_rows(sheet, grades) - keys.keys()  # One of them did hand in.
    return [
        ListedStudent(
            person.name,
            (person.id, *filter(None, person.logins)),
            lms=sheet.lms.name,
            submission=keys.get(n, ""),
            handed_in_at=person.handed_in_at,
            late=person.late,
        )
        for n, person in enumerate(sheet.people)
        if n not in unclear and (person.is_real or n in keys)
    ]


class Members:
    """The submissions, then the students of the gradebook and the roster who have none."""

    def __init__(self, grades: Sequence[Grade], blank: tuple[StageGrade, ...]) -> None:
        self.all = [Member(grade) for grade in grades]
        self.remarks: list[Remark] = []
        self._blank = blank
        self._naming = Naming(grade.student for grade in grades)

    def directory(self) -> Directory:
        """Return a way to find a position in `all` from what someone typed."""
        return Directory(
            ((s.key, f"'{s.key}", s.lms_id, *member.aliases), [s.name, *member.aliases])
            for member in self.all
            for s in [member.grade.student]
        )

    def add_gradebook(self, entries: Sequence[ListedStudent]) -> None:
        """Give each of a gradebook's students a row."""
        by_key = {member.key: member for member in self.all}
        rows: dict[Member, list[ListedStudent]] = defaultdict(list)
        free: list[ListedStudent] = []
        for entry in entries:
            (rows[by_key[entry.submission]] if entry.submission in by_key else free).append(entry)
        directory = Directory((entry.identifiers, entry.name) for entry in free)
        taken = set()
        for member in (member for member in self.all if member not in rows):
            # This submission came after the gradebook was last given.
            student = member.grade.student
            found = directory.find(student.lms_id) if student.lms_id else []
            found = [n for n in found if free[n].lms == student.lms]
            if len(found := found if student.lms else directory.find(student.name)) == 1:
                rows[member] = [free[found[0]]]
                taken.add(found[0])
        for member, own in rows.items():
            member.take_time(own)
            for entry in own:
                row = member if len(own) == 1 else self._new(entry)
                row.aliases += (*entry.identifiers, entry.name)
                if row is not member:
                    row.group = member
                    member.join(row)
        for entry in (entry for n, entry in enumerate(free) if n not in taken):
            self._new(entry).aliases += entry.identifiers

    def add_roster(self, entries: Sequence[ListedStudent]) -> None:
        """Give each of a roster's students a row, their partners and their extension."""
        fits, has_gradebook = self._fits(entries), any(member.aliases for member in self.all)
        wanted: dict[int, set[tuple[str, ...]]] = defaultdict(set)
        for entry, found in zip(entries, fits, strict=True):
            for position in found:
                wanted[position].add((entry.name, *entry.identifiers))
        listed: list[tuple[ListedStudent, Member]] = []
        added: dict[tuple[str, ...], Member] = {}
        for entry, found in zip(entries, fits, strict=True):
            who = (entry.name, *entry.identifiers)
            if len(found) > 1 or (found and len(wanted[found[0]]) > 1):
                self.remarks.append(
                    f"The roster's {quoted(entry.name)} is not used, as the name is not enough to "
                    f"say who {self._keys(found)} is. Add an id column, or copy from grades.csv."
                )
                continue
            if not found and who not in added:
                added[who] = self._new(entry)
            member = self.all[found[0]] if found else added[who]
            member.aliases += who
            member.extension, member.is_listed = entry.extension or member.extension, True
            listed.append((entry, member))
        self._make_teams(listed)
        # Under another spelling, a student would lose their extension, or their partner's grade.
        if unknown := [member for member in added.values() if has_gradebook or member.extension]:
            where = "the gradebook" if has_gradebook else "the download"
            before = f"On the roster, but not in {where}, so check the spelling:"
            self.remarks.append(NameList(before, _names(unknown)))
        strangers = [m for m in self.all if not (m.is_listed or m.team[1:] or m.grade.absent)]
        # A roster of only those with a partner or an extension is not meant to list everyone.
        if strangers and not all(e.partners or e.team or e.extension for e in entries):
            self.remarks.append(NameList("Graded, but not on the roster:", _names(strangers)))

    def _fits(self, entries: Sequence[ListedStudent]) -> list[list[int]]:
        """Return the positions of the members that each of a roster's rows could mean."""
        directory = self.directory()
        by_id = [{n for x in entry.identifiers for n in directory.find(x)} for entry in entries]
        by_name = [set(directory.find(entry.name)) for entry in entries]
        taken = set().union(*by_id)
        # An id may be from another system, so a name that fits somebody free outweighs it.
        return [
            sorted(named & own or named - taken or own)
            for named, own in zip(by_name, by_id, strict=True)
        ]

    def _make_teams(self, listed: list[tuple[ListedStudent, Member]]) -> None:
        directory = self.directory()
        teams: dict[str, Member] = {}
        for entry, member in listed:
            if entry.team:
                teams.setdefault(entry.team, member).join(member)
            for cell in entry.partners:
                # A comma may be within one name, or between two.
                for typed in [cell] if directory.find(cell) else map(str.strip, cell.split(",")):
                    if len(found := directory.find(typed)) == 1:
                        member.join(self.all[found[0]])
                        continue
                    fits = f"could be {self._keys(found)}" if found else "is not in the class"
                    self.remarks.append(
                        f"The partner {quoted(typed)} of {quoted(member.key)} {fits}, and shares "
                        "no grade. Give them a row in the roster, and write the same name or id."
                    )

    def _keys(self, positions: Iterable[int]) -> str:
        return " or ".join(quoted(self.all[n].key) for n in positions)

    def _new(self, entry: ListedStudent) -> Member:
        own_id = entry.identifiers[0] if entry.lms else ""
        key = f"{entry.name} ({own_id})" if own_id and own_id != entry.name else entry.name
        student = self._naming.unique(Student(key, "", entry.name, entry.lms, own_id))
        grade = Grade(student, self._blank, (Note(GradeNote.ABSENT),), absent=True)
        self.all.append(Member(grade))
        return self.all[-1]

    def choose_submissions(self, late: LatePolicy) -> None:
        """Charge for lateness, and settle whose submission counts for each team."""
        passed_over, carried = [], []
        for team in {id(member.team): member.team for member in self.all}.values():
            handed_in = [member for member in team if not member.grade.absent]
            for member in handed_in:
                member.grade = late.apply(member.grade, [each.extension for each in team])
            if not handed_in:
                continue
            best = max(handed_in, key=lambda member: member.grade.total)
            for member in (member for member in team if member is not best):
                member.grade = replace(member.grade, absent=False, partner=best.key)
                pair = f"{quoted(member.key)} from {quoted(best.key)}"
                if member in handed_in:
                    passed_over.append(pair)
                elif member.group is not best:
                    carried.append(pair)
        if passed_over:
            before = "Partners who each handed in get the highest score from the tests:"
            self.remarks.append(NameList(before, passed_over))
        if carried:
            self.remarks.append(NameList(f"Given a partner's grade ({len(carried)}):", carried))
        if absent := [member for member in self.all if member.grade.absent]:
            self.remarks.append(NameList(f"Handed in nothing ({len(absent)}):", _names(absent)))

    def share(self) -> None:
        """Give partners the grade of the submission that counts."""
        by_key = {member.key: member.grade for member in self.all}
        for member in (member for member in self.all if member.grade.partner):
            own, shared = member.grade, by_key[member.grade.partner]
            member.grade = replace(
                shared,
                student=replace(own.student, late=shared.student.late),
                partner=own.partner,
                notes=(Note(GradeNote.SHARES, detail=own.partner), *shared.notes),
                flags=own.flags,
            )

    @property
    def grades(self) -> list[Grade]:
        return [member.grade for member in self.all]

    @grades.setter
    def grades(self, grades: Sequence[Grade]) -> None:
        for member, grade in zip(self.all, grades, strict=True):
            member.grade = grade


def _names(members: Iterable[Member]) -> list[str]:
    return [quoted(member.key) for member in members]
