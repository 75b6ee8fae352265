"""Plain words for the errors that beginners meet."""

import ast
import linecache
import re
import sys
import unicodedata
from enum import Enum
from inspect import getattr_static
from pathlib import Path
from types import ModuleType

from coursekit.feedback import advice
from coursekit.feedback.evidence import Evidence
from coursekit.guard.accidents import AskedForInput, EndlessLoop, GrowingLoop
from coursekit.model.course import key_of
from coursekit.model.errors import CourseError
from coursekit.model.outline import read_module
from coursekit.syntax.nodes import find, last_name

_MAIN_GUARD = (
    "It happened while the file was being imported. Move code that starts a program under "
    '`if __name__ == "__main__":`, or delete it.'
)
_MERGE_MARKER = re.compile(r"(<{7}|>{7})( |$)|={7}$")
_OPERATOR = re.compile(r"__(eq|ne|lt|le|gt|ge|r?add|r?sub|r?mul)__")
_NOT_PYTHON = {
    r"^\s*else\s+if\b": "Python writes `else if` as `elif`.",
    r"^\s*else\s+[^:\s].*:": "`else` takes no condition. For another condition, write `elif`.",
    r"^\s*(Class|Def)\s": "Python writes `class` and `def` in lower case.",
    r"&&|\|\|": "Python writes `&&` as `and`, and `||` as `or`.",
    r"\w(\+\+|--)\s*$": "Python has no `++` or `--`. Write `+= 1` or `-= 1`.",
    r"^\s*(if|elif|while|return)\b.* = ": "One `=` stores a value. To compare, write `==`.",
    r"=[<>]": "Write the `=` second: `<=` or `>=`.",
    r"^\s*>>> ": "`>>>` is the prompt in an example, and is not code. Delete it.",
}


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
            text += _hidden_error(evidence)
        case EndlessLoop():
            text = "This loop did not end, so the test was stopped. What should make it stop?"
            text += _hidden_error(evidence)
        case AskedForInput():
            text = "Your code called input(), but nobody is at the keyboard during a test."
        case SystemExit():
            text = "Your code called exit(), which ends the whole program. Use `return` instead."
        case RecursionError():
            return _recursion(evidence)
        case NotImplementedError():
            text = f"`{evidence.function}` reached a `raise NotImplementedError`."
            if _OPERATOR.fullmatch(evidence.function):
                text += " To refuse another type, write `return NotImplemented` instead."
        case MemoryError():
            return "Your code ran out of memory. Look for a list or a text that grows without end."
        case ModuleNotFoundError(name=str(name)):
            return _missing_module(name, evidence)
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
    file = Path(error.filename or "the file").name
    lines = linecache.getlines(error.filename or "")
    if markers := [str(n) for n, line in enumerate(lines, 1) if _MERGE_MARKER.match(line.rstrip())]:
        return (
            f"Python cannot read {file}, because it holds an unfinished Git merge.\n"
            "Git put two versions of your code between the markers <<<<<<<, ======= and >>>>>>>.\n"
            f"Keep one version, and delete the other and the markers (line {', '.join(markers)})."
        )
    text = f"Python cannot read {file}: {error.msg}"
    text += f" (line {error.lineno})." if error.lineno else "."
    if pasted := re.match(r"invalid (?:non-printable )?character.*U\+([0-9A-F]+)", error.msg):
        return f"{text}\n{_pasted(chr(int(pasted[1], 16)), error.offset or 1)}"
    if isinstance(error, IndentationError) or "outside function" in error.msg:
        return f"{text}\nIndent each block by four spaces, with no tabs, and line up its lines."
    line = linecache.getline(error.filename or "", error.lineno or 0)
    code = re.sub(r"""'.*?'|".*?"|#.*""", "''", line.rstrip())
    if fix := next((words for sign, words in _NOT_PYTHON.items() if re.search(sign, code)), None):
        return f"{text}\n{fix}"
    if error.msg not in ("invalid syntax", "expected ':'"):
        return text  # Python has said more than a guess could.
    return f"{text}\nLook at that line and the one above for a missing colon, parenthesis or quote."


def _hidden_error(evidence: Evidence) -> str:
    """Point out an `except` that could keep a loop going by hiding what goes wrong in it."""
    loop = evidence.module(evidence.file).statement_at(evidence.line)
    for handler in find(loop.node, ast.ExceptHandler) if loop else ():
        if catches_everything(handler):
            return (
                f"\nYour `except` on line {handler.lineno} also catches errors that you do not "
                "expect, and hides them.\nName the one kind of error that you expect."
            )
    return ""


def catches_everything(handler: ast.ExceptHandler) -> bool:
    """Whether an `except` takes any error, and raises none."""
    is_broad = handler.type is None or last_name(handler.type) in ("Exception", "BaseException")
    return is_broad and not find(handler, ast.Raise)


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
    family = type(evidence.value("self")).__mro__
    versions = [vars(each)[name] for each in family[:-1] if name in vars(each)]
    if f"self.{name}(" in code and versions[1:]:
        return f"{text} To call the parent's version, write `super().{name}(...)`."
    if f"self.{name}" in code and versions and type(versions[0]) is property:
        return (
            f"{text} Inside a property, `self.{name}` is a call to that same property: "
            f"keep the value in `self._{name}`."
        )
    return f"{text} Follow the calls below until they repeat."


def _missing_module(name: str, evidence: Evidence) -> str:
    sources = evidence.sources
    top, *rest = name.split(".")
    if top == "stages" and len(rest) == 2 and rest[0] in sources:
        return _missing_file(rest[0], rest[1], evidence)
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
    if near := advice.nearest(top, ["stages", *own, *sys.stdlib_module_names], cutoff=0.82):
        return f"{text} Did you mean `{near}`?"
    return (
        f"{text} It is not installed here, and it is not one of your files. "
        "The tasks need only the modules that come with Python."
    )


def _missing_file(stage: str, wanted: str, evidence: Evidence) -> str:
    """Tell a file that has lost its name from an import that is misspelled."""
    text = f"There is no file {wanted}.py in stages/{stage}."
    folder, suite = evidence.sources[stage], evidence.stage.suite.with_name(stage)
    needed = _imported_in(suite) | _imported_in(evidence.stage.suite)
    if wanted not in needed:
        near = advice.nearest(wanted, (path.stem for path in folder.glob("*.py")))
        return f"{text} In the import, did you mean `{near}`?" if near else text
    used = needed.union(*map(_imported_in, evidence.sources.values()))
    spare = (p.name for p in folder.glob("*") if p.suffix != ".py" or p.stem not in used)
    if near := advice.nearest(f"{wanted}.py", spare):
        return f"{text} There is {near}: the names must match exactly, so rename it."
    return (
        f"{text} The tests need a file of exactly that name. "
        f"If you deleted it, `course reset {key_of(stage)}` brings back the stub."
    )


def _imported_in(folder: Path) -> set[str]:
    """Return each part of each name that a folder's files import, or import from."""
    trees = (read_module(path).tree for path in folder.glob("*.py"))
    imports = (node for tree in trees for node in find(tree, ast.Import, ast.ImportFrom))
    return {word for node in imports for word in re.findall(r"\w+", ast.unparse(node))}


def _missing_attribute(error: AttributeError, name: str, evidence: Evidence) -> str:
    thing = error.obj
    if thing is None:
        return f"Your code looked for `{name}` on None.\n{advice.on_none(evidence)}".rstrip()
    if type(thing).__name__ in ("function", "builtin_function_or_method", "property"):
        return f"AttributeError: {error}"  # A trace shows what should have been there.
    kind = thing if isinstance(thing, type) else type(thing)
    owner = kind.__name__
    if isinstance(thing, ModuleType):
        text = f"{thing.__name__.rpartition('.')[2]}.py does not define `{name}`."
        for each in vars(thing).values():
            is_its = isinstance(each, type) and each.__module__ == thing.__name__
            if is_its and name in vars(each):
                return (
                    f"{text} Your code uses that module in place of a {each.__name__} object.\n"
                    f"Put the object whose `{name}` you want before the dot."
                )
    elif isinstance(thing, type):
        text = f"The class {owner} has no `{name}`."
    else:
        text = f"This {owner} has no `{name}`."
    if misplaced := advice.on_definition(kind, name, evidence):
        return f"{text} {misplaced}"
    is_inherited = name[1:] not in vars(kind)
    if name.startswith("_") and type(getattr_static(kind, name[1:], None)) is property:
        if is_inherited or thing is kind:
            return text  # A trace shows why the `__init__` that sets it has not run.
        return f"{text} Set `self.{name}` in `__init__`, before anything reads it."
    owed = any(f"{owner}.{name}" in task.writes for task in evidence.stage.tasks)
    if evidence.in_earlier_stage and not owed and thing is not evidence.value("self"):
        return (
            f"{text} `{evidence.function}`, from an earlier stage, asked for it. "
            "Was it given the wrong kind of object?"
        )
    if type(thing).__module__ == "builtins" and not isinstance(thing, ModuleType | type):
        text = f"The value here is of type {owner}, which has no `{name}`."
        if type(thing) is tuple and hasattr(list, name):
            return f"{text} A tuple cannot be changed, as a list can."
        near = advice.nearest(name, dir(thing), cutoff=0.8)
        return f"{text} Did you mean `{near}`?" if near else f"{text} Where does it come from?"
    if near := _misspelling(name, thing, evidence):
        text += f" It has `{near}`. Names must match exactly: is one of the two misspelled?"
    elif evidence.is_earlier(kind.__module__) and not isinstance(thing, Enum):
        public = ", ".join(f"`{each}`" for each in dir(kind) if not each.startswith("_"))
        text += f" You can use: {public}."
    return text


def _misspelling(name: str, thing: object, evidence: Evidence) -> str | None:
    """Find the name that may have been meant for this one."""
    getters = (f"get_{name}", name.removeprefix("get_"))  # Those are not slips of spelling.
    choices = {each for each in dir(thing) if each not in (name, *getters) and each[:2] != "__"}
    near = advice.nearest(name, choices)
    if near and evidence.is_required(name):
        # Renaming one required name to another would only move the failure.
        while near and (near == f"_{name}" or evidence.is_required(near)):
            choices.remove(near)
            near = advice.nearest(name, choices)
    return near
