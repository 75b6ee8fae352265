"""The causes that can occur in any stage."""

from coursekit.feedback.causes import attributes, definitions, dropped, enums, sharing
from coursekit.feedback.causes.facts import Facts
from coursekit.feedback.causes.failed_case import Cause, FailedCase

# Those that explain the very error that was raised come first.
_RECOGNISERS = (
    definitions.missing_self,
    definitions.getter_for_property,
    definitions.wrong_parent,
    definitions.second_class,
    sharing.changes_another_object,
    enums.used_as_key,
    enums.used_as_value,
    attributes.local_for_attribute,
    attributes.stored_under_another_name,
    dropped.dropped_result,
    attributes.helper_never_called,
    attributes.not_set_at_start,
    sharing.stored_on_the_class,
    sharing.shared_list,
    enums.compared_with_text,
    definitions.defined_twice,
    attributes.flag_never_cleared,
)


def general_cause(case: FailedCase) -> Cause | None:
    """Return the first general cause that the evidence shows."""
    if case.error is None:
        return None
    facts = Facts(case)
    return next(filter(None, (recognise(facts) for recognise in _RECOGNISERS)), None)
