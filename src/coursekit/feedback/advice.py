"""What an error alone shows of its cause. What takes a trace is in `causes/`.

Advice uses a word such as "property" or "parent" only of something that the code at hand has, so
that nobody meets the word before its lesson.
"""

import ast
import builtins
import difflib
import re
import sys
from collections.abc import Iterable
from inspect import getattr_static
from types import FunctionType, MemberDescriptorType, ModuleType

from coursekit.feedback.evidence import Evidence
from coursekit.feedback.members import is_called_by_tests, members_named
from coursekit.syntax.nodes import find

_TOO_FEW = re.compile(r"([\w.<>]+)\(\) missing \d+ required positional argument")
_ONE_TOO_MANY = re.compile(r"([\w.<>]+)\(\) takes (\d+) positional arguments? but (\d+) w")
_BY_SIGN = {
    "object.__init__() takes": (
        "Your class has no parent whose `__init__` takes these arguments. "
        "A parent is named in parentheses after the name of the class."
    ),
    "requires a 'super' object": "Write `super()`, with parentheses.",
    "__init__() should return None": (
        "Your `__init__` returns a value. It should not. To refuse an argument, `raise` the error."
    ),
    "where it is not associated with a value": (
        "Your function assigns to that name, so it is the function's own variable. "
        "This line ran before it was given a value."
    ),
}


def on_error(error: BaseException, text: str, evidence: Evidence) -> str:
    """Return advice on an error whose message is `text`, or nothing."""
    if isinstance(error, UnboundLocalError) and (advice := _bare_attribute(text, evidence)):
        return advice
    if isinstance(error, NameError) and error.name:
        return _unknown_name(error.name, evidence)
    if isinstance(error, TypeError) and re.match(r"raise NotImplemented\b", evidence.code):
        return "`NotImplemented` is a value, not an error. Write `return NotImplemented`."
    if re.search(r"\bmodule\b|arg 2 must be", text) and (advice := _module_for_member(evidence)):
        return advice
    if few := _TOO_FEW.search(text):
        return _too_few(few[1], evidence)
    if (many := _ONE_TOO_MANY.search(text)) and int(many[3]) == int(many[2]) + 1:
        return _one_too_many(many[1], evidence)
    if bare := re.match(r"(\w+)\(\) takes no arguments", text):
        kind = evidence.value(bare[1])
        return on_definition(kind, "__init__", evidence) if isinstance(kind, type) else ""
    if abstract := re.match(r"Can't instantiate abstract class (\w+) .* methods? (.+)", text):
        return (
            f"An object of {abstract[1]} cannot be made while these are still abstract: "
            f"{abstract[2]}.\nIf you have written them, check their spelling and their indent."
        )
    if "has no setter" in text:
        return _read_only(text, evidence)
    if "NoneType" in text:
        return on_none(evidence, called="not callable" in text)
    if value := re.match(r"'(\w+)' object is not callable", text):
        return _not_callable(value[1], evidence)
    if re.search(r'concatenate str \(not "(int|float)"|for \+=?: \'int\' and \'str\'', text):
        return "Your `+` has text on one side and a number on the other. Convert one of the two."
    if re.search(r"expected str instance, (?!\w*method)", text):
        return "`join` needs text. Turn each item into text first, as `str` does."
    return next((advice for sign, advice in _BY_SIGN.items() if sign in text), "")


def on_none(evidence: Evidence, *, called: bool = False) -> str:
    """Name the None that was used as if it were something."""
    use = r"\(" if called else r"(?!\s*=[^=])"
    nones = [
        name
        for name in evidence.names()
        if evidence.value(name) is None and re.search(rf"\b{re.escape(name)}\b{use}", evidence.code)
    ]
    for name in nones:
        if evidence.is_optional(name):
            return (
                f"`{name}` is None here. If the caller may leave that argument out, "
                "test it with `is None` before you use it."
            )
    return f"`{nones[0]}` is None here." if nones and not _is_in_suite(evidence) else ""


def on_definition(owner: type, name: str, evidence: Evidence) -> str:
    """Recognise a method that is in the file but not in its class, or a misspelled `__init__`."""
    if not owner.__module__.startswith("stages."):
        return ""
    file = getattr(sys.modules.get(owner.__module__), "__file__", "")
    tree = evidence.module(file).tree
    methods = {node for each in find(tree, ast.ClassDef) for node in each.body}
    for node in find(tree, ast.FunctionDef):
        takes_self = [each.arg for each in node.args.args[:1]] == ["self"]
        if takes_self and node not in methods and node.name in (name, "__init__"):
            return (
                f"The `def {node.name}` on line {node.lineno} is not a method of the "
                "class. Indent it exactly as far as the other methods."
            )
    alike = (n for n in vars(owner) if n.strip("_").lower() in ("init", "int", "innit", "inti"))
    if "__init__" not in vars(owner) and (misspelled := next(alike, None)):
        return (
            f"Your class has `{misspelled}` but no `__init__`. Check the spelling and underscores."
        )
    return ""


def nearest(name: str, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    """Return the choice that is spelled most like `name`, if any is close."""
    by_lower = {choice.lower(): choice for choice in choices}
    found = difflib.get_close_matches(name.lower(), by_lower, n=1, cutoff=cutoff)
    return by_lower[found[0]] if found else None


def _is_in_suite(evidence: Evidence) -> bool:
    return evidence.file.startswith(str(evidence.stage.suite))


def _module_for_member(evidence: Evidence) -> str:
    """Recognise a module that stands where something in it was meant."""
    for name in evidence.names():
        module = evidence.value(name)
        is_bare = re.search(rf"(?<![\w.]){re.escape(name)}(?![\w.])", evidence.code)
        if not (is_bare and isinstance(module, ModuleType)):
            continue
        text = f"`{name}` is a whole module here."
        alike = (name.lower(), module.__name__.rpartition(".")[2])
        if meant := next((each for each in sorted(vars(module)) if each.lower() in alike), None):
            line = f"from {module.__name__} import {meant}"
            return f"{text}\nTo use the `{meant}` that is in it, write `{line}`."
        return f"{text} To use something in it, write a dot and that name."
    return ""


def _not_callable(kind: str, evidence: Evidence) -> str:
    """Say which of the things that a line calls is only a value, of the type named `kind`."""
    statement = evidence.module(evidence.file).statement_at(evidence.line)
    for call in find(statement.node, ast.Call) if statement else ():
        dotted = ast.unparse(call.func)
        owner, _, name = dotted.rpartition(".")
        held, members = evidence.value(dotted), members_named(name) if owner else []
        if type(held) is property or (members and all(type(m) is property for m in members)):
            if is_called_by_tests(evidence.stage, name):
                return (
                    f"Your `{name}` is a property, but the tests call it. Delete its `@property`."
                )
            return f"`{name}` is a property. Read it with no parentheses: `{dotted}`."
        if type(held).__name__ != kind:
            continue
        if owner and type(getattr_static(type(evidence.value(owner)), name, None)) is FunctionType:
            return (
                f"Your code stores a value in `self.{name}`, which hides the method `{name}`. "
                "Give the attribute another name."
            )
        if hasattr(builtins, dotted):
            return f"Your variable `{name}` hides Python's own `{name}`. Give it another name."
        if isinstance(held, list | tuple | dict) and call.args:
            return f"`{dotted}` is a {kind}. To get one item, use square brackets, `[ ]`."
        return f"`{dotted}` holds a value of type {kind} here, not a function."
    if re.search(r"\bkey=[\w.]+\(", evidence.code):
        return "`key` needs a function. Give it the function's name, with no parentheses."
    return ""


def _read_only(text: str, evidence: Evidence) -> str:
    name = re.search(r"property '(\w+)' of '([^']+)'", text)
    if name and (setter := _setter_of(name[1], evidence.value(name[2]))):
        return f"Your setter is called `{setter}`. It needs its property's name: `def {name[1]}`."
    if name and re.search(rf"\bself\.{name[1]}\s*(:[^=]+|[-+*/]*)=(?!=)", evidence.code):
        return (
            f"Your code assigns to `self.{name[1]}`, which is a read-only property. "
            f"Store the value under a name with an underscore: `self._{name[1]}`."
        )
    return "That property is read-only, so this line cannot assign to it."


def _setter_of(name: str, owner: object) -> str:
    """Return the name under which a class has a setter for this property, or nothing."""
    members = vars(owner) if isinstance(owner, type) else {}
    properties = {key: each for key, each in members.items() if type(each) is property}
    getter = properties[name].fget if name in properties else None
    return next((key for key, each in properties.items() if each.fset and each.fget is getter), "")


def _bare_attribute(text: str, evidence: Evidence) -> str:
    """Recognise `count += 1` in a method, where `count` belongs to the object or its class."""
    name = text.partition("'")[2].partition("'")[0]
    is_update = re.match(rf"{name}\s*([-+*/]+=|=.*(?<![\w.]){name}\b)", evidence.code)
    variables = evidence.frame.f_locals if evidence.frame else {}
    if not is_update or variables.keys().isdisjoint(("self", "cls")):
        return ""
    thing = variables.get("self", variables.get("cls"))
    kind = thing if isinstance(thing, type) else type(thing)
    text = f"With nothing in front, `{name}` is the method's own variable, and has no value yet."
    for attribute in (name, f"_{name}"):
        held = getattr_static(thing, attribute, None)
        if held is None or callable(held) or type(held) is property:
            continue
        owner = next((each for each in kind.__mro__ if vars(each).get(attribute) is held), None)
        if owner and not isinstance(held, MemberDescriptorType):
            fix = f"To change the class's `{attribute}`, write `{owner.__name__}.{attribute}`."
            return f"{text}\n{fix}"
        return f"{text}\nTo change the object's `{attribute}`, write `self.{attribute}`."
    return ""


def _bare_setter(evidence: Evidence) -> str:
    members = evidence.frame.f_locals if evidence.frame else {}
    properties = [name for name, each in members.items() if type(each) is property]
    text = "`setter` needs the name of its property in front, and a dot."
    return (
        f"{text} For `{properties[-1]}`, write `@{properties[-1]}.setter`." if properties else text
    )


def _unknown_name(name: str, evidence: Evidence) -> str:
    if name == "self":
        return "`self` exists only inside a `def` that has it as a parameter."
    if name == "setter" and evidence.code.startswith("@setter"):
        return _bare_setter(evidence)
    module = evidence.module_that_defines(name)
    add_import = f"`{name}` is not imported. Add `from {module} import {name}` at the top."
    if module and re.search(rf"\b{name}\([^)]", evidence.code):
        return add_import
    if evidence.frame and "self" in evidence.frame.f_locals:
        for attribute in (name, f"_{name}"):
            if attribute in object.__dir__(evidence.value("self")):
                return f"The object has `{attribute}`. To reach it, write `self.{attribute}`."
    if module and name[0].isupper():
        return add_import
    if f"{name}." in evidence.code and (name in sys.stdlib_module_names or name in sys.modules):
        return f"If you mean the module, add `import {name}` at the top of the file."
    frame = evidence.frame
    known = [*frame.f_locals, *frame.f_globals, *vars(builtins)] if frame else []
    if near := nearest(name, (each for each in known if each.isidentifier()), cutoff=0.8):
        return f"Did you mean `{near}`?"
    header = re.match(rf"class (\w+)\s*\((.*[ ,])?{name}\s*[,)]", evidence.code)
    if header and name.islower():
        return (
            f"A `class` line takes no parameters. If each new {header[1]} is to be given "
            f"`{name}`,\nwrite `class {header[1]}:`, and make `{name}` a parameter of `__init__`."
        )
    return "Check its spelling, and that it is imported or given a value before this line."


def _too_few(function: str, evidence: Evidence) -> str:
    name, unit = function.rpartition(".")[2], evidence.definition(function)
    first = unit.parameters[0].arg if unit and unit.parameters else ""
    if unit and first == "cls" and "classmethod" not in unit.decorators:
        return (
            f"`{name}` begins with `cls`, so it needs `@classmethod` on the line above its `def`."
        )
    if first == "self" and function.endswith(f"<locals>.{name}"):
        return (
            f"`{name}` is inside a function, so it is not a method. Take `self` out of its `def`."
        )
    for dotted in evidence.names():
        owner, _, last = dotted.rpartition(".")
        if last == name and isinstance(evidence.value(owner), type):
            if _is_in_suite(evidence) and owner[0].isupper() and name != "__init__":
                return f"The tests call `{name}` on the class itself, so it needs `@classmethod`."
            return ""  # A trace shows where the class took the place of an object.
    if re.search(rf"[(,=]\s*[\w.]*\b{re.escape(name)}\(\)\s*[,)]", evidence.code):
        return f"The parentheses call `{name}` now. If it is for later use, leave them off."
    return "The call gives fewer arguments than the function needs. What should it be given?"


def _one_too_many(function: str, evidence: Evidence) -> str:
    unit = evidence.definition(function)
    if unit is None or not re.search(r"\w\.\w+$", function):
        return ""
    if "staticmethod" in unit.decorators:
        return ""
    if not unit.parameters or unit.parameters[0].arg not in ("self", "cls"):
        return "Python passes the object itself as the first argument."
    if re.search(rf"{unit.short_name}\(self\s*[,)]", evidence.code):
        return "Python passes the object itself first, so leave `self` out of this call."
    return "The call gives one argument more than the `def` takes. Both counts include `self`."
