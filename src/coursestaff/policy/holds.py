"""A stage whose score the tests cannot vouch for holds the grade, until the instructor decides."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from coursekit.handin.notes import Note
from coursestaff.ledger.grades import Grade
from coursestaff.ledger.notes import GradeNote


def merit(grade: Grade) -> tuple[float, bool]:
    """Rank work by its total. Of two that earn the same, one that is not held is better."""
    return grade.total, not any(result.held for result in grade.stages)


def with_rivals(grade: Grade, rivals: Iterable[Grade]) -> Grade:
    """Hold a stage that lost points, if work that was passed over is held and may be better."""
    reasons = {each.stage: each.held for rival in rivals for each in rival.stages if each.held}
    stages = []
    for result in grade.stages:
        if result.stage in reasons and not result.held and result.score < result.max_score:
            result = replace(result, held=(Note(GradeNote.OTHER_WORK_HELD), *reasons[result.stage]))
        stages.append(result)
    return replace(grade, stages=tuple(stages))


def decided(grade: Grade, adjusted: Collection[str]) -> Grade:
    """Release the stages that have an adjustment. Any other held stage makes the grade wait."""
    stages, flags, pending = [], list(grade.flags), list(grade.pending)
    for result in grade.stages:
        if grade.excused or result.stage in adjusted:
            result = replace(result, held=())
        if result.held:
            reasons = " ".join(map(str, result.held))
            flags.append(Note(GradeNote.HELD, stage=result.stage, detail=reasons))
            pending.append(f"The score for {result.stage} is held.")
        stages.append(result)
    return replace(grade, stages=tuple(stages), flags=tuple(flags), pending=tuple(pending))
