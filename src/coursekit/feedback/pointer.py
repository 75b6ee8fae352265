"""Words for the place of a fault, which claim a line only if the evidence has one."""

from coursekit.model.course import Stage
from coursekit.model.scoring import CaseResult


def place_in_list(where: str, function: str, *, whole_function: bool) -> str:
    """Give a place as one of several: its `FILE:LINE`, a comma, and the rest."""
    if not function:
        return where
    return f"{where}, {'somewhere in' if whole_function else 'in'} {function}"


def what_to_edit(result: CaseResult, stage: Stage) -> str:
    """Give the words that follow "edit"."""
    where = result.where or f"stages/{stage.name}/{stage.exercises[0]}"
    if result.whole_function:
        return f"{result.function}, which starts at {where}"
    return place_in_list(where, result.function, whole_function=False)


def next_lines(result: CaseResult, stage: Stage, columns: int) -> list[str]:
    """Give the `Next:` line. If that would be too long, the function is named on a line before."""
    line = f"Next: edit {what_to_edit(result, stage)}."
    if len(line) <= columns or not result.function:
        return [line]
    start = "the code that starts at " if result.whole_function else ""
    return [f"Look in {result.function}.", f"Next: edit {start}{result.where}."]
