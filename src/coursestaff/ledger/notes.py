"""The kinds of note and flag that grading adds to those about a submission's files."""

from coursekit.handin.notes import FileNote, NoteKind
from coursekit.model.records import STORED


class GradeNote(NoteKind):
    """What became of a submission. `NoteKind` says how to read these."""

    LATE = "Late."
    TIMING = "{detail}."
    ABSENT = "Nothing handed in."
    SHARES = "Shares the submission of {detail}."
    GROUP_PAGE = (
        "This page is for your whole group. Your own grade may differ from the one shown here."
    )
    LATEST_ATTEMPT = "Of {count} attempts, the latest was graded{detail}."
    LATEST_READABLE = "Of {count} attempts, the latest that could be read was graded{detail}."
    ON_TIME_ATTEMPT = (
        "Of {count} attempts, the last on time was graded{detail}, as the late one earns no more."
    )
    BEST_ATTEMPT = "Of {count} attempts, the best was graded{detail}."
    EXCUSED = "Excused."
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
    LATER_UNREADABLE = "A later attempt could not be graded, so an earlier one counts. {detail}"
    MAY_TAMPER = "{path} may tamper with the tests: it uses {names}."
    TAMPERED = "{stage} tampered with the test runner or its log."
    HELD = (
        "{stage} is held. {detail} To settle it, grade other work, or give --adjust a row with "
        "this student and stage: 0 points accepts the score."
    )
    LIKENESS = "Likeness: {detail}"
    """The one flag that asks for no action."""

    # Reasons in `StageGrade.held`, which only staff see.
    DOUBTED = "The tests are in doubt: {detail}"
    """A suite's own words."""
    NEWER_PYTHON = (
        "It may need a newer Python than {names}, the newest that grading could use: {detail}"
    )
    PEEKED = "As it ran, the code looked at {names}, where it could read what a test expects."
    MAY_BE_FITTED = "Task {count} may be fitted to its tests. With other inputs it fails: {names}."
    SANDBOX_LACKS = (
        "It needs {names}, which WebAssembly lacks. Grade it with --sandbox native, on Linux."
    )
    OTHER_WORK_HELD = "Another attempt, or a partner's, may deserve more than the one that counts."


_KINDS = {kind.name.lower(): kind for kind in (*FileNote, *GradeNote)}
STORED.register_structure_hook(NoteKind, lambda name, _: _KINDS[name])
STORED.register_unstructure_hook(NoteKind, lambda kind: kind.name.lower())
