"""The checks by the names that stage.toml uses, and the settings that each takes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, make_dataclass
from difflib import get_close_matches
from functools import cached_property
from typing import get_type_hints

from coursekit.model.criteria import Criterion
from coursekit.model.errors import CourseError
from coursekit.model.records import TYPED, Invalid, structure
from coursekit.review.checks.duties import redone_job, unused_mechanism
from coursekit.review.checks.flags import flags
from coursekit.review.checks.inheriting import copied_parent, wrong_parent
from coursekit.review.checks.reaching import reaching_in
from coursekit.review.checks.repetition import repetition
from coursekit.review.checks.size import several_jobs
from coursekit.review.checks.state import open_state
from coursekit.review.checks.switching import type_switch
from coursekit.review.code import Code, Observation


@dataclass(frozen=True)
class Check:
    """A check's settings are its keyword arguments. `praise` says no more than it looked for."""

    find: Callable[..., Iterator[Observation]]
    praise: str

    @cached_property
    def settings_record(self) -> type:
        """A dataclass of its settings, with the two that every check takes."""
        hints = get_type_hints(self.find, include_extras=True)
        defaults = self.find.__kwdefaults__ or {}
        own = [(name, hints[name], default) for name, default in defaults.items()]
        shared = [(name, Sequence[str], ()) for name in ("only", "skip")]
        return make_dataclass("Settings", [*shared, *own])


CHECKS = {
    "open-state": Check(open_state, "What your classes change, they keep in private."),
    "reaching-in": Check(reaching_in, "Your code leaves the private parts of other objects alone."),
    "type-switch": Check(type_switch, "You let objects answer, and do not branch on their kind."),
    "copied-parent": Check(copied_parent, "No subclass repeats its parent's code."),
    "repetition": Check(repetition, "No block of code or guard is copied from place to place."),
    "redone-job": Check(redone_job, "There is no sign of one object doing another's job."),
    "wrong-parent": Check(wrong_parent, "No class inherits from something that it only uses."),
    "flags": Check(flags, "No class hides its states in a set of flags."),
    "several-jobs": Check(several_jobs, "Each function is short enough to read as one job."),
    "unused-mechanism": Check(unused_mechanism, "You use the tools that this lesson teaches."),
}


def check_of(criterion: Criterion) -> Check:
    """Return the check that a criterion names. Raise CourseError if there is none."""
    if criterion.check not in CHECKS:
        near = get_close_matches(criterion.check, CHECKS, n=1)
        advice = f"Did you mean `{near[0]}`?" if near else f"Use {', '.join(CHECKS)}."
        raise CourseError(
            f"The criterion {criterion.name!r}: there is no check `{criterion.check}`. {advice}"
        )
    return CHECKS[criterion.check]


def prepare(criterion: Criterion) -> Callable[[Code], Iterator[Observation]]:
    """Return a criterion's check, with its settings. Raise CourseError if they are wrong."""
    check = check_of(criterion)
    try:
        record: object = structure(criterion.settings, check.settings_record, TYPED)
    except Invalid as error:
        raise CourseError(f"The criterion {criterion.name!r}: {error}") from error
    settings = vars(record)
    only, skip = settings.pop("only"), settings.pop("skip")

    def run(code: Code) -> Iterator[Observation]:
        skipped = code.named(skip)
        scope = code.named(only) if only else code.units
        return check.find(code, [unit for unit in scope if unit not in skipped], **settings)

    return run
