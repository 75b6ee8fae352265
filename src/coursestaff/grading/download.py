"""How the work that a command names joins a folder's facts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from coursekit.handin.answers import AnswerFinder
from coursekit.handin.filenames import copy_marks
from coursekit.model.course import Stage
from coursekit.model.errors import CourseError
from coursestaff.autograde.autograder import has_work
from coursestaff.grading.assignment import Assignment
from coursestaff.grading.request import Request
from coursestaff.intake.receiving import receive
from coursestaff.intake.submissions import find_submissions, one_submission
from coursestaff.ledger.facts import Delivery
from coursestaff.ledger.out_folder import claim
from coursestaff.ledger.remarks import NameList, Remark
from coursestaff.lms.matching import listed_in
from coursestaff.policy.members import Places, either
from coursestaff.sheets.spreadsheets import quoted

_NOBODYS = ("submission", "submissions", "stages", "archive", "work", "homework", "assignment")


class Download:
    """The work of one command, if it names any.

    Attributes:
        received: All of it.
        new: What the folder did not have.
    """

    def __init__(self, request: Request, assignment: Assignment) -> None:
        """Keep the files of each attempt, and add the facts about them to the ledger in memory."""
        self._request, self._assignment = request, assignment
        self._earlier = list(assignment.ledger.deliveries)
        if request.download is None and not self._earlier:
            raise CourseError(
                f"{assignment.out} has no results yet. Name the folder or zip of submissions."
            )
        self.received = self._timed(self._read(request.download)) if request.download else []
        known = {each.work for each in self._earlier}
        self.new = [each for each in self.received if each.work not in known]
        assignment.ledger.receive(self.received)

    def _read(self, source: Path) -> list[Delivery]:
        request, assignment, out = self._request, self._assignment, self._assignment.out.resolve()
        if source.resolve() == out or out / "sources" in source.resolve().parents:
            raise CourseError("--out must not be the folder of submissions. Name a new folder.")
        finder = AnswerFinder(assignment.course)
        leave_out = {out, *(path.resolve() for path in request.files)}
        with ExitStack() as stack:
            if request.student is None:
                found = find_submissions(source, finder.exercises, leave_out, stack, self._ids())
            else:
                found = one_submission(source, sender=request.student)
            claim(assignment.out)
            received = receive(found, finder, source, out)
        is_added = request.add or request.student is not None
        return [replace(each, added=is_added and not each.sender.lms) for each in received]

    def _ids(self) -> set[str]:
        """Return what settles a file's name that can be read in two ways."""
        sheet = self._assignment.sheet
        ids = {each.sender.download_name for each in self._earlier} - {""}
        ids |= {row.identifiers[0] for row in self._assignment.ledger.gradebook}
        return ids | {person.id for person in (sheet.people if sheet else ())}

    def _timed(self, received: list[Delivery]) -> list[Delivery]:
        """Give each attempt the time that a worksheet from the same moment shows for it."""
        assignment, request = self._assignment, self._request
        if not assignment.sheet or not (request.gradebook or assignment.settings.gradebook):
            return received
        rows, _ = listed_in(assignment.sheet, (each.sender for each in received))
        shown = {row.submission: row for row in sorted(rows, key=lambda row: row.handed_in_at)}
        used = {(d.sender.key, d.sender.handed_in_at): d.content for d in self._earlier}
        timed = []
        for each in received:
            row = shown.get(each.sender.key)
            time = row.handed_in_at if row and not each.sender.handed_in_at else ""
            # An older worksheet shows the time of the work that this has replaced.
            if row and time and used.get((each.sender.key, time), each.content) == each.content:
                each = each.handed_in(time, late=row.late)
            timed.append(each)
        return timed

    def is_a_class_without(self, stages: Sequence[Stage]) -> bool:
        """Whether several students sent work, and none of it is for these stages."""
        readable = [each for each in self.received if each.files]
        is_a_class = len({each.sender.key for each in readable}) > 1
        return is_a_class and not any(has_work(each, s) for each in readable for s in stages)

    def require_its_week(self, others: Iterable[Assignment]) -> None:
        """Refuse a download that belongs to another assignment of the term."""
        assignment, source = self._assignment, self._request.download
        if not self.new or self._request.confirmed:
            return
        if self.is_a_class_without(assignment.stages):
            raise CourseError(
                f"{source} has work only for other stages than those of {assignment.name}. No "
                "grade was changed. Check the download, and the folder after --out."
            )
        # What `course submit` packs has the earlier stages too, so their files prove nothing.
        given, own = _lms_attempts(self.received), _lms_attempts(self._earlier)
        for other in others:
            theirs = _lms_attempts(other.ledger.deliveries)
            if 2 * len(given & theirs) > len(given) and not own & theirs:
                if own:
                    raise CourseError(
                        f"{source} is the download of {other.name}, and {assignment.name} has "
                        "another. No grade was changed. Check the download, and the folder after "
                        "--out. If it is meant for both, add --yes."
                    )
                assignment.remarks.append(
                    f"This is the download of {other.name} too. If that is a mistake, delete "
                    f"{assignment.out}, and grade the right one."
                )

    def require_owners(self, places: Places, *, is_in_a_term: bool) -> None:
        """Refuse work that could go to the wrong student."""
        student = self._request.student
        if student in places.doubtful:
            raise CourseError(
                f"--student {quoted(student)} could be {either(places.doubtful[student])}. "
                "No grade was changed. Give their login or id."
            )
        if student is None and (self._earlier or is_in_a_term):
            unowned = [each for each in self.new if self._could_be_anyones(each, places)]
            if unowned:
                raise CourseError(
                    f"Whose is {quoted(unowned[0].sender.key)}? Its name does not show that. No "
                    "grade was changed. Give that one folder or zip with --student and the "
                    "student's name, login or id."
                )

    def _could_be_anyones(self, work: Delivery, places: Places) -> bool:
        """Every student's `course submit` writes submission.zip, and many call theirs hand.zip."""
        key = work.sender.key
        if places.senders[key].is_listed:
            return False
        namesakes = [each for each in self._earlier if each.sender.key == key]
        if copy_marks(key)[0].casefold() in _NOBODYS:
            return work.added or bool(namesakes) or len(self.received) == 1
        return work.alone and bool(namesakes) and all(each.alone for each in namesakes)

    def remarks(self, places: Places) -> Iterator[Remark]:
        """Say whose work has joined that of earlier runs, so that a misspelt name shows."""
        had_work = {places.senders[each.sender.key] for each in self._earlier}
        lists = defaultdict(list)
        for sender in {each.sender.key: each.sender for each in self.new}.values():
            member = places.senders[sender.key]
            source = "" if sender.lms or sender.key == member.key else f" from {quoted(sender.key)}"
            is_known = member in had_work or member.is_listed
            lists["New work" if is_known else "New students"].append(quoted(member.key) + source)
        for heading, names in lists.items() if had_work else ():
            yield NameList(f"{heading} ({len(names)}):", names)


def _lms_attempts(deliveries: Iterable[Delivery]) -> set[object]:
    return {(each.sender, each.serial, each.content) for each in deliveries if each.sender.lms}
