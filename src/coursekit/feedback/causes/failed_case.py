"""What a recogniser of causes is given, and what it gives back."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass

from coursekit.feedback.code_map import CodeMap
from coursekit.feedback.observations import Observations
from coursekit.loader import Sources
from coursekit.model.scoring import CaseResult


@dataclass(frozen=True)
class FailedCase:
    """A visible case that has failed, and has just been run again under the tracer.

    Attributes:
        error: What it raised that time. None if it passed, or was too long to follow.
        guarded: Must surround anything that runs the student's code.
    """

    result: CaseResult
    error: BaseException | None
    seen: Observations
    sources: Sources
    maps: Callable[[str], CodeMap]
    guarded: Callable[[], AbstractContextManager[None]]


@dataclass(frozen=True)
class Cause:
    """What is wrong, in a sentence or two. `place` is a file and line, if the evidence has one."""

    name: str
    text: str
    place: tuple[str, int] | None = None
