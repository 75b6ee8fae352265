"""A student's attempts: their order, when each was handed in, and which one counts.

All of it comes from the work and the reports on it, and none from when staff gave them to us.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from coursekit.handin.notes import Note
from coursekit.model.manifest import fingerprint
from coursestaff.ledger.facts import Delivery, ReportedTime
from coursestaff.ledger.grades import Grade
from coursestaff.ledger.notes import GradeNote
from coursestaff.ledger.options import Counts
from coursestaff.lms.systems import system_named


@dataclass(frozen=True)
class Attempt:
    """One version of a student's work, however often it was sent.

    Attributes:
        delivery: The last that brought it, with the time and the lateness of the first.
        senders: The key of each sender that it came from.
    """

    delivery: Delivery
    senders: frozenset[str]
    added: bool

    @property
    def works(self) -> set[tuple[str, str]]:
        return {(sender, self.delivery.content) for sender in self.senders}

    def id(self, key: str) -> str:
        """Return what attempts.csv and `--withdraw` call it. It never looks like a number."""
        return "a" + fingerprint(f"{key}/{self.delivery.content}".encode())[:7]


def attempts_of(
    deliveries: Sequence[Delivery],
    reported: Sequence[ReportedTime] = (),
    worksheet: Sequence[ReportedTime] = (),
) -> list[Attempt]:
    """Return one student's attempts, the oldest first."""
    added = [each for each in deliveries if _is_added(each, deliveries)]
    sent = _in_order([each for each in deliveries if each not in added])
    if not sent:
        sent, added = _in_order(added), []
    ordered = _with_times(sent, reported, worksheet)
    first_seen = {each.content: each.first_saved for each in reversed(_by_age(sent))}
    for each in _by_age(added):
        # A correction follows every attempt, unless the student has plainly sent another since.
        older = [
            n for n, d in enumerate(ordered) if first_seen.get(d.content, ()) < each.first_saved
        ]
        position = older[-1] + 1 if any(ordered[n].content in first_seen for n in older) else None
        corrected = ordered[:position][-1]
        sender = replace(corrected.sender, key=each.sender.key)
        ordered.insert(len(ordered[:position]), replace(each, sender=sender, added=True))

    by_content: dict[str, list[Delivery]] = {}
    for each in ordered:
        by_content[each.content] = [*by_content.pop(each.content, ()), each]
    attempts = []
    for content, (first, *later) in by_content.items():
        last = later[-1] if later else first
        sender = replace(
            last.sender, late=first.sender.late, handed_in_at=first.sender.handed_in_at
        )
        senders = frozenset(each.sender.key for each in deliveries if each.content == content)
        attempts.append(Attempt(replace(last, sender=sender), senders, last.added))
    return attempts


def _is_added(delivery: Delivery, all_of_them: Sequence[Delivery]) -> bool:
    """Whether staff put this work beside what the student handed in."""
    sender = delivery.sender
    if not sender.lms:
        return delivery.added or any(other.sender.lms for other in all_of_them)
    # Version 1 of a graded folder kept a correction under the name of the work that it replaced.
    return delivery.inherited and any(
        replace(other.sender, key=sender.key) == sender
        and other.content != delivery.content
        and (other.serial or sender.handed_in_at)
        for other in all_of_them
    )


def _by_age(deliveries: Sequence[Delivery]) -> list[Delivery]:
    return sorted(deliveries, key=lambda d: (d.first_saved, len(d.files), d.content))


def _in_order(deliveries: Sequence[Delivery]) -> list[Delivery]:
    """Sort by the best evidence that all have: a time, a serial number, or the files' age."""
    timed = {each.content for each in deliveries if each.sender.handed_in_at}
    fresh = {each.content for each in deliveries if not each.inherited}
    ordered = [d for d in deliveries if d.sender.handed_in_at or d.content not in timed]
    ordered = [d for d in ordered if not (d.inherited and d.content in fresh)] or ordered
    ordered.sort(key=lambda d: (d.last_saved, len(d.files), d.content, d.sender.late, d.sender.key))
    if all(each.sender.handed_in_at for each in ordered):
        ordered.sort(key=lambda each: _seconds(each.sender.handed_in_at))
    elif all(each.serial for each in ordered):
        ordered.sort(key=lambda each: each.serial)
    return ordered


def _with_times(
    sent: Sequence[Delivery], reported: Sequence[ReportedTime], worksheet: Sequence[ReportedTime]
) -> list[Delivery]:
    """Fill in when each was handed in, from a worksheet and then from `--times`."""
    timed = list(sent)
    untimed = [n for n, each in enumerate(sent) if not each.sender.handed_in_at]
    known = {each.sender.handed_in_at for each in sent}
    loose = [each for each in reported if each.time and not each.attachments]
    reports = dict(_paired(untimed, [each for each in worksheet if each.time not in known]))
    late = [n for n, each in enumerate(sent) if each.sender.late or not _marks_late(each)]
    reports.update(_paired(late, [each for each in loose if each.late]))
    reports.update(_paired(range(len(sent)), [each for each in loose if not each.late]))
    for report in reported:
        reports |= {n: report for n, each in enumerate(sent) if each.serial in report.attachments}
    for n, report in reports.items():
        is_late = sent[n].sender.late or report.late
        time, is_late = ("", False) if report.waived else (report.time, is_late)
        timed[n] = replace(sent[n], sender=replace(sent[n].sender, handed_in_at=time, late=is_late))
    # With nothing to show that it was on time, an attempt is taken to be as late as the next.
    for n in reversed(range(len(timed) - 1)):
        each, following = timed[n], timed[n + 1].sender
        if n not in reports and not each.sender.handed_in_at and not _marks_late(each):
            sender = replace(each.sender, handed_in_at=following.handed_in_at, late=following.late)
            timed[n] = replace(each, sender=sender)
    return timed


def _paired(
    positions: Collection[int], reports: Sequence[ReportedTime]
) -> list[tuple[int, ReportedTime]]:
    """Give the last time to the last attempt, and so on. Work sent again keeps its first time."""
    times = sorted(set(reports), key=lambda report: _seconds(report.time))
    if len(positions) == 1:
        times = times[:1]
    return list(zip(sorted(positions, reverse=True), reversed(times), strict=False))


def _marks_late(delivery: Delivery) -> bool:
    lms = system_named(delivery.sender.lms)
    return lms is not None and lms.marks_late


def _seconds(time: str) -> float:
    return datetime.fromisoformat(time).timestamp()


def contenders(
    readable: Sequence[Attempt], late: Collection[Attempt], rule: Counts
) -> list[Attempt]:
    """Return the attempts that could count, which are the only ones that need testing."""
    if rule == "best":
        return list(readable)
    on_time = [attempt for attempt in readable if attempt not in late]
    return list(dict.fromkeys([*on_time[-1:], *readable[-1:]]))


def explained(
    grade: Grade,
    chosen: Attempt,
    standing: Sequence[Attempt],
    readable: Sequence[Attempt],
    rule: Counts,
) -> Grade:
    """Add to a grade which of several attempts it is from, and what staff should look at."""
    if len(standing) < 2:
        return grade
    if chosen == standing[-1] and rule == "latest":
        kind = GradeNote.LATEST_ATTEMPT
    elif rule == "best":
        kind = GradeNote.BEST_ATTEMPT
    else:
        kind = GradeNote.LATEST_READABLE if chosen in readable[-1:] else GradeNote.ON_TIME_ATTEMPT
    time = chosen.delivery.sender.handed_in_at.replace("T", " ")[:16]
    when = f", from {time}" if time and not chosen.added else ""
    notes, flags = [Note(kind, count=len(standing), detail=when)], []
    if readable and standing[-1] not in readable:
        why = " ".join(map(str, standing[-1].delivery.notes))
        flags.append(Note(GradeNote.LATER_UNREADABLE, detail=why))
    earlier = {path for each in standing[: standing.index(chosen)] for path in each.delivery.files}
    lost = [path.partition("/") for path in sorted(earlier - set(grade.files))]
    missed = {result.stage for result in grade.stages if result.score < result.max_score}
    if names := tuple(name for stage, _, name in lost if stage in missed):
        notes.append(Note(GradeNote.ONLY_EARLIER, names))
        flags.append(Note(GradeNote.LATEST_LACKS, names))
    return replace(grade, notes=(*notes, *grade.notes), flags=(*grade.flags, *flags))
