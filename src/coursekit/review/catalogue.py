"""The checks by the names that stage.toml uses, and the settings that each takes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import MISSING, dataclass, fields
from typing import Any

from coursekit.model.criteria import Criterion
from coursekit.model.errors import CourseError
from coursekit.review import patterns
from coursekit.review.checks.duties import Duty, Need, redone_job, unused_mechanism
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
_TABLES: dict[str, type[Duty | Need]] = {"jobs": Duty, "needs": Need}


def prepare(criterion: Criterion) -> Callable[[Code], Iterator[Observation]]:
    """Return a criterion's check, with its settings. Raise CourseError if they are wrong."""
    place = f"The criterion {criterion.name!r}"
    if criterion.check not in CHECKS:
        raise CourseError(f"{place}: `check` is one of {', '.join(CHECKS)}.")
    find = CHECKS[criterion.check].find
    defaults = {"only": (), "skip": (), **(find.__kwdefaults__ or {})}
    settings = _checked(criterion.settings, defaults, place)
    only, skip = settings.pop("only", ()), settings.pop("skip", ())

    def run(code: Code) -> Iterator[Observation]:
        skipped = code.named(skip)
        scope = code.named(only) if only else code.functions
        return find(code, [function for function in scope if function not in skipped], **settings)

    return run


def _checked(given: Mapping[str, Any], defaults: Mapping[str, Any], place: str) -> dict[str, Any]:
    settings = dict(given)
    for key, value in given.items():
        if key not in defaults:
            raise CourseError(f"{place}: `{key}` is not one of {', '.join(defaults)}.")
        kind, item = type(defaults[key]), dict if key in _TABLES else str
        if kind is not tuple:
            if type(value) is not kind:
                wanted = {int: "a whole number", bool: "true or false", str: "text in quotes"}
                raise CourseError(f"{place}: set `{key}` to {wanted[kind]}.")
        elif type(value) is not list or not all(type(each) is item for each in value):
            items = "tables" if key in _TABLES else "texts in quotes"
            raise CourseError(f"{place}: set `{key}` to a list of {items}.")
        elif key in _TABLES:
            settings[key] = [_table(_TABLES[key], each, f"{place}, in `{key}`") for each in value]
        elif key == "signs" or (key == "never" and "fault" in defaults):
            for pattern in value:
                try:
                    patterns.parse(pattern)
                except SyntaxError as error:
                    raise CourseError(
                        f"{place}: {pattern!r} is not a Python expression."
                    ) from error
    return settings


def _table(kind: type[Duty | Need], given: dict[str, Any], place: str) -> Duty | Need:
    for name in (f.name for f in fields(kind) if f.default is MISSING and f.name not in given):
        raise CourseError(f"{place}: give `{name}`.")
    defaults = {f.name: "" if f.type is str else 0 if f.type is int else () for f in fields(kind)}
    return kind(**_checked(given, defaults, place))
