"""Which of a student's attempts can count, and how to tell them which did."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from coursekit.handin.notes import Note
from coursestaff.ledger.grades import Grade
from coursestaff.ledger.notes import GradeNote
from coursestaff.ledger.options import Counts
from coursestaff.policy.attempts import Attempt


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
    if rule == "best":
        kind = GradeNote.BEST_ATTEMPT
    elif chosen == standing[-1]:
        kind = GradeNote.LATEST_ATTEMPT
    elif chosen in readable[-1:]:
        kind = GradeNote.LATEST_READABLE
    else:
        kind = GradeNote.ON_TIME_ATTEMPT
    time = chosen.delivery.sender.handed_in_at.replace("T", " ")[:16]
    when = f", from {time}" if time and not chosen.added else ""
    notes, flags = [Note(kind, count=len(standing), detail=when)], []
    if readable and standing[-1] not in readable:
        why = " ".join(map(str, standing[-1].delivery.notes))
        flags.append(Note(GradeNote.LATER_UNREADABLE, detail=why))
    if names := _left_out(grade, standing[: standing.index(chosen)]):
        notes.append(Note(GradeNote.ONLY_EARLIER, names))
        flags.append(Note(GradeNote.LATEST_LACKS, names))
    return replace(grade, notes=(*notes, *grade.notes), flags=(*grade.flags, *flags))


def _left_out(grade: Grade, earlier: Sequence[Attempt]) -> tuple[str, ...]:
    """Name the files that only earlier attempts have, in the stages that lost points."""
    lost = {path for attempt in earlier for path in attempt.delivery.files} - set(grade.files)
    missed = {result.stage for result in grade.stages if result.score < result.max_score}
    split = (path.partition("/") for path in sorted(lost))
    return tuple(name for stage, _, name in split if stage in missed)
