"""A call that is missing, or that gives back nothing."""

import ast
import re
from enum import Enum
from types import FunctionType

from coursekit.feedback.causes.facts import UNKNOWN, Cause, Facts, Site
from coursekit.feedback.members import is_called_by_tests, members_named
from coursekit.syntax.index import Unit
from coursekit.syntax.nodes import last_name, quote

_NEEDS_A_VALUE = (
    *(ast.If, ast.While, ast.For, ast.UnaryOp, ast.BoolOp, ast.BinOp, ast.Compare),
    *(ast.AugAssign, ast.FormattedValue, ast.Subscript, ast.Attribute),
)
_BUILT_IN_METHODS = {
    "lower",
    "upper",
    "strip",
    "split",
    "pop",
    "copy",
    "keys",
    "values",
    "items",
    "get",
}
_IN_PLACE = {"append", "extend", "insert", "remove", "clear", "sort", "reverse", "shuffle"}
_METHOD_SHOWN = re.compile(r"method['\)]|method found|<(bound|built-in) method|'function' object")
_CLASS_SHOWN = re.compile(r"'(type|ABCMeta|EnumType|property)'|<(class|enum|property) |type object")


def missing_property(facts: Facts) -> Cause | None:
    """The tests read as a value what the student has written as a method."""
    message = facts.run.result.message
    designed = {name for task in facts.run.stage.tasks for name in (*task.writes, *task.designs)}
    for unit in facts.units:
        name = unit.short_name
        if not (unit.function and unit.owner) or unit.decorators or name.startswith("_"):
            continue
        if designed.isdisjoint((unit.name, unit.owner.name)):
            continue
        is_read = f"<bound method {unit.name} " in message or _is_read_by_test(facts, name)
        if (
            is_read
            and _METHOD_SHOWN.search(message)
            and not is_called_by_tests(facts.run.stage, name)
        ):
            text = (
                f"Your `{name}` is a method, but the tests read it without `()`.\n"
                "Put `@property` on the line above its `def`."
            )
            return Cause("missing @property", text, (unit.file, unit.node.lineno))
    return None


def method_not_called(facts: Facts) -> Cause | None:
    """`shape.area` where `shape.area()` was meant."""
    is_shown = _METHOD_SHOWN.search(facts.run.result.message)
    for site in facts.that_ran(ast.Attribute):
        parent = site.unit.parents.get(site.node)
        is_called = isinstance(parent, ast.Call) and parent.func is site.node
        if is_called or not isinstance(site.node.ctx, ast.Load) or not _is_method(facts, site):
            continue
        # A method may be stored or passed on to be called later, so there the failure must show it.
        is_wrong = is_shown or isinstance(parent, _NEEDS_A_VALUE)
        is_decision = isinstance(parent, ast.If | ast.While) and facts.is_involved(site.unit)
        if is_wrong and (site.statement in facts.behind_failure or is_decision):
            text = (
                f"Your code names {quote(site.node)}, but does not call it. "
                f"Write `{site.node.attr}()`, with parentheses."
            )
            return Cause("method not called", text, site.place)
    return None


def class_for_object(facts: Facts) -> Cause | None:
    """`Shape` where `Shape()`, or an object that already exists, was meant."""
    message = facts.run.result.message
    names: list[Site[ast.Name | ast.Attribute]] = [
        *facts.that_ran(ast.Name),
        *facts.that_ran(ast.Attribute),
    ]
    for site in names:
        kind, parent = facts.value(site.unit, site.node), site.unit.parents.get(site.node)
        if not isinstance(kind, type) or last_name(site.node) != kind.__name__:
            continue
        family = "|".join(re.escape(each.__name__) for each in kind.__mro__)
        lacks_self = re.search(rf"\b({family})\.\w+\(\) missing", message)
        if not (lacks_self or _CLASS_SHOWN.search(message)):
            continue
        if site.statement not in facts.behind_failure:
            continue
        if isinstance(parent, ast.Assign | ast.AnnAssign | ast.Return | ast.IfExp | ast.BoolOp):
            fix = f"To make an object, add parentheses: `{ast.unparse(site.node)}(...)`."
            if (given := kind.__name__.lower()) in site.unit.locals:
                fix = f"Did you mean `{given}`, in small letters?"
        elif isinstance(parent, ast.Attribute) and _needs_an_object(facts, site.unit, parent):
            fix = f"Put the object whose `{parent.attr}` you want before the dot."
            if kind in type(facts.value(site.unit, ast.Name("self"))).__mro__[1:]:
                fix = f"For the parent's version, write `super().{parent.attr}`."
        else:
            continue
        text = f"In {site.function}, {quote(site.node)} is the class itself, not an object.\n{fix}"
        return Cause("class used as an object", text, site.place)
    return None


def none_from_a_change(facts: Facts) -> Cause | None:
    """`items = items.sort()`, which keeps None."""
    if "None" not in facts.run.result.message:
        return None
    for site in facts.that_ran(ast.Call):
        called = site.node.func
        is_kept = isinstance(site.unit.parents.get(site.node), ast.Assign | ast.Return)
        if not (is_kept and isinstance(called, ast.Attribute) and called.attr in _IN_PLACE):
            continue
        is_random = called.attr == "shuffle" and site.node.args
        if (is_random or not members_named(called.attr)) and site.statement in facts.behind_failure:
            text = (
                f"Your code uses the result of {quote(site.node)}, which is None.\n"
                f"`{called.attr}` changes the list itself. Call it on a line of its own."
            )
            return Cause("None from a change", text, site.place)
    return None


def missing_return(facts: Facts) -> Cause | None:
    """A function whose result is used came to its end without a `return`."""
    if "None" not in facts.run.result.message:
        return None
    trace = facts.run.trace
    for number, unit in reversed(facts.run.own_calls.items()):
        call = trace.calls[number]
        if not (unit and unit.function and call.gave_none and call.name == unit.name):
            continue
        if call.last_step in trace.failed_at or call.last_step not in facts.run.distances:
            continue
        last, returns = trace.statement(call.last_step), unit.function.returns
        if not last or isinstance(last.node, ast.Return | ast.Raise) or unit.all(ast.Yield):
            continue
        # With no annotation, only a result that is stored or returned shows that one is owed.
        use = trace.statement(call.made_at) if call.made_at >= 0 else None
        is_used = use and not isinstance(use.node, ast.Expr)
        if not unit.is_constructor and (ast.unparse(returns) != "None" if returns else is_used):
            text = f"Your `{unit.short_name}` ended without reaching a `return`, so it gave None."
            place = None if unit.all(ast.Return) else (unit.file, last.node.lineno)
            return Cause("missing return", text, place)
    return None


def _is_read_by_test(facts: Facts, name: str) -> bool:
    """Whether the test's own line failed on this attribute."""
    if not facts.failed or facts.run.statements_run.get(facts.failed[-1]) in facts.units:
        return False
    return f".{name}" in facts.failed[-1].reads


def _is_method(facts: Facts, site: Site[ast.Attribute]) -> bool:
    """Whether everything in the stages that has this attribute's name is a method."""
    name, held = site.node.attr, facts.value(site.unit, site.node)
    is_data = name in vars(Enum) if held is UNKNOWN else not callable(held)
    if is_data or any(name in getattr(each, "__dict__", ()) for each in facts.objects):
        return False
    if members := members_named(name):
        return all(type(each) is FunctionType for each in members)
    return name in _BUILT_IN_METHODS


def _needs_an_object(facts: Facts, unit: Unit, attribute: ast.Attribute) -> bool:
    member = facts.value(unit, attribute)
    if type(member) is FunctionType:  # `Parent.method(self)` gives it one.
        call = unit.parents.get(attribute)
        return isinstance(call, ast.Call) and "self" not in map(ast.unparse, call.args)
    return type(member) is property
