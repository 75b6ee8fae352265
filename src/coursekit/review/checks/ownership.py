"""Work that is done far from its facts: by one class for all, or by one class for another."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence

from coursekit.review.code import Code, Observation, is_record, listed
from coursekit.review.uses import (
    changed_collections,
    changing,
    returned_attribute,
    statement_count,
    values_given,
)
from coursekit.syntax.index import Class, Unit
from coursekit.syntax.nodes import last_name, quote

_SHARE_OF_CLASSES, _SHARE_IF_CROWDED, _SHARE_OF_ALL = 0.8, 0.7, 0.55
_MANY_FACTS = 3
_DECISIONS = (ast.Compare, ast.If, ast.IfExp, ast.For, ast.While, ast.comprehension, ast.BinOp)

Places = list[tuple[Unit, ast.Attribute]]


def every_job(code: Code, scope: Sequence[Unit], *, statements: int = 45) -> Iterator[Observation]:
    """Find a class of that many `statements` with nearly all the work, however it is cut up."""
    used = _in_use(code, scope)
    work = {f: statement_count(f) for f in used if f.function and not _only_holds(f)}
    in_classes = sum(size for unit, size in work.items() if unit.owner)
    for each in code.classes if not code.unwritten else ():
        size = sum(work.get(unit, 0) for unit in each.methods)
        facts = sorted(changing(each))
        share = _SHARE_IF_CROWDED if len(facts) >= 2 * _MANY_FACTS else _SHARE_OF_CLASSES
        least = max(statements, share * in_classes, _SHARE_OF_ALL * sum(work.values()))
        if size >= least and len(facts) >= _MANY_FACTS:
            yield Observation(
                each,
                each.node,
                f"One class, {each.name}, does most of the work in this code. It looks after "
                f"{listed(facts)}.",
                "A change to any of these jobs is a change to this class, and you cannot test one "
                "job alone. Shorter methods will not change that. Try moving one attribute, with "
                "the rules that use it, into a class of its own.",
            )


def _in_use(code: Code, scope: Sequence[Unit]) -> list[Unit]:
    """Return what the tasks ask for, and all that it leads to by name."""
    names, found = set(code.interface), list[Unit]()

    def is_named(unit: Unit) -> bool:
        return bool(names & ({unit.name.partition(".")[0]} if unit.name else unit.locals))

    while new := [unit for unit in scope if unit not in found and is_named(unit)]:
        found += new
        for unit in new:
            names |= {last_name(node) for node in unit.all(ast.Name, ast.Attribute)}
            names |= set(unit.owner.bases if unit.owner else ())
    return found


def _only_holds(unit: Unit) -> bool:
    """Whether a method only stores values, or returns one."""
    is_storing = len(unit.stores) == len(unit.body) and not unit.all(*_DECISIONS)
    return is_storing or bool(returned_attribute(unit))


def deciding_for_others(code: Code, scope: Sequence[Unit]) -> Iterator[Observation]:
    """Find a class that makes more decisions with another's facts than that class does."""
    for holder in (each for each in code.classes if each in scope and not _is_frozen(each)):
        facts = _plain_facts(holder)
        outside: dict[Class, Places] = defaultdict(list)
        for unit, node in _uses_from_outside(code, scope, holder, facts):
            if unit.owner and _decides_with(unit, node):
                outside[unit.owner].append((unit, node))
        deciding = [f for f in holder.methods if not f.is_constructor and f.all(*_DECISIONS)]
        for other, places in outside.items():
            methods = dict.fromkeys(unit.short_name for unit, _ in places)
            is_often = len({node.lineno for _, node in places}) > 2 and len(methods) > len(deciding)
            searches = {unit for unit, node in places if _searches_an_argument(unit, node)}
            if is_often or (len(searches) > 1 and not other.bases):
                yield Observation(
                    *places[0],
                    f"{other.name} reads {listed(node.attr for _, node in places)} from "
                    f"{holder.name}, and decides or calculates for it, in {listed(methods)}.",
                    f"The facts are in one class and their rules are in another, so a change to "
                    f"{holder.name} means a change to {other.name} too. Try moving one of these "
                    f"rules into a method of {holder.name}, and calling that.",
                )


def _searches_an_argument(unit: Unit, node: ast.Attribute) -> bool:
    """Whether a method works out an answer by a loop over what one of its arguments holds."""
    is_argument = last_name(node.value) in (each.arg for each in unit.parameters)
    loops: list[ast.For | ast.comprehension] = [*unit.all(ast.For), *unit.all(ast.comprehension)]
    is_looped = any(node in ast.walk(loop.iter) for loop in loops)
    gives = any(each.value for each in unit.all(ast.Return))
    return is_argument and is_looped and gives and not unit.stores


def _is_frozen(of: Class) -> bool:
    """Whether a class is a value, which is made to be read by others."""
    names = vars(of.live) if of.live else {}
    return is_record(of) and ("_fields" in names or names["__dataclass_params__"].frozen)


def _plain_facts(of: Class) -> set[str]:
    """Name the public attributes of a class's objects, and the methods that only return one."""
    names = {store.name for unit in of.methods for store in unit.stores}
    names |= {unit.short_name for unit in of.methods if returned_attribute(unit)}
    if is_record(of):
        names |= {last_name(node.target) for node in of.all(ast.AnnAssign)}
    return {name for name in names if not name.startswith("_")}


def _uses_from_outside(code: Code, scope: Sequence[Unit], of: Class, names: set[str]) -> Places:
    """Find where code outside a class uses these names, on what can only be one of its objects."""
    strangers = [c for c in code.classes if of not in code.family(c) and c not in code.family(of)]
    return [
        (unit, node)
        for unit in scope
        if unit.function and (unit.owner is None or unit.owner in strangers)
        for node in unit.all(ast.Attribute)
        if node.attr in names and not unit.is_self(node.value)
        if _is_named_for(node.value, of) or not _is_used_elsewhere(code, node.attr, of)
    ]


def _is_named_for(node: ast.expr, of: Class) -> bool:
    while isinstance(node, ast.Subscript):
        node = node.value
    return of.short_name.strip("_").lower() in last_name(node).replace("_", "").lower()


def _is_used_elsewhere(code: Code, name: str, of: Class) -> bool:
    """Whether another class has this name too, so that the name alone does not tell whose it is."""
    others = (each for each in code.classes if each is not of)
    return name in code.given_names or any(name in each.members for each in others)


def _decides_with(unit: Unit, node: ast.AST, *, follow: bool = True) -> bool:
    """Whether a value is tested, searched or used in a sum, perhaps under a variable's name."""
    inner = node
    for outer in unit.around(node):
        match outer:
            case ast.JoinedStr() | ast.Raise() | ast.Lambda():
                return False
            case ast.Attribute() if isinstance(unit.parents.get(outer), ast.Call):
                if getattr(unit.parents[outer], "func", None) is outer:
                    return False  # It tells that value to do something.
            case ast.BinOp() if any(
                isinstance(n, ast.JoinedStr) or _is_text(n) for n in ast.walk(outer)
            ):
                return False
            case ast.Compare() | ast.BinOp() | ast.comprehension() | ast.AugAssign():
                return True
            case ast.If(test) | ast.IfExp(test) | ast.While(test) | ast.For(iter=test):
                return inner is test
            case ast.Assign([ast.Name(name)]) if follow and inner in (node, unit.parents[node]):
                uses = (n for n in unit.all(ast.Name) if n.id == name and n is not outer.targets[0])
                return any(_decides_with(unit, use, follow=False) for use in uses)
            case ast.stmt():
                return False
        inner = outer
    return False


def _is_text(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def setters(code: Code, scope: Sequence[Unit]) -> Iterator[Observation]:
    """Find an object whose state is read, changed and put back by its callers."""
    for each in (c for c in code.classes if c in scope):
        getters = {f.short_name: name for f in each.methods if (name := returned_attribute(f))}
        storing = {f: name for f in each.methods if (name := _set_attribute(f))}
        named = [f for f in storing if "setter" in f.decorators or f.short_name.startswith("set")]
        calls = [
            (unit, node, setter)
            for setter in storing
            for unit, node in _uses_from_outside(code, scope, each, {setter.short_name})
            if "setter" not in setter.decorators or isinstance(node.ctx, ast.Store)
        ]
        for unit, node, setter in calls:
            readers = {getter for getter, name in getters.items() if name == storing[setter]}
            has_several = setter in named and len({s for _, _, s in calls if s in named}) > 1
            if has_several or puts_back(unit, node, readers):
                yield Observation(
                    unit,
                    node,
                    f"`{unit.title}` chooses a new value for `{storing[setter]}` of {each.name}, "
                    f"and sets it from outside: see {quote(unit.parents[node])}.",
                    what_happens(each),
                )
                break
        else:
            yield from _changed_through_getters(code, scope, each, set(getters))
            # A plain one is left to `open-state`.
            if guarded := [f for f in named if each.name in code.interface and len(f.body) > 1]:
                seen = f"`{guarded[0].title}` lets other code replace `{storing[guarded[0]]}`."
                yield Observation(guarded[0], guarded[0].node, seen, what_happens(each))


def what_happens(of: Class) -> str:
    """Say what a setter costs, and what to try."""
    return (
        f"{of.name} only holds the value, so every caller must know the rules for changing it. If "
        f"it must change, try a method of {of.name} that is named for what happens, and that works "
        "out the new value itself."
    )


def _set_attribute(unit: Unit) -> str:
    """Name the attribute in which a public method stores its argument, if it does little else."""
    if unit.short_name.startswith("_") or len(unit.parameters) != 2:
        return ""
    given = unit.parameters[1].arg
    stores = [s for s in unit.stores if isinstance(s.value, ast.Name) and s.value.id == given]
    is_named = "setter" in unit.decorators or unit.short_name.startswith("set_")
    return stores[0].name if stores and (is_named or len(unit.body) == 1) else ""


def puts_back(unit: Unit, setter: ast.Attribute, readers: set[str]) -> bool:
    """Whether the value that a setter is given is made from the value that it replaces."""
    use = unit.parents[setter]
    names = (node.id for node in ast.walk(use) if isinstance(node, ast.Name))
    parts = [use, *(value for name in names for value in values_given(unit, name))]
    return isinstance(use, ast.AugAssign) or any(
        isinstance(node, ast.Attribute)
        and node is not setter
        and node.attr in readers
        and ast.unparse(node.value) == ast.unparse(setter.value)
        for part in parts
        for node in ast.walk(part)
    )


def _changed_through_getters(
    code: Code, scope: Sequence[Unit], of: Class, getters: set[str]
) -> Iterator[Observation]:
    methods = {f.short_name for each in code.classes for f in each.methods}
    for unit, node in _uses_from_outside(code, scope, of, getters):
        call = unit.parents.get(node)
        if isinstance(call, ast.Call) and call in changed_collections(unit):
            change = unit.parents[call]
            if last_name(change) not in methods | code.given_names:
                seen = f"`{unit.title}` gets a collection from {of.name}, and changes it: see "
                yield Observation(unit, node, f"{seen}{quote(change)}.", what_happens(of))
