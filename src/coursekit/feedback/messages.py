"""Plain words for the errors that beginners meet."""

import difflib
import re
import sys
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType

from coursekit.feedback import advice
from coursekit.feedback.evidence import Evidence
from coursekit.guard.accidents import AskedForInput, EndlessLoop, GrowingLoop
from coursekit.loader import Sources
from coursekit.model.course import key_of
from coursekit.model.errors import CourseError

_MAIN_GUARD = (
    "It happened while the file was being imported. Move code that starts a program under "
    '`if __name__ == "__main__":`, or delete it.'
)


def describe(error: BaseException, evidence: Evidence) -> str:
    """Explain an error, and its likely cause."""
    match error:
        case SyntaxError():
            return _syntax(error)
        case GrowingLoop(loop=None):
            text = "Your code kept taking memory, so the test was stopped. What keeps growing?"
        case EndlessLoop(loop=None):
            text = (
                "Your code took too long, so the test was stopped. No single loop caused it: look "
                "for work that is done again and again."
            )
        case GrowingLoop():
            text = "This loop kept taking memory, so the test was stopped. What should end it?"
        case EndlessLoop():
            text = "This loop did not end, so the test was stopped. What should make it stop?"
        case AskedForInput():
            text = "Your code called input(), but nobody is at the keyboard during a test."
        case SystemExit():
            text = "Your code called exit(), which ends the whole program. Use `return` instead."
        case RecursionError():
            return _recursion(evidence)
        case NotImplementedError():
            text = f"`{evidence.function}` reached a `raise NotImplementedError`."
            if evidence.function.startswith("__"):
                text += " To refuse another type, write `return NotImplemented` instead."
        case MemoryError():
            return "Your code ran out of memory. Look for a list or a text that grows without end."
        case ModuleNotFoundError(name=str(name)):
            return _missing_module(name, evidence.sources)
        case AttributeError(name=str(name)):
            return _missing_attribute(error, name, evidence)
        case CourseError():
            return str(error)
        case _:
            cause = advice.on_error(error, text_of(error), evidence)
            text = f"{type(error).__name__}: {text_of(error)}\n{cause}".rstrip()
    stopped = evidence.importing and not isinstance(error, Exception)
    return f"{text}\n{_MAIN_GUARD}" if stopped else text


def text_of(error: BaseException) -> str:
    """Return an error's message, even if the student's `__str__` is broken."""
    try:
        return str(error)
    except Exception:
        return "(its message could not be shown)"


def _syntax(error: SyntaxError) -> str:
    text = f"Python cannot read {Path(error.filename or 'the file').name}: {error.msg}"
    text += f" (line {error.lineno})." if error.lineno else "."
    if pasted := re.match(r"invalid (?:non-printable )?character.*U\+([0-9A-F]+)", error.msg):
        return f"{text}\n{_pasted(chr(int(pasted[1], 16)), error.offset or 1)}"
    if isinstance(error, IndentationError) or "outside" in error.msg:
        return f"{text}\nIndent each block by four spaces, with no tabs, and line up its lines."
    return f"{text}\nLook at that line and the one above for a missing colon, parenthesis or quote."


def _pasted(character: str, column: int) -> str:
    """Name a character that comes with code copied from a web page, a PDF or a word processor."""
    name = unicodedata.name(character, "").lower()
    if unicodedata.category(character) == "Zs":
        kind = "non-breaking" if "no-break" in name else "special"
        what, fix = f"a {kind} space, which looks like a normal one", "Type a normal space instead"
    elif "quotation mark" in name:
        what, fix = "a curly quote", "Type a straight quote, \" or ', instead"
    elif "dash" in name or "minus" in name:
        what, fix = "a long dash", "Type a minus sign, -, instead"
    elif not character.isprintable():
        what, fix = "an invisible character", "Delete the line and type it again"
    else:
        what, fix = "a character that Python does not use", "Type the plain character instead"
    return f"Column {column} has {what}. It often comes with pasted text. {fix}."


def _recursion(evidence: Evidence) -> str:
    name, code = evidence.function, evidence.code
    text = f"RecursionError: `{name}` calls itself without end."
    if f"self.{name}(" in code:
        return f"{text} To call the parent's version, write `super().{name}(...)`."
    if f"self.{name}" in code:
        return (
            f"{text} Inside a property, `self.{name}` is a call to that same property: "
            f"keep the value in `self._{name}`."
        )
    return f"{text} Follow the calls below until they repeat."


def _missing_module(name: str, sources: Sources) -> str:
    top, *rest = name.split(".")
    if top == "stages" and len(rest) == 2 and rest[0] in sources:
        wanted = f"{rest[1]}.py"
        files = [path.name for path in sources[rest[0]].glob("*")]
        text = f"There is no file {wanted} in stages/{rest[0]}."
        if near := _nearest(wanted, files):
            return f"{text} There is {near}: the names must match exactly, so rename it."
        return f"{text} If you deleted it, `course reset {key_of(rest[0])}` brings back the stub."
    for stage, folder in sources.items():
        if (folder / f"{name.rpartition('.')[2]}.py").is_file():
            full = f"stages.{stage}.{name.rpartition('.')[2]}"
            return f"Python cannot find `{name}`. Write its full name: `from {full} import ...`."
    text = f"Python cannot find a module called `{name}`."
    if top == "stages" or top in sys.modules:
        return f"{text} Check the spelling of the import."
    if top in sys.stdlib_module_names:
        return f"{text} This copy of Python does not include it, and no task needs it."
    own = (path.stem for folder in sources.values() for path in folder.glob("*.py"))
    if near := _nearest(top, ["stages", *own, *sys.stdlib_module_names], cutoff=0.82):
        return f"{text} Did you mean `{near}`?"
    return (
        f"{text} It is not installed here, and it is not one of your files. "
        "The tasks need only the modules that come with Python."
    )


def _missing_attribute(error: AttributeError, name: str, evidence: Evidence) -> str:
    thing = error.obj
    if thing is None:
        return f"Your code looked for `{name}` on None.\n{advice.on_none(evidence)}"
    if type(thing).__name__ == "method":
        return f"AttributeError: {error}\n{advice.on_method(thing, evidence)}"
    kind = thing if isinstance(thing, type) else type(thing)
    owner = kind.__name__
    if isinstance(thing, ModuleType):
        text = f"{thing.__name__.rpartition('.')[2]}.py does not define `{name}`."
    else:
        text = f"This {owner} has no `{name}`."
    if misplaced := advice.on_definition(kind, name, evidence):
        return f"{text} {misplaced}"
    if name.startswith("_") and any(
        base.__module__.startswith("stages.") for base in type(thing).__mro__[1:]
    ):
        return f"{text} If the parent sets it, does your `__init__` call `super().__init__(...)`?"
    if name.startswith("_") and hasattr(type(thing), name[1:]):
        return f"{text} Set `self.{name}` in `__init__`, before anything reads it."
    owed = any(f"{owner}.{name}" in task.writes for task in evidence.stage.tasks)
    if evidence.in_earlier_stage and not owed and thing is not evidence.value("self"):
        return (
            f"{text} `{evidence.function}`, from an earlier stage, asked for it. "
            "Was it given the wrong kind of object?"
        )
    if type(thing).__module__ == "builtins" and not isinstance(thing, ModuleType | type):
        return f"AttributeError: {error}\nLook at where that {type(thing).__name__} was stored."
    if near := _misspelling(name, thing, evidence):
        text += f" It has `{near}`. Names must match exactly: is one of the two misspelled?"
    return text


def _misspelling(name: str, thing: object, evidence: Evidence) -> str | None:
    """Find the name that may have been meant for this one."""
    getters = (f"get_{name}", name.removeprefix("get_"))  # Those are not slips of spelling.
    choices = {each for each in dir(thing) if each not in (name, *getters) and each[:2] != "__"}
    near = _nearest(name, choices)
    if near and evidence.is_required(name):
        # Renaming one required name to another would only move the failure.
        while near and (near == f"_{name}" or evidence.is_required(near)):
            choices.remove(near)
            near = _nearest(name, choices)
    return near


def _nearest(name: str, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    by_lower = {choice.lower(): choice for choice in choices}
    found = difflib.get_close_matches(name.lower(), by_lower, n=1, cutoff=cutoff)
    return by_lower[found[0]] if found else None
