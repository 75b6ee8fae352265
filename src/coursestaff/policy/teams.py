"""Who works with whom, and whose submission gives them their grade."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from coursekit.handin.notes import Note
from coursestaff.ledger.facts import Delivery, ListedStudent
from coursestaff.ledger.grades import Grade
from coursestaff.ledger.notes import GradeNote
from coursestaff.ledger.remarks import NameList, Remark
from coursestaff.policy import holds
from coursestaff.policy.members import Finder, Member, Places, either
from coursestaff.sheets.spreadsheets import quoted


class Teams:
    """The teams of one assignment.

    Attributes:
        groups: For each member of a group that the LMS made, that group.
    """

    def __init__(self, places: Places, finder: Finder, deliveries: Sequence[Delivery]) -> None:
        self.remarks: list[Remark] = []
        self.groups: dict[Member, Member] = {}
        self._finder = finder
        self._teams: dict[Member, list[Member]] = {}
        # A partner for this one assignment takes the place of a partner for the whole term.
        self._join_listed([each for each in places.roster if each[0].assignment], taken=set())
        self._join_listed(
            [each for each in places.roster if not each[0].assignment], {*self._teams}
        )
        for member, row in places.rows.items():
            if (sender := places.senders.get(row.submission, member)).group_in is not None:
                self.groups[member] = sender
                self._join(sender, member)
        for delivery in deliveries:
            self._join_named(places.senders[delivery.sender.key], delivery.partners, taken=set())

    def of(self, member: Member) -> list[Member]:
        """Return those who share a grade with a member, and the member."""
        return self._teams.get(member, [member])

    def _join(self, one: Member, other: Member) -> None:
        if other not in self.of(one):
            team = [*self.of(one), *self.of(other)]
            self._teams |= dict.fromkeys(team, team)

    def _join_listed(
        self, rows: Iterable[tuple[ListedStudent, Member]], taken: set[Member]
    ) -> None:
        first: dict[str, Member] = {}
        for row, member in rows:
            if member not in taken:
                self._join(first.setdefault(row.team, member) if row.team else member, member)
                self._join_named(member, row.partners, taken)

    def _join_named(self, member: Member, cells: Iterable[str], taken: set[Member]) -> None:
        for cell in cells:
            # A comma may be within one name, or between two.
            for typed in [cell] if self._finder.find(cell) else map(str.strip, cell.split(",")):
                if len(found := self._finder.find(typed)) != 1:
                    fits = f"could be {either(found)}" if found else "is not in the class"
                    self.remarks.append(
                        f"The partner {quoted(typed)} of {quoted(member.key)} {fits}, and shares "
                        "no grade. Give them a row in the roster, and write the same name or id."
                    )
                elif found[0] not in taken:
                    self._join(member, found[0])

    def choose(self, grades: Mapping[Member, Grade]) -> tuple[dict[Member, Grade], list[Remark]]:
        """Settle whose submission counts for each team. The others get its key as `partner`."""
        chosen, passed_over, carried = dict(grades), [], []
        for member, grade in grades.items():
            team = sorted((each for each in self.of(member) if each in grades), key=_key)
            handed_in = [each for each in team if not grades[each].absent]
            best = max(handed_in, key=lambda each: holds.merit(grades[each]), default=member)
            if best is member:
                chosen[member] = holds.with_rivals(grade, (grades[each] for each in handed_in))
            else:
                chosen[member] = replace(grade, absent=False, partner=best.key)
                pair = f"{quoted(member.key)} from {quoted(best.key)}"
                if not grade.absent:
                    passed_over.append(pair)
                elif self.groups.get(member) is not best:
                    carried.append(pair)
        remarks: list[Remark] = []
        if passed_over:
            before = "Partners who each handed in get the highest score from the tests:"
            remarks.append(NameList(before, passed_over))
        if carried:
            remarks.append(NameList(f"Given a partner's grade ({len(carried)}):", carried))
        return chosen, remarks


def shared(grades: Sequence[Grade]) -> list[Grade]:
    """Give partners the grade of the submission that counts."""
    by_key = {grade.student.key: grade for grade in grades}

    def share(own: Grade, counted: Grade) -> Grade:
        return replace(
            counted,
            student=replace(own.student, late=counted.student.late),
            partner=own.partner,
            notes=(Note(GradeNote.SHARES, detail=own.partner), *counted.notes),
            flags=own.flags,
            excused=own.excused,
            aliases=own.aliases,
            attempts=own.attempts,
        )

    return [share(grade, by_key[grade.partner]) if grade.partner else grade for grade in grades]


def _key(member: Member) -> str:
    return member.key
