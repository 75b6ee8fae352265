"""What a run reports as it goes, and how that crosses from one process to another."""

from dataclasses import asdict, dataclass
from typing import Any

from coursekit.model.criteria import Review
from coursekit.model.records import structure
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
    loops: Loops = frozenset()


@dataclass(frozen=True)
class Diagnosed:
    """A case that failed has a better explanation."""

    result: CaseResult


@dataclass(frozen=True)
class Recorded:
    """The case to replay has run. `text` is its Recording."""

    text: str


@dataclass(frozen=True)
class Reviewed:
    """The design has been reviewed."""

    review: Review


@dataclass(frozen=True)
class Tampered:
    """The code under test changed how tests are run, so no result of this run can be trusted."""

    how: str


@dataclass(frozen=True)
class Finished:
    """The run came to its normal end."""


Event = (
    SetUpFailed
    | Began
    | Collected
    | CaseStarted
    | CaseEnded
    | Diagnosed
    | Recorded
    | Reviewed
    | Tampered
    | Finished
)


def encode(event: Event) -> dict[str, Any]:
    """Return an event as JSON values."""
    fields = dict(vars(event))
    if isinstance(event, CaseEnded | Diagnosed):
        fields["result"] = {name: text for name, text in vars(event.result).items() if text}
    if isinstance(event, CaseEnded):
        fields["loops"] = sorted(event.loops)
    if isinstance(event, Reviewed):
        fields["review"] = asdict(event.review)
    return {"event": type(event).__name__, **fields}


def decode(data: object) -> Event:
    """Undo `encode`. Student code ran in the sender, so anything else raises ValueError."""
    try:
        match data:
            case {"event": "SetUpFailed", "reason": str(reason)}:
                return SetUpFailed(reason)
            case {"event": "Began"}:
                return Began()
            case {"event": "Tampered", "how": str(how)}:
                return Tampered(how)
            case {"event": "Collected", "cases": [*cases], "error": str(error), "printed": str(s)}:
                return Collected(tuple(map(str, cases)), error, s)
            case {"event": "CaseStarted", "id": str(case)}:
                return CaseStarted(case)
            case {"event": "CaseEnded", "result": dict(fields), "loops": [*loops]}:
                places = frozenset((str(module), int(line)) for module, line in loops)
                return CaseEnded(_result(fields), places)
            case {"event": "Diagnosed", "result": dict(fields)}:
                return Diagnosed(_result(fields))
            case {"event": "Recorded", "text": str(text)}:
                return Recorded(text)
            case {"event": "Reviewed", "review": review}:
                return Reviewed(structure(review, Review))
            case {"event": "Finished"}:
                return Finished()
    except (TypeError, OverflowError) as error:
        raise ValueError("not an event") from error
    raise ValueError("not an event")


def _result(fields: dict[str, Any]) -> CaseResult:
    if not all(isinstance(value, str) for value in fields.values()):
        raise ValueError("not a result")
    return CaseResult(**fields)
