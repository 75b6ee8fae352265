"""A copy of a parent's code, and inheriting what should be held."""

import ast
import inspect
import sys
from collections import UserDict, UserList, deque
from collections.abc import Iterator, Sequence
from enum import Enum
from fractions import Fraction
from pathlib import Path
from random import Random

from coursekit.model.files import read_text
from coursekit.review.code import Class, Code, File, Function, Observation, is_of_the_course, listed
from coursekit.review.code_shapes import Shapes

_TO_HOLD = (list, dict, set, tuple, deque, UserList, UserDict, str, int, float, Fraction, Random)


def copied_parent(
    code: Code, scope: Sequence[Function], *, keep: Sequence[str] = ()
) -> Iterator[Observation]:
    """Find a method that repeats what it would inherit. Those in `keep` may only be extended."""
    parents = _Parents(code)
    for each in code.classes:
        copies = []
        for method in (f for f in scope if f.owner is each and f.name):
            inherited = parents.method(each, method.name)
            if inherited and not _calls_parent(method) and _is_copy(method, inherited, keep):
                copies.append((method, inherited))
        # To say `return None` once more is only being explicit.
        if len(copies) > 1 or any(
            m.name in keep or Shapes(m).of_all(m.body).size > 2 for m, _ in copies
        ):
            method, inherited = copies[0]
            parent = inherited.title.partition(".")[0]
            yield Observation(
                method,
                method.node,
                f"{each.name} writes {listed(m.name for m, _ in copies)} again, although "
                f"{parent} already does that work.",
                f"A fix or a new feature in {parent} would not reach {each.name}. What does "
                f"{each.name} really need to add to what it inherits?",
            )


def _calls_parent(method: Function) -> bool:
    return any(
        (isinstance(node.value, ast.Call) and method.is_self(node.value))
        or (node.attr == method.name and isinstance(method.value_of(node.value), type))
        for node in method.all(ast.Attribute)
    )


def _is_copy(method: Function, inherited: Function, keep: Sequence[str]) -> bool:
    if method.name in keep:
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


def _contains(method: Function, inherited: Function) -> bool:
    ours, theirs = Shapes(method), Shapes(inherited)
    if ours.of_all(method.body) == theirs.of_all(inherited.body):
        return not inherited.only_raises
    has = {ours.of(statement) for statement in method.body}
    is_large = theirs.of_all(inherited.body).size > 4
    return is_large and all(theirs.of(statement) in has for statement in inherited.body)


class _Parents:
    """Finds the source of inherited methods, also in given files and earlier stages."""

    def __init__(self, code: Code) -> None:
        self._code = code
        self._others: dict[str, Code] = {}

    def method(self, of: Class, name: str) -> Function | None:
        parent = next((each for each in of.ancestors if name in vars(each)), None)
        if parent is None or not is_of_the_course(parent):
            return None
        if getattr(vars(parent)[name], "__isabstractmethod__", False):
            return None
        found = self._code.class_of(parent) or self._read(parent.__module__).class_of(parent)
        return next((f for f in found.functions if f.name == name), None) if found else None

    def _read(self, name: str) -> Code:
        if name not in self._others:
            module = sys.modules[name]
            tree = ast.parse(read_text(Path(str(module.__file__))))
            self._others[name] = Code([File(name, tree, vars(module))])
        return self._others[name]


def wrong_parent(
    code: Code, scope: Sequence[Function], *, allow: Sequence[str] = (), never: Sequence[str] = ()
) -> Iterator[Observation]:
    """Find a class that inherits only to reuse: from a collection, or from a finished class."""
    for each in code.classes:
        body = each.functions[0]
        if body not in scope or not each.live or issubclass(each.live, Enum | BaseException):
            continue
        for parent in (p for p in each.ancestors if p.__name__ not in allow):
            is_collection = parent in _TO_HOLD and not hasattr(each.live, "_fields")
            if is_collection or parent.__name__ in never or _is_finished(code, each, parent):
                name = parent.__name__
                yield Observation(
                    body,
                    each.node,
                    f"{each.name} inherits from `{name}`, so it offers everything that "
                    f"`{name}` offers, whether or not that suits it.",
                    f"Callers can use those methods to go around its rules, and it is tied to "
                    f"how `{name}` works. Is it a kind of `{name}`, or does it only use one?",
                )
                break
        yield from _refusals(code, each)


def _is_finished(code: Code, child: Class, parent: type) -> bool:
    """Whether a class of the tasks extends one that the course made to be used as it is."""
    if child.name not in code.interface or not is_of_the_course(parent):
        return False
    is_a_role = inspect.isabstract(parent) or vars(parent).get("_is_protocol")
    return not is_a_role and (parent.__name__ in code.interface or not code.class_of(parent))


def _refusals(code: Code, child: Class) -> Iterator[Observation]:
    """Find a method that is overridden only to say that it does not apply."""
    working = {
        f.name: c
        for c in code.family(child)[1:]
        for f in c.functions
        if f.body and not f.only_raises
    }
    for method in child.functions:
        if method.only_raises and method.name in working:
            error = ast.unparse(method.body[0])
            if any(kind in error for kind in ("NotImplemented", "TypeError", "AttributeError")):
                parent = working[method.name].name
                yield Observation(
                    method,
                    method.node,
                    f"{child.name} inherits `{method.name}` from {parent}, and then refuses it.",
                    f"Code that is written for any {parent} will fail on this one. Is it really "
                    f"a kind of {parent}?",
                )
