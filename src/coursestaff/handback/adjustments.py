"""An adjustment in words."""

from coursestaff.ledger.grades import Adjustment


def describe(adjustment: Adjustment) -> str:
    """Put an adjustment in a sentence."""
    where = f" in {adjustment.stage}" if adjustment.stage else ""
    head = f"Adjusted by {adjustment.points:+g}" if adjustment.points else "Comment"
    head += f" ({adjustment.percent:+g}%)" if adjustment.percent else ""
    return f"{head}{where}: {adjustment.comment}" if adjustment.comment else f"{head}{where}."
