"""Gives kinds to a grade that was stored with words alone. Nothing else knows those words."""

import re
from typing import Any

_NOTES = {
    "late": r"Late\.",
    "absent": r"Nothing handed in\.",
    "missing_stages": r"Nothing handed in for (?P<names>.+)\.",
    "shares": r"Shares the submission of (?P<detail>.+)\.",
    "refused": r"Not graded\. (?P<detail>.+)",
    "only_earlier": r"Not graded, as only an earlier attempt has it: (?P<names>.+)\.",
    "scored_zero": r"(?P<stage>\w+) scored 0: (?P<detail>.+)",
    "own_stages": r"(?P<stage>\w+) was graded on the student's own earlier stages\.",
    "misnamed": r"(?P<path>.+) was not graded\. Name the file (?P<names>.+)\.",
    "likeness": r"Likeness: (?P<detail>.+)",
}
_OUTSIDE_A_FUNCTION = re.compile(r".+:\d+$", re.MULTILINE)


def with_kinds(grade: dict[str, Any]) -> dict[str, Any]:
    """Add to a stored grade, in place, what today's tools would have stored with it."""
    grade["typed_notes"] = [_note(words) for words in grade.get("notes", ())]
    grade["staff_flags"] = [_note(words) for words in grade.get("flags", ())]
    for stage in grade["stages"]:
        for failure in stage["failures"]:
            failure["load_error"] = _load_error(failure, "")
            failure["staff_load_error"] = _load_error(failure, "staff_")
    return grade


def _note(words: str) -> dict[str, Any]:
    for kind, pattern in _NOTES.items():
        if found := re.fullmatch(pattern, words, re.DOTALL):
            note: dict[str, Any] = {"kind": kind, **found.groupdict()}
            if "names" in note:
                note["names"] = note["names"].split(", ")
            return note
    return {"kind": "as_written", "detail": words}


def _load_error(failure: dict[str, Any], prefix: str) -> str:
    message, frames, function = (
        failure.get(prefix + key, "") for key in ("message", "frames", "function")
    )
    if message.startswith("Python cannot read "):
        return "syntax"
    # The traceback's first line also has no function's name in a lambda or a generator.
    in_function = function and not re.fullmatch(r"[A-Z]\w*", function)
    if in_function or not _OUTSIDE_A_FUNCTION.match(frames):
        return ""
    if message.startswith(("Python cannot find ", "There is no file ", "ImportError")):
        return "import"
    return "other"
