"""A copy of a parent's code, and inheriting what should be held."""

import ast
import inspect
import sys
from collections import UserDict, UserList, deque
from collections.abc import Iterator, Sequence
from enum import Enum
from fractions import Fraction
from random import Random

from coursekit.model.outline import read_module
from coursekit.review.code import Code, Observation, ancestors, is_of_the_course, listed, value_of
from coursekit.review.code_shapes import Shapes
from coursekit.syntax.index import Class, Module, Unit

_TO_HOLD = (list, dict, set, tuple, deque, UserList, UserDict, str, int, float, Fraction, Random)


def copied_parent(
    code: Code, scope: Sequence[Unit], *, keep: Sequence[str] = ()
) -> Iterator[Observation]:
    """Find a method that repeats what it would inherit. Those in `keep` may only be extended."""
    for each in code.classes:
        copies = []
        for method in (f for f in scope if f.owner is each and f.function):
            inherited = _inherited(code, each, method.short_name)
            if inherited and not _calls_parent(method) and _is_copy(method, inherited, keep):
                copies.append((method, inherited))
        # To say `return None` once more is only being explicit.
        if len(copies) > 1 or any(
            m.short_name in keep or Shapes(m).of_all(m.body).size > 2 for m, _ in copies
        ):
            yield _not_extended(each, copies)


def _not_extended(child: Class, copies: list[tuple[Unit, Unit]]) -> Observation:
    """Tell a copy of the parent's code from a method that only fails to call it."""
    method, inherited = next((pair for pair in copies if pair[0].is_constructor), copies[0])
    parent, name = inherited.title.partition(".")[0], method.short_name
    own = {store.name for each in child.methods for store in each.stores}
    unset = [store.name for store in inherited.stores if store.name not in own]
    seen = f"`{method.title}` replaces `{inherited.title}`, and does not call `super().{name}`."
    cost = f"A fix or a new feature in {parent} would not reach {child.name}."
    advice = f"Try calling `super().{name}(...)`, and adding only what is new."
    if method.is_constructor and unset:
        cost = f"So the lines in {parent} that set {listed(unset)} do not run for {child.name}."
    elif repeated := [ours.short_name for ours, theirs in copies if _contains(ours, theirs)]:
        seen = f"{child.name} repeats the code of {parent} in {listed(repeated)}."
        advice = "Try deleting the copy. Where you add something, call the parent with `super()`."
        method = next(ours for ours, _ in copies if ours.short_name == repeated[0])
    elif "property" in inherited.decorators:
        advice = f"Try deleting it, so that {child.name} uses the one that it inherits."
    return Observation(method, method.node, seen, f"{cost} {advice}")


def _calls_parent(method: Unit) -> bool:
    return any(
        (isinstance(node.value, ast.Call) and method.is_self(node.value))
        or (node.attr == method.short_name and isinstance(value_of(method, node.value), type))
        for node in method.all(ast.Attribute)
    )


def _is_copy(method: Unit, inherited: Unit, keep: Sequence[str]) -> bool:
    if method.short_name in keep:
        return True
    if not inherited.body or isinstance(inherited.body[0], ast.Pass):
        return False
    if {store.name for store in inherited.stores} & {store.name for store in method.stores}:
        return (
            method.is_constructor
            or len(inherited.body) == len(inherited.stores) > 1
            or _contains(method, inherited)
        )
    return _contains(method, inherited)


def _contains(method: Unit, inherited: Unit) -> bool:
    ours, theirs = Shapes(method), Shapes(inherited)
    if ours.of_all(method.body) == theirs.of_all(inherited.body):
        return not inherited.only_raises
    has = {ours.of(statement) for statement in method.body}
    is_large = theirs.of_all(inherited.body).size > 4
    return is_large and all(theirs.of(statement) in has for statement in inherited.body)


def _inherited(code: Code, of: Class, name: str) -> Unit | None:
    """Find the source of an inherited method, also in given files and earlier stages."""
    parent = next((each for each in ancestors(of) if name in vars(each)), None)
    if parent is None or not is_of_the_course(parent):
        return None
    if getattr(vars(parent)[name], "__isabstractmethod__", False):
        return None
    found = code.class_of(parent) or _read_imported(parent.__module__).class_of(parent)
    methods = found.methods if found else []
    return next((each for each in methods if each.short_name == name), None)


def _read_imported(name: str) -> Code:
    names = vars(sys.modules[name])
    return Code([Module(name, read_module(names["__file__"]).tree, names)])


def wrong_parent(
    code: Code, scope: Sequence[Unit], *, allow: Sequence[str] = (), never: Sequence[str] = ()
) -> Iterator[Observation]:
    """Find a class that inherits only to reuse: from a collection, or from a finished class."""
    for each in code.classes:
        if each not in scope or not each.live or issubclass(each.live, Enum | BaseException):
            continue
        for parent in (p for p in ancestors(each) if p.__name__ not in allow):
            is_collection = parent in _TO_HOLD and not hasattr(each.live, "_fields")
            if is_collection or parent.__name__ in never or _is_finished(code, each, parent):
                name = parent.__name__
                yield Observation(
                    each,
                    each.node,
                    f"{each.name} inherits from `{name}`, so it offers everything that "
                    f"`{name}` offers, whether or not that suits it.",
                    _cost_of_parent(each, parent, never),
                )
                break
        yield from _refusals(code, each)


def _cost_of_parent(child: Class, parent: type, never: Sequence[str]) -> str:
    """Advise the parent's abstract ancestor if the child fills that role too, or else holding."""
    name = parent.__name__
    for role in filter(is_of_the_course, parent.__mro__[1:]):
        is_filled = vars(child.live).keys() & getattr(role, "__abstractmethods__", ())
        if is_filled and not vars(role).get("_is_protocol") and role.__name__ not in never:
            return (
                f"A change that is meant only for `{name}` can change {child.name} too. Try "
                f"inheriting from `{role.__name__}` instead. What both classes need can go in a "
                "function or an object that both use."
            )
    return (
        "Callers can use those methods to go around its rules, and it is tied to "
        f"how `{name}` works. Try keeping what it needs in an attribute instead."
    )


def _is_finished(code: Code, child: Class, parent: type) -> bool:
    """Whether a class of the tasks extends one that the course made to be used as it is."""
    if child.name not in code.interface or not is_of_the_course(parent):
        return False
    is_a_role = inspect.isabstract(parent) or vars(parent).get("_is_protocol")
    return not is_a_role and (parent.__name__ in code.interface or not code.class_of(parent))


def _refusals(code: Code, child: Class) -> Iterator[Observation]:
    """Find a method that is overridden only to say that it does not apply."""
    working = {
        f.short_name: c
        for c in code.family(child)[1:]
        for f in c.methods
        if f.body and not f.only_raises
    }
    for method in child.methods:
        if method.only_raises and method.short_name in working:
            error = ast.unparse(method.body[0])
            if any(kind in error for kind in ("NotImplemented", "TypeError", "AttributeError")):
                parent = working[method.short_name].name
                yield Observation(
                    method,
                    method.node,
                    f"{child.name} inherits `{method.short_name}` from {parent}, "
                    "and then refuses it.",
                    f"Code that is written for any {parent} will fail on this one. Try moving "
                    f"`{method.short_name}` to the classes that can do it.",
                )
