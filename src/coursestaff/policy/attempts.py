"""A student's attempts: which came first, and when each was handed in.

All of it comes from the work and the reports on it, and none from when staff gave them to us.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from coursekit.model.manifest import fingerprint
from coursestaff.ledger.facts import Delivery, ReportedTime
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
    ordered = _with_corrections(_with_times(sent, reported, worksheet), added)
    by_content: dict[str, list[Delivery]] = {}
    for each in ordered:  # Work that is sent again moves to the end.
        by_content[each.content] = [*by_content.pop(each.content, ()), each]
    return [_attempt(copies, deliveries) for copies in by_content.values()]


def _attempt(copies: Sequence[Delivery], all_of_them: Sequence[Delivery]) -> Attempt:
    first, last = copies[0].sender, copies[-1]
    sender = replace(last.sender, late=first.late, handed_in_at=first.handed_in_at)
    senders = frozenset(each.sender.key for each in all_of_them if each.content == last.content)
    return Attempt(replace(last, sender=sender), senders, last.added)


def _with_corrections(sent: Sequence[Delivery], added: Sequence[Delivery]) -> list[Delivery]:
    """Put each correction after the work that it corrects, and give it that work's lateness.

    It follows every attempt, unless the student sent one both before it and after it.
    """
    first_seen = {each.content: each.first_saved for each in reversed(_by_age(sent))}
    following: list[list[Delivery]] = [[] for _ in sent]
    for correction in _by_age(added):
        older = (n for n, d in enumerate(sent) if first_seen[d.content] < correction.first_saved)
        position = max(older, default=len(sent) - 1)
        sender = replace(sent[position].sender, key=correction.sender.key)
        following[position].append(replace(correction, sender=sender, added=True))
    return [each for n, attempt in enumerate(sent) for each in (attempt, *following[n])]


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
    last = {(each.sender, each.content, each.serial): each for each in ordered}
    return [each for each in ordered if each in last.values()]  # Once, in however many downloads.


def _with_times(
    sent: Sequence[Delivery], reported: Sequence[ReportedTime], worksheet: Sequence[ReportedTime]
) -> list[Delivery]:
    """Fill in when each was handed in."""
    timed, reports = list(sent), _reports_on(sent, reported, worksheet)
    for n, report in reports.items():
        if report.waived:
            timed[n] = sent[n].handed_in("", late=False)
        else:
            timed[n] = sent[n].handed_in(report.time, late=sent[n].sender.late or report.late)
    # With nothing to show that it was on time, an attempt is taken to be as late as the next.
    for n in reversed(range(len(timed) - 1)):
        each, following = timed[n], timed[n + 1].sender
        if n not in reports and not each.sender.handed_in_at and not _marks_late(each):
            timed[n] = each.handed_in(following.handed_in_at, late=following.late)
    return timed


def _reports_on(
    sent: Sequence[Delivery], reported: Sequence[ReportedTime], worksheet: Sequence[ReportedTime]
) -> dict[int, ReportedTime]:
    """Return the report for each position that has one. `--times` overrules a worksheet."""
    untimed = [n for n, each in enumerate(sent) if not each.sender.handed_in_at]
    known = {each.sender.handed_in_at for each in sent}
    loose = [each for each in reported if each.time and not each.attachments]
    reports = dict(_paired(untimed, [each for each in worksheet if each.time not in known]))
    late = [n for n, each in enumerate(sent) if each.sender.late or not _marks_late(each)]
    reports.update(_paired(late, [each for each in loose if each.late]))
    reports.update(_paired(range(len(sent)), [each for each in loose if not each.late]))
    for report in reported:
        reports |= {n: report for n, each in enumerate(sent) if each.serial in report.attachments}
    return reports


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
