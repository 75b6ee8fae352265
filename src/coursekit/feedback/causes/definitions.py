"""A `def` or `class` line that is itself the fault."""

import ast
import builtins
import re
from inspect import getattr_static

from coursekit.feedback.causes.facts import Cause, Facts
from coursekit.syntax.index import Class, Unit

_WRONG_ARGUMENTS = re.compile(r"(\w+\.\w+)\(\) (?:takes .* given|got multiple values)")


def function_for_class(facts: Facts) -> Cause | None:
    """`def Shape():` where `class Shape:` was meant."""
    task = facts.run.task
    for name in (each.partition(".")[0] for each in (*task.designs, *task.writes)):
        unit = facts.unit(name)
        if unit and unit.function and name[0].isupper():
            text = (
                f"Your `{name}` begins with `def`, so it is a function. The task asks for a "
                f"class.\nWrite `class {name}:`. Any parameters belong in its `__init__`."
            )
            return Cause("function for class", text, _place(unit))
    return None


def missing_self(facts: Facts) -> Cause | None:
    """A method has no parameter for its object."""
    unit = None
    if isinstance(facts.error, TypeError):
        called = _WRONG_ARGUMENTS.search(facts.run.result.message)
        unit = facts.unit(called[1]) if called else None
    elif isinstance(facts.error, NameError) and facts.error.name == "self" and facts.failed:
        unit = facts.run.statements_run[facts.failed[-1]]
    if not (unit in facts.units and unit and unit.function and unit.owner):
        return None
    parameters = [each.arg for each in (*unit.function.args.posonlyargs, *unit.function.args.args)]
    first = "cls" if "classmethod" in unit.decorators else "self"
    if "staticmethod" in unit.decorators or parameters[:1] in (["self"], ["cls"]):
        return None
    if isinstance(facts.error, TypeError) and parameters and _is_own_object(unit, parameters[0]):
        return None  # The object has a parameter, under another name.
    fixed = ", ".join([first, *(name for name in parameters if name != first)])
    text = (
        f"The `def` of {unit.short_name} does not begin with `{first}`. "
        f"Its parameters should be `({fixed})`."
    )
    return Cause("missing self", text, _place(unit))


def second_class(facts: Facts) -> Cause | None:
    """The student has written their own copy of a class that already exists."""
    for unit in facts.units:
        if not isinstance(unit, Class) or unit.name in facts.asked_for:
            continue
        mine = facts.modules.get(unit.file, {}).get(unit.name)
        for file, names in facts.modules.items():
            given, module = names.get(unit.name), names["__name__"]
            if not (isinstance(given, type) and isinstance(mine, type)) or given in mine.__mro__:
                continue
            is_available = module.split(".")[1] <= facts.run.stage.name
            if file == unit.file or given.__module__ != module or not is_available:
                continue
            is_used = any(unit.name in each.reads for each in facts.run.statements_run)
            if is_used or any(type(each) is mine for each in facts.objects):
                text = (
                    f"Your file defines a second `{unit.name}`. To Python it is a different class "
                    "from the one that the tests use.\n"
                    f"Delete yours, and use `from {module} import {unit.name}`."
                )
                return Cause("second class", text, _place(unit))
    return None


def defined_twice(facts: Facts) -> Cause | None:
    """A later `def` replaces an earlier one of the same name."""
    first: dict[tuple[str, str], Unit] = {}
    for unit in facts.units:
        if not unit.function or any("." in ast.unparse(d) for d in unit.function.decorator_list):
            continue  # A property's setter has the property's name.
        earlier = first.setdefault((unit.file, unit.name), unit)
        if earlier is unit or any(isinstance(each, ast.Raise) for each in earlier.body):
            continue  # Replacing a stub does no harm.
        if unit in facts.run.ran and facts.is_involved(unit):
            text = (
                f"`{unit.short_name}` is defined twice, on lines {earlier.node.lineno} and "
                f"{unit.node.lineno}. Python uses only the second. Keep one."
            )
            return Cause("defined twice", text, _place(unit))
    return None


def getter_for_property(facts: Facts) -> Cause | None:
    """`get_size()` is written, or called, where there should be a property `size`."""
    if not (isinstance(facts.error, AttributeError) and (name := facts.error.name)):
        return None
    owner = type(facts.error.obj)
    for unit in facts.units:
        is_its = unit.name.partition(".")[0] in (each.__name__ for each in owner.__mro__)
        if is_its and unit.short_name.lower() in (f"get_{name}", f"get{name}"):
            if name not in facts.asked_for:
                continue
            text = (
                f"You wrote `{unit.short_name}()`, but the task asks for `{name}`.\n"
                f"Name it `{name}`. If it is read without `()`, put `@property` above its `def`."
            )
            return Cause("getter for property", text, _place(unit))
    plain = re.sub(r"^get_?", "", name).lower()
    if plain != name and type(getattr_static(owner, plain, None)) is property:
        for site in facts.that_ran(ast.Attribute):
            if site.node.attr == name and facts.raised_at(site):
                text = (
                    f"`{plain}` is a property of {owner.__name__}. "
                    f"Write `.{plain}` in place of `.{name}()`, with no parentheses."
                )
                return Cause("getter for property", text, site.place)
    return None


def wrong_parent(facts: Facts) -> Cause | None:
    """An error class is not the kind of error that it has to be."""
    message = facts.run.result.message
    for unit in facts.units:
        mine = facts.modules.get(unit.file, {}).get(unit.name)
        if not (isinstance(unit, Class) and isinstance(mine, type) and facts.failed):
            continue
        failed = facts.failed[-1]
        is_raised = isinstance(failed.node, ast.Raise) and unit.name in failed.reads
        if is_raised and not issubclass(mine, BaseException):
            text = (
                f"`{unit.name}` is raised, but it is not a kind of error. "
                "Name an error class as its parent, in parentheses after its name."
            )
            return Cause("wrong parent", text, _place(unit))
        is_asked = "issubclass" in failed.reads and unit.name in message
        # Otherwise only the class's own docstring shows that it, and not the `raise`, is wrong.
        promised = (ast.get_docstring(unit.node) or "") if is_raised else ""
        for name in re.findall(r"\b[A-Z]\w*(?:Error|Exception)\b|\bException\b", message):
            wanted = getattr(builtins, name, None)
            is_wanted = (is_asked and name in failed.reads) or name in promised
            if is_wanted and isinstance(wanted, type) and not issubclass(mine, wanted):
                text = (
                    f"The parent of `{unit.name}` is `{mine.__mro__[1].__name__}`, so "
                    f"`except {name}` does not catch it. Write `class {unit.name}({name}):`."
                )
                return Cause("wrong parent", text, _place(unit))
    return None


def _place(unit: Unit) -> tuple[str, int]:
    return unit.file, unit.node.lineno


def _is_own_object(unit: Unit, name: str) -> bool:
    """Whether a function treats a parameter as its own object, by using a private attribute."""
    if any(node.id == "self" for node in unit.all(ast.Name)):
        return False
    private = (node for node in unit.all(ast.Attribute) if node.attr.startswith("_"))
    return any(ast.unparse(node.value) == name for node in private)
