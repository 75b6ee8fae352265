"""What was seen of a failing case, and of the cases around it."""

from collections.abc import Sequence
from dataclasses import dataclass

from coursekit.feedback.coverage import Blocks
from coursekit.feedback.trace import Trace
from coursekit.model.course import Stage, Task


@dataclass(frozen=True)
class CaseCoverage:
    """The blocks that one visible case ran."""

    id: str
    rule: str
    task: int
    passed: bool
    blocks: Blocks


@dataclass(frozen=True)
class Observations:
    """All that is known of one failing case.

    Attributes:
        own_files: The student's files in the stage.
        suite: The folder of the tests.
        error: The name of the class of what it raised.
    """

    stage: Stage
    task: Task
    own_files: tuple[str, ...]
    suite: str
    error: str
    trace: Trace
    case: CaseCoverage
    cases: Sequence[CaseCoverage]
