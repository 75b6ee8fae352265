"""Takes the work out of each submission, and keeps it in the graded folder."""

import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from itertools import islice
from pathlib import Path

from coursekit.handin.answers import AnswerFinder
from coursekit.handin.archives import MAX_ENTRIES, Unpacker
from coursekit.handin.formats import DAMAGE, Refused
from coursekit.model.files import MAX_FILE_BYTES
from coursekit.model.manifest import fingerprint
from coursekit.model.pythons import Version
from coursekit.model.submission_zip import LABEL, python_in
from coursestaff.intake.submissions import Submission
from coursestaff.ledger.facts import Delivery
from coursestaff.ledger.out_folder import store_content

_A_DAY = 86_400
"""A zip's times name no zone, so they can be ahead by this much."""


def receive(
    submissions: Sequence[Submission], finder: AnswerFinder, source: Path, out: Path
) -> list[Delivery]:
    """Store each submission's files, and return the facts about it."""
    download = fingerprint(repr(sorted({each.student.key for each in submissions})).encode())
    now = datetime.now().isoformat(timespec="seconds")
    downloaded = source.stat().st_mtime if source.is_file() else 0
    deliveries = []
    for each in submissions:
        work = finder.take(each.entries())
        saved = (_last_saved(each) or downloaded, downloaded)
        deliveries.append(
            Delivery(
                sender=each.student,
                content=store_content(out, work.contents),
                files=tuple(sorted(work.files)),
                notes=tuple(work.notes),
                flags=(*each.flags, *work.flags),
                download=download,
                serial=max((label.serial for label in each.labels), default=0),
                logins=each.labels[0].logins if each.labels else (),
                partners=each.labels[0].partners if each.labels else (),
                alone=source.is_file() and len(submissions) == 1 and not each.labels,
                first_saved=saved,
                last_saved=saved,
                python=_python(each),
                received=now,
            )
        )
    return deliveries


def _python(submission: Submission) -> Version | None:
    """Return the newest Python that a label in a submission gives."""
    given = []
    with suppress(Refused, *DAMAGE):
        for entry in Unpacker().files(submission.entries()):
            if entry.parts[-1] == LABEL and entry.size <= MAX_FILE_BYTES:
                given.append(python_in(entry.read()))
    return max(filter(None, given), default=None)


def _last_saved(submission: Submission) -> float:
    """Return the latest time on a submission's files. One from a wrong clock is passed over."""
    times = [0.0]
    with suppress(*DAMAGE):
        for entry in islice(submission.entries(), MAX_ENTRIES):
            times.append(entry.saved or entry.on_disk)
    return max(each for each in times if each < time.time() + _A_DAY)
