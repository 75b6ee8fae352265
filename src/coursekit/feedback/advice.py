"""The likely cause of an error. It is stated only on evidence; otherwise the choices are listed."""

import ast
import re
import sys
from types import FunctionType

from coursekit.feedback.evidence import Evidence, asked_for
from coursekit.syntax.nodes import find

_TOO_FEW = re.compile(r"([\w.<>]+)\(\) missing \d+ required positional argument")
_ONE_TOO_MANY = re.compile(r"([\w.<>]+)\(\) takes (\d+) positional arguments? but (\d+) w")
_NO_RETURN = "A function gives None when it ends without `return`: is one missing?"
_BY_SIGN = {
    "takes no arguments": "The class has no `__init__`, with two underscores on each side.",
    "object.__init__() takes": "The class has no parent. Name one in parentheses after its name.",
    "requires a 'super' object": "Write `super()`, with parentheses.",
    "__init__() should return None": "`__init__` returns nothing. To refuse, `raise` the error.",
    "object is not callable": (
        "That is a value, not a function. Is it a property, which is read without `()`? Does an "
        "attribute hide a method of the same name? Or was a function's result passed, "
        "`f(...)`, in place of the function, `f`?"
    ),
    "expected str instance": "`join` needs text. Turn each item into text first, as `str` does.",
}


def on_error(error: BaseException, text: str, evidence: Evidence) -> str:
    """Return advice on an error whose message is `text`, or nothing."""
    if isinstance(error, NameError) and error.name:
        return _unknown_name(error.name, evidence)
    if isinstance(error, TypeError) and re.match(r"raise NotImplemented\b", evidence.code):
        return "`NotImplemented` is a value, not an error. Write `return NotImplemented`."
    if few := _TOO_FEW.search(text):
        return _too_few(few[1], evidence)
    if (many := _ONE_TOO_MANY.search(text)) and int(many[3]) == int(many[2]) + 1:
        return _one_too_many(many[1], evidence)
    if "has no setter" in text:
        return _read_only(text, evidence)
    if "NoneType" in text:
        return on_none(evidence, called="not callable" in text)
    known = (advice for sign, advice in _BY_SIGN.items() if sign in text)
    return next(known, "") or on_value(text, evidence)


def on_value(text: str, evidence: Evidence) -> str:
    """Recognise the values that a missing `return`, `()` or `@property` leaves in a message."""
    if bound := re.search(r"<bound method (\w+)\.(\w+)", text):
        return _method(bound[2], may_be_property=bound[1] in asked_for(evidence.stage))
    if "'method'" in text:
        for name in evidence.names():
            uncalled = not re.search(rf"{re.escape(name)}\(", evidence.code)
            if "." in name and uncalled and isinstance(found := evidence.value(name), FunctionType):
                return on_method(found, evidence)
        return "A method was used in place of its result. Is `()` or `@property` missing?"
    if re.search(r"\b(was|returned|gave|is|were|got) \[?None\b", text):
        return _NO_RETURN
    return ""


def on_method(method: object, evidence: Evidence) -> str:
    """Advise on a method that was used as if it were its result."""
    earlier = evidence.is_earlier(getattr(method, "__module__", ""))
    return _method(getattr(method, "__name__", "it"), may_be_property=not earlier)


def on_none(evidence: Evidence, *, called: bool = False) -> str:
    """Advise on a None that was used as if it were something."""
    nones = [name for name in evidence.names() if evidence.value(name) is None]
    if called:
        nones = [name for name in nones if f"{name}(" in evidence.code]
    for name in nones:
        if evidence.is_optional(name):
            return (
                f"`{name}` is None here, as an optional argument is when the caller leaves it "
                "out. Test for that with `is None` before you use it."
            )
    if called:
        return (
            "None was stored where a function should be. Was it optional, and left out? Or was "
            "a function's result passed, `f()`, in place of the function, `f`?"
        )
    return (
        "None comes from a function that ends without `return`, from a method that changes a "
        "list in place, such as `append`, or from an optional argument that was left out."
    )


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
            f"The class has `{misspelled}` but no `__init__`. Check the spelling and underscores."
        )
    return ""


def _method(name: str, *, may_be_property: bool) -> str:
    if may_be_property:
        return f"`{name}` is a method, not its result. Is `@property` missing, or `()` after it?"
    return f"`{name}` is a method. To get its result, call it: `{name}()`."


def _read_only(text: str, evidence: Evidence) -> str:
    name = re.search(r"property '(\w+)'", text)
    if name and re.search(rf"\bself\.{name[1]}\s*(:[^=]+|[-+*/]*)=(?!=)", evidence.code):
        return "A property is read-only. Store the value under a name with an underscore."
    return "That property is read-only, so code outside its class cannot change it."


def _unknown_name(name: str, evidence: Evidence) -> str:
    if name == "self":
        return "`self` exists only in a method, and only if it is the first parameter."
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
        if last == name != "__init__" and isinstance(evidence.value(owner), type):
            return (
                f"`{owner}` is a class here, not an object. Either make an object first, with "
                f"parentheses, or, if `{name}` is meant for the class, give it `@classmethod`."
            )
    if re.search(rf"[(,=]\s*[\w.]*\b{re.escape(name)}\(\)\s*[,)]", evidence.code):
        return f"The parentheses call `{name}` now. To pass it for later use, leave them off."
    return "The call gives fewer arguments than the function needs. What should it be given?"


def _one_too_many(function: str, evidence: Evidence) -> str:
    unit = evidence.definition(function)
    if unit is None or not re.search(r"\w\.\w+$", function):
        return ""
    if "staticmethod" in unit.decorators:
        return ""
    if not unit.parameters or unit.parameters[0].arg not in ("self", "cls"):
        return "Python passes the object itself first. Does the `def` begin with `self`?"
    if re.search(rf"{unit.short_name}\(self\s*[,)]", evidence.code):
        return "Python passes the object itself first, so leave `self` out of this call."
    return "The call gives one argument more than the `def` takes. Both counts include `self`."
