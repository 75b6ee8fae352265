"""A line that works something out, or catches an error, and does nothing with it."""

import ast
import builtins
import re
from types import FunctionType

from coursekit.feedback.causes.facts import UNKNOWN, Cause, Facts, Site, changed_by
from coursekit.feedback.messages import catches_everything
from coursekit.syntax.nodes import quote

_ONLY_GIVE_A_RESULT = {"sorted", "reversed", "sum", "len", "max", "min", "round", "tuple", "str"}
_TEXT_METHODS = {"strip", "rstrip", "lstrip", "lower", "upper", "join"}


def dropped_result(facts: Facts) -> Cause | None:
    """A comparison, a sum, an error or a method's name stands alone on its line."""
    for site in facts.that_ran(ast.Expr):
        if not facts.raised_at(site) and (text := _explain(facts, site)):
            return Cause("dropped result", text, site.place)
    return None


def swallowed_error(facts: Facts) -> Cause | None:
    """A test expects an error, and an `except` that takes every kind has caught one."""
    expected = re.search(r"\b(\w+Error|KeyboardInterrupt)\b", facts.run.result.message)
    if not (facts.run.was_not_refused and expected):
        return None
    trace = facts.run.trace
    broad = {
        (unit.file, handler.body[0].lineno): handler
        for unit in facts.units
        for handler in unit.all(ast.ExceptHandler)
        if catches_everything(handler)
    }
    for file, line in map(trace.place, reversed(range(len(trace.steps)))):
        if handler := broad.get((file, line)):
            text = (
                f"Your `except` on line {handler.lineno} also catches errors that are not meant "
                "for it.\nName the one kind of error that you expect, after `except`."
            )
            return Cause("swallowed error", text, (file, handler.lineno))
    return None


def _explain(facts: Facts, site: Site[ast.Expr]) -> str:
    value, unit = site.node.value, site.unit
    match value:
        case ast.Call(ast.Name(name) as called):
            made = facts.value(unit, called)
            made = getattr(builtins, name, None) if made is UNKNOWN else made
            if isinstance(made, type) and issubclass(made, BaseException):
                return f"Your code makes a {name}, but does not raise it. Write `raise` before it."
            if name not in _ONLY_GIVE_A_RESULT:
                return ""
        case ast.Call(ast.Attribute(attr=name)):
            if name not in _TEXT_METHODS and not _only_gives_a_result(facts, name):
                return ""
        case ast.Attribute(attr=name) if _is_method(facts, site, value):
            return f"Your code names {quote(value)}, but does not call it. Add `()`."
        case ast.Compare() | ast.BinOp() | ast.JoinedStr():
            pass
        case _:
            return ""
    statement = site.statement
    attributes = [name for name in statement.reads if name[0] == "."] if statement else []
    if not (facts.is_involved(unit) or any(map(facts.matters, attributes))):
        return ""
    result = unit.function and unit.function.returns
    owes_a_result = result and ast.unparse(result) != "None" and statement in facts.behind_failure
    if owes_a_result and (not unit.all(ast.Return) or site.node is unit.body[-1]):
        return f"{quote(value)} is worked out, but not returned. Write `return` in front."
    if isinstance(value, ast.Compare) and isinstance(value.ops[0], ast.Eq):
        return f"{quote(value)} only compares. To store a value, write one `=`."
    return (
        f"{quote(value)} gives a new value and changes nothing. "
        "The value is lost unless you store it with `=`, or return it."
    )


def _is_method(facts: Facts, site: Site[ast.Expr], value: ast.Attribute) -> bool:
    return type(facts.value(site.unit, value)) in (FunctionType, type(list.clear))


def _only_gives_a_result(facts: Facts, name: str) -> bool:
    """Whether the student's method of this name returns a value, and can do nothing else."""
    found = [unit for unit in facts.units if unit.function and unit.short_name == name]
    if len(found) != 1 or found[0] not in facts.run.ran:
        return False
    calls = (ast.unparse(node.func) for node in found[0].all(ast.Call))
    return (
        any(node.value for node in found[0].all(ast.Return))
        and not found[0].all(ast.Raise)
        and set(calls) <= _ONLY_GIVE_A_RESULT | {"int", "any", "all"}
        and not changed_by(found[0])
    )
