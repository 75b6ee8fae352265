"""What a run reports as it goes, and how that crosses from one process to another."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cattrs.strategies import configure_tagged_union

from coursekit.feedback.replay.recording import Recording
from coursekit.model.criteria import Review
from coursekit.model.records import new_converter, structure
from coursekit.model.scoring import CaseResult

Loops = frozenset[tuple[str, int]]
"""The module and line of some loops."""


@dataclass(frozen=True)
class SetUpFailed:
    """The process could not be prepared, so no test ran."""

    reason: str


@dataclass(frozen=True)
class Began:
    """The process is ready. None of the student's code has run before this."""


@dataclass(frozen=True)
class Collected:
    """The suite has been read. `error` says why a part of it could not be."""

    cases: tuple[str, ...]
    error: str
    printed: str


@dataclass(frozen=True)
class CaseStarted:
    """A case is about to run."""

    id: str


@dataclass(frozen=True)
class CaseEnded:
    """A case has its result. `loops` are all that the guard has had to stop so far."""

    result: CaseResult
    loops: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True)
class Diagnosed:
    """A case that failed has a better explanation."""

    result: CaseResult


@dataclass(frozen=True)
class Finished:
    """The run came to its end, with the review or the recording if its job asked for one.

    Attributes:
        tampered: How the code under test changed the runner. If it did, no result can be trusted.
    """

    tampered: str = ""
    review: Review | None = None
    recording: Recording | None = None


Event = SetUpFailed | Began | Collected | CaseStarted | CaseEnded | Diagnosed | Finished

_CONVERTER = new_converter(forbid_extra_keys=True)
_CONVERTER.omit_if_default = True  # Most fields of most results are empty.
configure_tagged_union(Event, _CONVERTER, tag_name="event")

encode: Callable[[Event], dict[str, Any]] = _CONVERTER.get_unstructure_hook(Event)
"""Returns an event as JSON values. It is made before any student code can change the converter."""


def decode(data: object) -> Event:
    """Undo `encode`. Student code ran in the sender, so anything else raises ValueError."""
    return structure(data, Event, _CONVERTER)  # type: ignore[arg-type]
