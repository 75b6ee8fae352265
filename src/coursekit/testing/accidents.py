"""Plain words for the errors that beginners meet."""

import difflib
import re
from collections.abc import Iterable
from dataclasses import dataclass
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


@dataclass(frozen=True)
class Scene:
    """Where an error happened: the innermost function of the student's, and its line of code."""

    sources: Sources
    function: str
    code: str
    importing: bool


def describe(error: BaseException, scene: Scene) -> str:
    """Explain an error, and its likely cause."""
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
            return _recursion(scene)
        case NotImplementedError():
            text = f"`{scene.function}` reached a `raise NotImplementedError`."
            if scene.function.startswith("__"):
                text += " To turn down another type, write `return NotImplemented` instead."
        case MemoryError():
            return "Your code ran out of memory. Look for a list or a text that grows without end."
        case ModuleNotFoundError(name=str(name)):
            return _missing_module(name, scene.sources)
        case AttributeError(name=str(name)):
            return _missing_attribute(error, name)
        case CourseError():
            return str(error)
        case _:
            text = f"{type(error).__name__}: {text_of(error)}{_advice(error, scene.code)}"
    stopped = scene.importing and not isinstance(error, Exception)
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
    if isinstance(error, IndentationError) or "outside" in error.msg:
        return f"{text}\nIndent each block by four spaces, with no tabs, and line up its lines."
    return f"{text}\nLook at that line and the one above for a missing colon, bracket or quote."


def _recursion(scene: Scene) -> str:
    name = scene.function
    text = f"RecursionError: `{name}` calls itself without end."
    if f"self.{name}(" in scene.code:
        return f"{text} To call the parent's version, write `super().{name}(...)`."
    if f"self.{name}" in scene.code:
        return (
            f"{text} Inside a property, `self.{name}` is a call to that same property: "
            f"keep the value in `self._{name}`."
        )
    return f"{text} Follow the calls below until they come round again."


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
        return f"Your code looked for `{name}` on None.{_NONE_ADVICE}"
    if type(thing).__name__ == "method":
        return f"AttributeError: {error}\n{_METHOD_ADVICE}"
    if isinstance(thing, ModuleType):
        text = f"{thing.__name__.rpartition('.')[2]}.py does not define `{name}`."
    else:
        owner = thing.__name__ if isinstance(thing, type) else type(thing).__name__
        text = f"This {owner} has no `{name}`."
    if name.startswith("_") and any(
        base.__module__.startswith("stages.") for base in type(thing).__mro__[1:]
    ):
        return f"{text} If the parent sets it, does your `__init__` call `super().__init__(...)`?"
    if name.startswith("_") and hasattr(type(thing), name[1:]):
        return f"{text} Set `self.{name}` in `__init__`, before anything reads it."
    if type(thing).__module__ == "builtins" and not isinstance(thing, ModuleType | type):
        return f"AttributeError: {error}\nLook at where that {type(thing).__name__} was stored."
    if near := _nearest(name, (n for n in dir(thing) if n != name and n[:2] != "__")):
        text += f" It has `{near}`. Names must match exactly: is one of the two misspelt?"
    return text


_METHOD_ADVICE = "That is a method, not its result. Is `@property` missing, or `()` after a call?"


_NONE_ADVICE = (
    "\nA function gives None when it ends without `return`: is one missing? "
    "Methods that change a list in place, such as `append` and `shuffle`, give None too."
)
_ADVICE = {
    "name 'self' is not defined": "The first parameter of every method must be `self`.",
    "is not defined": "Check its spelling and its import. An attribute needs `self.` in front.",
    "takes no arguments": "The class has no `__init__`, with two underscores on each side.",
    "object.__init__() takes": "The class has no parent. Name one in brackets after its name.",
    "requires a 'super' object": "Write `super()`, with brackets.",
    "__init__() should return None": "`__init__` returns nothing. To refuse, `raise` the error.",
    "has no setter": "A property is read-only. Store the value under a name with an underscore.",
    "'NoneType' object is not callable": "An attribute may be hiding a method of the same name.",
    "object is not callable": (
        "That is a value, not a method. A property is read without `()`, and an attribute "
        "hides a method of the same name."
    ),
    "expected str instance": "`join` needs text. Turn each item into text first, as `str` does.",
    "required positional argument": (
        "Count the arguments. If they are right, was the class used where an object was meant, "
        "`Thing` for `Thing()`?"
    ),
}


def _advice(error: BaseException, code: str) -> str:
    text = text_of(error)
    count = _MISSING_SELF.search(text)
    if count and "." in count[1] and int(count[3]) == int(count[2]) + 1:
        if re.search(r"\(self\b[,)]", code):
            return "\nPython passes the object itself first, so leave `self` out of this call."
        return "\nPython passes the object itself first. Does the `def` begin with `self`?"
    known = (f"\n{advice}" for sign, advice in _ADVICE.items() if sign in text)
    return next(known, "") or advice_on_value(text)


def advice_on_value(text: str) -> str:
    """Recognise the values that a missing `return` or `@property` leaves in a message."""
    if "<bound method" in text or "'method'" in text:
        return f"\n{_METHOD_ADVICE}"
    if re.search(r"NoneType|\b(was|returned|gave|is|were|got) \[?None\b", text):
        return _NONE_ADVICE
    return ""


def _nearest(name: str, choices: Iterable[str]) -> str | None:
    by_lower = {choice.lower(): choice for choice in choices}
    found = difflib.get_close_matches(name.lower(), by_lower, n=1, cutoff=0.7)
    return by_lower[found[0]] if found else None
