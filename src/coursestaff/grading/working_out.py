"""From an assignment's facts and today's tests to its grades. The order is that of the sum."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from coursekit.handin.notes import Note
from coursestaff.autograde.autograder import Autograder, has_work
from coursestaff.grading.assignment import Assignment
from coursestaff.ledger.facts import Delivery, ListedStudent
from coursestaff.ledger.grades import Grade, Student
from coursestaff.ledger.notes import GradeNote
from coursestaff.ledger.out_folder import mirror, read_folder
from coursestaff.ledger.remarks import NameList, Remark
from coursestaff.lms.matching import is_newer
from coursestaff.marking.applying import DesignMarks
from coursestaff.policy import adjustments, holds
from coursestaff.policy.adjustment_sheets import AdjustmentRow
from coursestaff.policy.attempts import Attempt
from coursestaff.policy.choosing import contenders, explained
from coursestaff.policy.lateness import Lateness, LatePolicy
from coursestaff.policy.members import Member, Source
from coursestaff.policy.roll import Roll
from coursestaff.policy.teams import Teams, shared
from coursestaff.sheets.spreadsheets import inert, quoted

_DRAFT = "The LMS has this work as a draft."
_UNTIMED = "The worksheet is older than this work, which may be late. Download it again."


class WorkingOut:
    """The grades of one assignment. `remarks` gathers what the instructor should know."""

    def __init__(self, assignment: Assignment, roll: Roll, slip_days: Mapping[str, int]) -> None:
        """`slip_days` is how many each student may spend here, by key."""
        self._assignment, self._roll, self._slip_days = assignment, roll, slip_days
        self._counted, self._options = assignment.counted, assignment.options
        self._places, self._finder = roll.places[assignment.name], roll.finder(assignment.name)
        self._late, self._rule = LatePolicy.of(self._options), self._options.counts or "latest"
        self._all, withdrawn = assignment.attempts(roll), set(assignment.ledger.withdrawn)
        self._standing = {
            member: [each for each in attempts if not each.works & withdrawn]
            for member, attempts in self._all.items()
        }
        sent = [each.delivery for attempts in self._standing.values() for each in attempts[-1:]]
        self._teams = Teams(self._places, self._finder, sent)
        self.remarks: list[Remark] = [*self._places.remarks, *self._teams.remarks]
        self._extensions: dict[Member, list[str]] = defaultdict(list)
        for row, member in self._places.roster:
            self._extensions[member].append(row.extension)
        self._reports, unknown = assignment.reports(self._finder)
        if unknown:
            self.remarks.append(
                NameList("These times fit no one student, and are not used:", unknown)
            )
        self._chosen: dict[Member, Attempt] = {}
        self._sharing: set[Member] = set()
        self._tested: dict[tuple[Member, Attempt], Grade] = {}

    def grades(
        self, autograder: Autograder, design: DesignMarks, rows: Sequence[AdjustmentRow]
    ) -> list[Grade]:
        """Return everyone's grade, and put the work that counts in sources/."""
        self._test(autograder)
        grades = {member: self._own_grade(member) for member in self._members()}
        self._put_sources()
        grades, on_teams = self._teams.choose(grades)
        self._sharing = {member for member, grade in grades.items() if grade.partner}
        self.remarks += [*self._about_the_class(grades), *on_teams]
        self.remarks += self._late.remarks(list(grades.values()))
        marked, on_design = design.apply(list(grades.values()))
        grades = dict(zip(grades, shared(marked), strict=True))
        stages = [stage.name for stage in self._counted.stages]
        assigned = adjustments.assign(rows, self._finder, stages)
        grades = adjustments.adjusted(grades, assigned, self._teams)
        codes = adjustments.codes_now(self._assignment.out, grades, assigned)
        kept = self._assignment.adjustments
        self.remarks += [*on_design, *assigned.remarks, *adjustments.changed_code(kept, codes)]
        self.remarks += adjustments.unequal_partners(grades, self._teams)
        kept[:] = [replace(row, code=row.code or codes.get(row, "")) for row in kept]
        return list(grades.values())

    def _members(self) -> list[Member]:
        """Return those who handed in, and then the rest of the class."""
        # One who may be behind a folder with an unclear name is not called absent.
        unseen = {member for each in self._places.doubtful.values() for member in each}
        unseen |= self._roll.mistaken()
        everyone = self._roll.of(self._assignment.name)
        members = [m for m in everyone if self._standing.get(m) or m not in unseen] or everyone
        return sorted(members, key=lambda member: (not self._standing.get(member), member.key))

    def _lateness(self, member: Member, attempt: Attempt) -> Lateness:
        team, rows = self._teams.of(member), self._places.rows
        extensions = [typed for each in team for typed in self._extensions[each]]
        dues = [rows[each].due for each in team if each in rows]
        dues += [report.due for each in team for report in self._reports[each]]
        sender = attempt.delivery.sender
        if not sender.handed_in_at and member in rows and attempt == self._all[member][-1]:
            sender = replace(sender, late=sender.late or rows[member].late)
        return self._late.lateness(sender, extensions, dues)

    def _readable(self, member: Member) -> list[Attempt]:
        stages = self._counted.stages
        return [a for a in self._standing[member] if any(has_work(a.delivery, s) for s in stages)]

    def _test(self, autograder: Autograder) -> None:
        wanted = []
        for member, standing in self._standing.items():
            readable = self._readable(member)
            late = [each for each in readable if self._lateness(member, each).days]
            wanted += [(member, a) for a in contenders(readable, late, self._rule) or standing[-1:]]
        deliveries = [attempt.delivery for _, attempt in wanted]
        grades = autograder.grades(self._assignment.out, self._counted, deliveries)
        for (member, attempt), grade in zip(wanted, grades, strict=True):
            people = [each for each in self._teams.of(member) if each.group_in is None]
            slip_days = min((self._slip_days.get(each.key, 0) for each in people), default=0)
            lateness = self._lateness(member, attempt)
            if lateness.days:
                grade = replace(grade, student=replace(grade.student, late=True))
            self._tested[member, attempt] = self._late.apply(grade, lateness, slip_days)

    def _own_grade(self, member: Member) -> Grade:
        row, standing = self._places.rows.get(member), self._standing.get(member, [])
        if tested := {a: self._tested[member, a] for a in standing if (member, a) in self._tested}:
            # Of two that earn the same, the earlier spends no more slip days.
            chosen = self._chosen[member] = max(tested, key=lambda a: holds.merit(tested[a]))
            grade = holds.with_rivals(tested[chosen], tested.values())
            grade = explained(grade, chosen, standing, self._readable(member), self._rule)
            rows = self._rows_of(member)
            can_cost = self._late.percent and (self._late.due or any(each.due for each in rows))
            if any(each.draft for each in rows) and chosen == standing[-1] and not chosen.added:
                grade = replace(grade, pending=(_DRAFT,))
            elif can_cost and is_newer(chosen.delivery.sender, rows):
                grade = replace(grade, pending=(_UNTIMED,))
        else:
            lms, lms_id = (row.lms, row.identifiers[0]) if row else ("", "")
            student = Student("", "", row.name if row else member.names[0], lms, lms_id)
            grade = Grade(student, self._counted.nothing, (Note(GradeNote.ABSENT),), absent=True)
        return replace(
            grade,
            student=replace(grade.student, key=member.key, slug=member.slug),
            excused=bool(row and row.excused) or any(r.excused for r in self._reports[member]),
            aliases=member.aliases,
            attempts=tuple(attempt.delivery.content for attempt in self._all.get(member, ())),
        )

    def _rows_of(self, member: Member) -> list[ListedStudent]:
        rows = self._places.rows
        people = [member] if member.group_in is None else self._teams.of(member)
        return [rows[each] for each in people if each in rows]

    def _put_sources(self) -> None:
        out = self._assignment.out
        wanted = {member.slug: attempt.delivery.content for member, attempt in self._chosen.items()}
        for folder in (out / "sources").glob("*/"):
            if folder.name not in wanted:
                mirror(folder, {})
        for slug, content in wanted.items():
            mirror(out / "sources" / slug, read_folder(out / "attempts" / content))

    def _about_the_class(self, grades: Mapping[Member, Grade]) -> Iterator[Remark]:
        listed, places = {member for _, member in self._places.roster}, self._places
        # Under another spelling, a student would lose their extension, or their partner's grade.
        unknown = [
            member
            for member in grades
            if set(member.keys.values()) == {Source.ROSTER}
            and (places.rows or any(self._extensions[member]))
        ]
        where = "the gradebook" if places.rows else "the download"
        # A roster of only those with a partner or an extension is not meant to list everyone.
        is_whole = not all(r.partners or r.team or r.extension for r, _ in places.roster)
        alone = (m for m, g in grades.items() if not g.absent and len(self._teams.of(m)) == 1)
        absent = [member for member, grade in grades.items() if grade.absent]
        lists = {
            f"On the roster, but not in {where}, so check the spelling:": unknown,
            "Graded, but not on the roster:": [m for m in alone if is_whole and m not in listed],
            "Held, as the LMS has their work as a draft:": [
                m for m, g in grades.items() if _DRAFT in g.pending
            ],
            "Held, as the worksheet is older than their work, which may be late. Download the "
            "worksheet again, for:": [m for m, g in grades.items() if _UNTIMED in g.pending],
            f"Handed in nothing ({len(absent)}):": absent,
        }
        for before, members in lists.items():
            if members:
                yield NameList(before, [quoted(member.key) for member in members])

    def passed_over(self, received: Sequence[Delivery]) -> Iterator[Remark]:
        """Name the students for whom none of the work that was just given is what counts."""
        given: dict[Member, set[str]] = defaultdict(set)
        for each in received:
            given[self._places.senders[each.sender.key]].add(each.content)
        others = [
            quoted(member.key)
            for member, contents in given.items()
            if member not in self._chosen or self._chosen[member].delivery.content not in contents
        ]
        if others:
            after = ". attempts.csv says why, and --withdraw takes an attempt away."
            yield NameList("What you gave is kept, but is not what counts, for", others, after)

    def attempt_rows(self) -> Iterator[list[str | float]]:
        """Yield attempts.csv."""
        yield ["student", "attempt", "from", "handed in", "received", "score", "status", "files"]
        for member, attempts in sorted(self._all.items(), key=lambda item: item[0].key):
            for attempt in attempts:
                sent, tested = attempt.delivery, self._tested.get((member, attempt))
                source = "added by hand" if attempt.added else sent.sender.lms or "folder"
                when = sent.sender.handed_in_at or ("late" if sent.sender.late else "")
                about = [inert(member.key), attempt.id(member.key), source, when, sent.received]
                score = tested.total if tested else ""
                yield [*about, score, self._status(member, attempt), f"attempts/{sent.content}"]

    def _status(self, member: Member, attempt: Attempt) -> str:
        if attempt not in self._standing[member]:
            return "withdrawn"
        if attempt == self._chosen.get(member):
            return "a partner's work counts" if member in self._sharing else "counts"
        if attempt not in self._readable(member):
            return "has no work that can be graded"
        return "earns no more" if (member, attempt) in self._tested else "a later one replaces it"
