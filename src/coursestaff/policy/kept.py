"""The deadline and the lists of a class, kept so that a later run need not be given them again."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from coursekit.model.errors import CourseError
from coursekit.model.files import read_versioned, write
from coursekit.model.records import versioned
from coursestaff.policy.lateness import LatePolicy
from coursestaff.policy.roster import Entry

POLICY_VERSION = 1
_REMEDY = "Delete it, and give --roster, --due and --late-penalty again."


@dataclass(frozen=True)
class Policy:
    """`gradebook` lists the students of the gradebook that was last given."""

    late: LatePolicy = LatePolicy()  # noqa: RUF009 - it is frozen
    roster: Sequence[Entry] = ()
    gradebook: Sequence[Entry] = ()


def load_policy(path: Path, assignment: list[str]) -> Policy:
    """Return what an earlier grading kept, unless it was of another assignment."""
    stored = read_versioned(path, POLICY_VERSION, remedy=_REMEDY)
    if stored.get("assignment") != assignment:
        return Policy()
    try:
        roster, gradebook = ([*map(Entry.from_json, stored[k])] for k in ("roster", "gradebook"))
        return Policy(LatePolicy(**stored["late"]), roster, gradebook)
    except (KeyError, TypeError) as error:
        raise CourseError(f"{path} is damaged. {_REMEDY}") from error


def save_policy(path: Path, policy: Policy, assignment: list[str]) -> None:
    if policy != Policy() or path.exists():
        write(path, versioned({"assignment": assignment, **asdict(policy)}, POLICY_VERSION))
