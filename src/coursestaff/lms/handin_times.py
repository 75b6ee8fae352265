"""Reads `--times`: when work was handed in, for a download that does not say."""

from collections.abc import Sequence
from pathlib import Path

from coursestaff.ledger.facts import ReportedTime


def read_times(paths: Sequence[Path], column: str | None) -> list[ReportedTime]:
    """Read the files. `column` is the title of the assignment in the gradebook, if it is known."""
    raise NotImplementedError("read_times")
