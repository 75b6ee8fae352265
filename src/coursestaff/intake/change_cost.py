"""What the change request cost a graded student, for their grader and for their feedback."""

from collections.abc import Sequence
from pathlib import Path

from coursekit.model import first_part
from coursekit.model.course import Stage
from coursekit.model.files import contents_of, decode
from coursekit.review.cost import Change, change_of
from coursestaff.intake.stage_code import code_of
from coursestaff.ledger.grades import StageGrade


def graded_change(
    stage: Stage, result: StageGrade, folder: Path, paths: Sequence[str]
) -> Change | None:
    """Return it if the change was part of the assignment. `folder` has the files at `paths`."""
    is_whole = len(result.counted) in (0, len(stage.tasks))
    if not (stage.design_files and result.handed_in and is_whole):
        return None
    wanted = (*paths, f"{stage.name}/{first_part.FILE}")
    contents = {path: contents_of(folder / path) or b"" for path in wanted}
    code = code_of(stage, {p: decode(data) for p, data in contents.items() if p.endswith(".py")})
    after = {path.partition("/")[2]: text for path, text in code.items()}
    finished = all(failure.hidden for failure in result.failures)
    return change_of(stage, first_part.among(stage, contents), after, finished=finished)
