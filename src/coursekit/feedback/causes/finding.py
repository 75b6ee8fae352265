"""Asks each recogniser of causes in turn."""

from collections.abc import Callable
from contextlib import suppress

from coursekit.feedback.causes import (
    attributes,
    calls,
    definitions,
    dropped,
    enums,
    of_the_stage,
    sharing,
)
from coursekit.feedback.causes.facts import Cause, Facts
from coursekit.feedback.failing_run import FailingRun

# These can occur in any stage. Those that explain the very error that was raised come first.
GENERAL: list[Callable[[Facts], Cause | None]] = [
    definitions.function_for_class,
    definitions.missing_self,
    definitions.getter_for_property,
    definitions.wrong_parent,
    definitions.second_class,
    calls.missing_property,
    calls.class_for_object,
    calls.none_from_a_change,
    sharing.changes_another_object,
    enums.used_as_key,
    enums.used_as_value,
    attributes.local_for_attribute,
    attributes.stored_under_another_name,
    dropped.dropped_result,
    calls.method_not_called,
    dropped.swallowed_error,
    attributes.helper_never_called,
    attributes.not_set_at_start,
    sharing.stored_on_the_class,
    sharing.shared_list,
    enums.compared_with_text,
    definitions.defined_twice,
    attributes.flag_never_cleared,
    calls.missing_return,
]


def find_cause(run: FailingRun) -> Cause | None:
    """Return the first cause that is recognised: a general one, or else the stage's own."""
    facts = Facts(run)
    general = [] if run.error is None else GENERAL
    for recognise in (*general, of_the_stage.recognise):
        with suppress(Exception):  # Code that no recogniser expects must still get its result.
            if cause := recognise(facts):
                return cause
    return None
