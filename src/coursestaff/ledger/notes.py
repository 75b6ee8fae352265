"""The kinds of note and flag that grading adds to those about a submission's files."""

from coursekit.handin.notes import NoteKind


class GradeNote(NoteKind):
    """What became of a submission. `NoteKind` says how to read these."""

    LATE = "Late."
    TIMING = "{detail}."
    EXTENSION = "No late penalty: there is an extension."
    ABSENT = "Nothing handed in."
    SHARES = "Shares the submission of {detail}."
    GROUP_PAGE = (
        "This page is for your whole group. Your own grade may differ from the one shown here."
    )
    LATEST_ATTEMPT = "Only the latest of {count} attempts was graded, from {detail}."
    LATEST_WITH_CODE = (
        "Of {count} attempts, only the latest with Python files was graded, from {detail}."
    )
    ONLY_EARLIER = "Not graded, as only an earlier attempt has it: {names}."
    MISSING_STAGES = "Nothing handed in for {names}."
    MISSING_FILES = "Missing or untouched: {names}."
    BROKE_A_RULE = "{stage} broke a rule: {detail}"
    OWN_STAGES = "{stage} was graded on the student's own earlier stages."
    SCORED_ZERO = "{stage} scored 0: {detail}"
    AS_WRITTEN = "{detail}"
    """Stored by tools that kept only the words."""

    # Flags, which only staff see.
    SAME_NAME = "Another submission is also called {detail}."
    LATEST_LACKS = "An earlier attempt has {names}, which the latest lacks."
    MAY_TAMPER = "{path} may tamper with the tests: it uses {names}."
    TAMPERED = "{stage} tampered with the test runner or its log."
    LIKENESS = "Likeness: {detail}"
    """The one flag that asks for no action."""
