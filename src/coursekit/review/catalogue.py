"""The checks by the names that stage.toml uses, and the settings that each takes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, make_dataclass
from difflib import get_close_matches
from functools import cached_property
from typing import Any, get_type_hints

from coursekit.model.criteria import Criterion
from coursekit.model.errors import CourseError
from coursekit.model.records import TYPED, Invalid, structure
from coursekit.review.checks.derived import stored_answer
from coursekit.review.checks.duties import redone_job, unused_mechanism
from coursekit.review.checks.exits import repeated_exits
from coursekit.review.checks.flags import flags
from coursekit.review.checks.guarding import plain_setters
from coursekit.review.checks.inheriting import copied_parent, wrong_parent
from coursekit.review.checks.layers import needless_layers
from coursekit.review.checks.ownership import deciding_for_others, every_job, setters
from coursekit.review.checks.reaching import reaching_in
from coursekit.review.checks.repetition import repetition
from coursekit.review.checks.size import several_jobs
from coursekit.review.checks.state import open_state
from coursekit.review.checks.steering import steering_flags
from coursekit.review.checks.switching import type_switch
from coursekit.review.code import Code, Observation


@dataclass(frozen=True)
class Check:
    """A check's settings are its keyword arguments."""

    find: Callable[..., Iterator[Observation]]

    @cached_property
    def settings_record(self) -> type:
        """A dataclass of its settings, with the two that every check takes."""
        hints = get_type_hints(self.find, include_extras=True)
        defaults = self.find.__kwdefaults__ or {}
        own = [(name, hints[name], default) for name, default in defaults.items()]
        shared = [(name, Sequence[str], ()) for name in ("only", "skip")]
        return make_dataclass("Settings", [*shared, *own])


CHECKS = {
    "open-state": Check(open_state),
    "setters": Check(setters),
    "plain-setters": Check(plain_setters),
    "reaching-in": Check(reaching_in),
    "type-switch": Check(type_switch),
    "copied-parent": Check(copied_parent),
    "repetition": Check(repetition),
    "repeated-exits": Check(repeated_exits),
    "redone-job": Check(redone_job),
    "deciding-for-others": Check(deciding_for_others),
    "wrong-parent": Check(wrong_parent),
    "needless-layers": Check(needless_layers),
    "flags": Check(flags),
    "steering-flags": Check(steering_flags),
    "stored-answer": Check(stored_answer),
    "several-jobs": Check(several_jobs),
    "every-job": Check(every_job),
    "unused-mechanism": Check(unused_mechanism),
}
Prepared = Callable[[Code], Iterator[Observation]]


def prepare(criterion: Criterion) -> dict[str, Prepared]:
    """Return a criterion's checks by name, with their settings. Raise CourseError if wrong."""
    scope = {key: criterion.settings[key] for key in ("only", "skip") if key in criterion.settings}
    chosen = {criterion.check: criterion.settings}
    chosen |= {name: {**scope, **settings} for name, settings in criterion.also.items()}
    try:
        return {name: _prepare(name, settings) for name, settings in chosen.items()}
    except Invalid as error:
        raise CourseError(f"The criterion {criterion.name!r}: {error}") from error


def _prepare(name: str, given: Mapping[str, Any]) -> Prepared:
    if name not in CHECKS:
        near = get_close_matches(name, CHECKS, n=1)
        advice = f"Did you mean `{near[0]}`?" if near else f"Use {', '.join(CHECKS)}."
        raise Invalid(f"there is no check `{name}`. {advice}")
    check = CHECKS[name]
    record: object = structure(given, check.settings_record, TYPED)
    settings = vars(record)
    only, skip = settings.pop("only"), settings.pop("skip")

    def run(code: Code) -> Iterator[Observation]:
        skipped = code.named(skip)
        scope = code.named(only) if only else code.units
        return check.find(code, [unit for unit in scope if unit not in skipped], **settings)

    return run
