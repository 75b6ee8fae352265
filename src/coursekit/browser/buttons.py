"""Words a report for the workbench, which has buttons where a terminal has commands."""

import re
from collections.abc import Iterable

from coursekit.feedback.commands import Command, Prose, Tool, Words
from coursekit.feedback.report import Line

_TOOLS = {tool.typed: tool for tool in Tool}
# What takes the place of an order to run a command that has no button, and of its name.
_NO_BUTTON = {
    "pytest --pdb": ("use a debugger on your own computer", "a debugger on your own computer"),
    "pytest stages": ("use pytest on your own computer", "pytest on your own computer"),
    # These repair the course's own files, which the page fetches again each time it loads.
    **dict.fromkeys(
        ("course update", "course build", "git restore", "python start.py course"),
        ("reload this page", "a reload of this page"),
    ),
}
_QUOTED_COMMAND = re.compile(
    r"(?P<verb>\b(?:[Rr]un|[Tt]ry|[Tt]ype) )?"
    r"(?:`git restore [^`]*`,? or (?:with )?)?"
    rf"`(?P<command>{'|'.join(_TOOLS | _NO_BUTTON)})"
    r"(?: s?0*(?P<stage>\d+)| (?:lab_)?(?P<lab>[a-z]\w*))?(?:[ _/][^`\n]*)?`"
)
_LESSON = re.compile(
    r"\bdocs/stages/(?:s0*(?P<stage>\d+)|lab_(?P<lab>\w+))?\w*\.md\b(?:#(?P<section>[\w-]+))?"
)


def for_page(words: Words, stage: str = "") -> str:
    """Name a button for each command. `stage` is the key of the one that is open."""
    text = ""
    for part in words if isinstance(words, tuple) else [words]:
        match part:
            case Command():
                text += _after(text, _button(part, stage))
            case Prose(prose):
                text += _reworded(text, prose, stage)
            case _:
                text += part
    return text


def lines_for_page(lines: Iterable[Line], stage: str = "") -> list[tuple[str, ...]]:
    """Word a whole report, as `showLines` in report.js takes it."""
    return [
        (for_page(line.words, stage), line.style, line.points.strip(), line.note) for line in lines
    ]


def _button(command: Command, stage: str) -> str:
    label = command.tool.label
    match command.tool:
        case Tool.BORROW:
            order, name = f'select "{label}"', f'"{label}"'
        case Tool.UNBORROW:
            order, name = f'turn off "{label}"', f'turning off "{label}"'
        case _:
            order, name = f"press {label}", f"the {label} button"
    return (order if command.is_order else name) + _elsewhere(command.stage, stage)


def _reworded(before: str, prose: str, stage: str) -> str:
    """Find the commands and lessons that some prose quotes, and word them for the page."""

    def command(found: re.Match[str]) -> str:
        if tool := _TOOLS.get(found["command"]):
            key = found["stage"] or found["lab"] or ""
            words = _button(Command(tool, key, is_order=bool(found["verb"])), stage)
        else:
            order, name = _NO_BUTTON[found["command"]]
            words = order if found["verb"] else name
        return _after(before + found.string[: found.start()], words)

    def lesson(found: re.Match[str]) -> str:
        key = found["stage"] or found["lab"] or ""
        words = 'the "Read the assignment" link'
        if found[0].endswith("_change.md"):
            words, key = "the Task panel", key.removesuffix("_change")
        words += _elsewhere(stage if key.startswith(f"{stage}_") else key, stage)
        if section := found["section"]:
            words = f'"{section.replace("-", " ").capitalize()}", at {words}'
        return _after(before + found.string[: found.start()], words)

    return _LESSON.sub(lesson, _QUOTED_COMMAND.sub(command, prose))


def _elsewhere(key: str | None, stage: str) -> str:
    if not key or key == stage:
        return ""
    return f" in stage {key}" if key.isdigit() else f" in the {key} lab"


def _after(before: str, words: str) -> str:
    """Give words a capital letter if they start a sentence."""
    starts_a_sentence = before.rstrip()[-1:] in ("", ".", "?", "!")
    return words[0].upper() + words[1:] if starts_a_sentence else words
