"""The deadline and the lists of a class, kept so that a later run need not be given them again."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from coursekit.model.files import write
from coursekit.model.records import read_record, versioned
from coursestaff.policy.lateness import LatePolicy
from coursestaff.policy.roster import ListedStudent

POLICY_VERSION = 1
_REMEDY = "Delete it, and give --roster, --due and --late-penalty again."


@dataclass(frozen=True)
class Policy:
    """`gradebook` lists the students of the gradebook that was last given."""

    late: LatePolicy = LatePolicy()  # noqa: RUF009 - it is frozen
    roster: Sequence[ListedStudent] = ()
    gradebook: Sequence[ListedStudent] = ()


@dataclass(frozen=True)
class _PolicyFile(Policy):
    assignment: Sequence[str] = ()


def load_policy(path: Path, assignment: list[str]) -> Policy:
    """Return what an earlier grading kept, unless it was of another assignment."""
    stored = read_record(path, _PolicyFile, _REMEDY, POLICY_VERSION)
    if stored is None or list(stored.assignment) != assignment:
        return Policy()
    return Policy(stored.late, stored.roster, stored.gradebook)


def save_policy(path: Path, policy: Policy, assignment: list[str]) -> None:
    if policy != Policy() or path.exists():
        stored = _PolicyFile(policy.late, policy.roster, policy.gradebook, assignment)
        write(path, versioned(stored, POLICY_VERSION))
