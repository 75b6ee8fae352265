"""Rewords a message for the workbench, which has buttons where a terminal has commands."""

import re
from collections.abc import Iterable

from coursekit.feedback.report import Line

_BUTTONS = {
    "check": "Check",
    "hint": "Hint",
    "explain": "Explain",
    "review": "Review",
    "diagram": "Diagram",
    "demo": "Run demo",
    "reset": "Reset stage",
    "submit": "Download",
}
_BORROW = '"Borrow this stage"'
# For each command: what takes the place of "run COMMAND", and of the command alone.
_WORDS = {
    **{f"course {name}": (f"press {on}", f"the {on} button") for name, on in _BUTTONS.items()},
    "course borrow": (f"select {_BORROW}", _BORROW),
    "course unborrow": (f"turn off {_BORROW}", f"turning off {_BORROW}"),
    "pytest -s": ("press Run", "the Run button"),
    "pytest --pdb": ("use a debugger on your own computer", "a debugger on your own computer"),
    "pytest stages": ("use pytest on your own computer", "pytest on your own computer"),
    # These repair the course's own files, which the page fetches again each time it loads.
    **dict.fromkeys(
        ("course update", "course build", "git restore", "python start.py course"),
        ("reload this page", "a reload of this page"),
    ),
}
_COMMAND = re.compile(
    r"(?P<verb>\b(?:[Rr]un|[Tt]ry|[Tt]ype) )?"
    r"(?:`git restore [^`]*`,? or (?:with )?)?"
    rf"`(?P<command>{'|'.join(_WORDS)})"
    r"(?: s?0*(?P<stage>\d+)|(?<!restore)(?<!update) (?:lab_)?(?P<lab>[a-z]\w*))?(?:[ _/][^`\n]*)?`"
)
_LESSON = re.compile(
    r"\bdocs/stages/(?:s0*(?P<stage>\d+)|lab_(?P<lab>\w+))?\w*\.md\b(?:#(?P<section>[\w-]+))?"
)


def for_page(text: str, stage: str | None = None) -> str:
    """Name a button in place of each command. `stage` is the key of the one that is open."""

    def fitted(words: str, found: re.Match[str]) -> str:
        if found["stage"] not in (None, stage):
            words += f" in stage {found['stage']}"
        elif found["lab"] not in (None, stage):
            words += f" in the {found['lab']} lab"
        before = found.string[: found.start()].rstrip()
        starts_a_sentence = not before or before[-1] in ".?!"
        return words[0].upper() + words[1:] if starts_a_sentence else words

    def button(found: re.Match[str]) -> str:
        order, name = _WORDS[found["command"]]
        return fitted(order if found["verb"] else name, found)

    def lesson(found: re.Match[str]) -> str:
        section = (found["section"] or "").replace("-", " ").capitalize()
        return fitted(f'"{section}", at ' * bool(section) + 'the "Read the assignment" link', found)

    return _LESSON.sub(lesson, _COMMAND.sub(button, text))


def lines_for_page(lines: Iterable[Line], stage: str) -> list[Line]:
    """Reword a whole report."""
    return [Line(for_page(text, stage), style) for text, style in lines]
