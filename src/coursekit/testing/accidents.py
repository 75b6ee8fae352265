"""Plain words for the errors that beginners meet."""

import difflib
import re
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType

from coursekit.errors import CourseError
from coursekit.loader import Sources
from coursekit.testing.guard import AskedForInput, EndlessLoop

_MAIN_GUARD = (
    "It happened while the file was being imported. Move code that starts a program under "
    '`if __name__ == "__main__":`, or delete it.'
)
_MISSING_SELF = re.compile(r"([\w.]+)\(\) takes (\d+) positional arguments? but (\d+) w")


def describe(error: BaseException, sources: Sources, function: str, importing: bool) -> str:
    """Explain an error. `function` is the innermost function of the student's that it left."""
    match error:
        case SyntaxError():
            return _syntax(error)
        case EndlessLoop():
            text = "This loop did not end, so the test was stopped. What should make it stop?"
        case AskedForInput():
            text = "Your code called input(), but nobody is at the keyboard during a test."
        case SystemExit():
            text = "Your code called exit(), which ends the whole program. Use `return` instead."
        case RecursionError():
            return (
                f"`{function}` calls itself without end. Inside a property, `self.{function}` is "
                "a call to that same property: keep the value under another name, with an "
                "underscore in front."
            )
        case MemoryError():
            return "Your code ran out of memory. Look for a list or a text that grows without end."
        case ModuleNotFoundError(name=str(name)):
            return _missing_module(name, sources)
        case AttributeError(name=str(name)):
            return _missing_attribute(error, name)
        case CourseError():
            return str(error)
        case _:
            text = f"{type(error).__name__}: {text_of(error)}{_advice(error)}"
    return f"{text}\n{_MAIN_GUARD}" if importing and not isinstance(error, Exception) else text


def text_of(error: BaseException) -> str:
    """Return an error's message, even if the student's `__str__` is broken."""
    try:
        return str(error)
    except Exception:
        return "(its message could not be shown)"


def _syntax(error: SyntaxError) -> str:
    text = f"Python cannot read {Path(error.filename or 'the file').name}: {error.msg}"
    text += f" (line {error.lineno})." if error.lineno else "."
    if isinstance(error, IndentationError):
        return f"{text}\nIndent each block by four spaces, with no tabs, and line up its lines."
    return f"{text}\nLook at that line and the one above for a missing colon, bracket or quote."


def _missing_module(name: str, sources: Sources) -> str:
    top, *rest = name.split(".")
    if top == "stages" and len(rest) == 2 and rest[0] in sources:
        wanted = f"{rest[1]}.py"
        files = [path.name for path in sources[rest[0]].glob("*")]
        text = f"There is no file {wanted} in stages/{rest[0]}."
        if near := _nearest(wanted, files):
            return f"{text} There is {near}: the names must match exactly, so rename it."
        return f"{text} If you deleted it, `course reset {int(rest[0][1:3])}` brings back the stub."
    for stage, folder in sources.items():
        if (folder / f"{name.rpartition('.')[2]}.py").is_file():
            full = f"stages.{stage}.{name.rpartition('.')[2]}"
            return f"Python cannot find `{name}`. Write its full name: `from {full} import ...`."
    return f"Python cannot find a module called `{name}`. Check the spelling of the import."


def _missing_attribute(error: AttributeError, name: str) -> str:
    thing = error.obj
    if thing is None:
        return f"Your code looked for `{name}` on None. Is a method missing its `return`?"
    if type(thing).__name__ == "method":
        return f"AttributeError: {error}\n{_METHOD_ADVICE}"
    if isinstance(thing, ModuleType):
        text = f"{thing.__name__.rpartition('.')[2]}.py does not define `{name}`."
    else:
        owner = thing.__name__ if isinstance(thing, type) else type(thing).__name__
        text = f"This {owner} has no `{name}`."
    if near := _nearest(name, (n for n in dir(thing) if n != name and n[:2] != "__")):
        text += f" It has `{near}`. Names must match exactly: is one of the two misspelt?"
    elif name.startswith("_"):
        text += f" Set `self.{name}` in `__init__` before anything reads it."
    if name.startswith("_") and type(thing).__mro__[1:-1] and not isinstance(thing, type):
        text += "\nIf a base class sets it, does your `__init__` call `super().__init__(...)`?"
    return text


_METHOD_ADVICE = "That is a method, not its result. Is `@property` missing, or `()` after a call?"


def _advice(error: BaseException) -> str:
    text = text_of(error)
    count = _MISSING_SELF.search(text)
    if count and "." in count[1] and int(count[3]) == int(count[2]) + 1:
        return "\nPython passes the object itself first. Does the `def` begin with `self`?"
    if isinstance(error, NameError) and error.name == "self":
        return "\nThe first parameter of every method must be `self`."
    if isinstance(error, NameError):
        return "\nCheck its spelling and its import. An attribute or method needs `self.` in front."
    if "takes no arguments" in text:
        return "\nThe class has no `__init__`. It is spelt with two underscores on each side."
    if "has no setter" in text:
        return "\nA property is read-only. Store the value under a name with an underscore."
    if "object is not callable" in text:
        return "\nA property is read without `()`, and a method has no `@property` above it."
    return advice_on_value(text)


def advice_on_value(text: str) -> str:
    """Recognise the values that a missing `return` or `@property` leaves in a message."""
    if "<bound method" in text or "'method'" in text:
        return f"\n{_METHOD_ADVICE}"
    if re.search(r"NoneType|\b(was|returned|gave|is|were|got) \[?None\b", text):
        return "\nA function gives None when it ends without `return`. Is a `return` missing?"
    return ""


def _nearest(name: str, choices: Iterable[str]) -> str | None:
    by_lower = {choice.lower(): choice for choice in choices}
    found = difflib.get_close_matches(name.lower(), by_lower, n=1, cutoff=0.7)
    return by_lower[found[0]] if found else None
