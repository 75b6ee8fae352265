"""What one `course grade` gives a folder."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from coursestaff.ledger.options import Options

NONE = Path("none")
"""Given in place of a file, it makes the folder forget the files that it had."""


@dataclass(frozen=True)
class Request:
    """The arguments of `course grade`. What is None or empty stays as the folder has it."""

    out: Path
    download: Path | None = None
    options: Options = field(default_factory=Options)
    add: bool = False
    student: str | None = None
    gradebook: Path | None = None
    roster: Path | None = None
    times: Sequence[Path] = ()
    adjust: Sequence[Path] = ()
    marks: Sequence[Path] = ()
    withdraw: Sequence[str] = ()
    restore: Sequence[str] = ()
    confirmed: bool = False

    @property
    def files(self) -> list[Path]:
        paths = (self.gradebook, self.roster, *self.times, *self.adjust, *self.marks)
        return [path for path in paths if path and path != NONE]
