"""An attribute that does not get the value which the student meant it to have."""

import ast
import re
from difflib import SequenceMatcher

from coursekit.feedback.causes.facts import Facts, Site, on_self
from coursekit.feedback.causes.failed_case import Cause
from coursekit.feedback.code_map import Unit


def local_for_attribute(facts: Facts) -> Cause | None:
    """`size = 0` where `self._size = 0` was meant."""
    for site in facts.that_ran(ast.Name):
        statement = facts.statement(site)
        if not (isinstance(site.node.ctx, ast.Store) and "." in site.unit.name and statement):
            continue
        if not isinstance(statement.node, ast.Assign | ast.AnnAssign):
            continue
        name = site.node.id
        if not name.strip("_") or _is_read_later(facts, site, statement.node):
            continue
        for read in _reads(facts):
            meant = read.node.attr
            is_set = meant in facts.changed_by(site.unit)
            if meant.lstrip("_") == name.lstrip("_") and not is_set and _is_data(facts, read):
                text = (
                    f"{site.function} assigns to `{name}`, a local variable that is lost when the "
                    f"method ends.\nTo keep the value in the object, assign to `self.{meant}`."
                )
                return Cause("local variable for attribute", text, site.place)
        related = (f".{name}", *(each for each in statement.reads if each[0] == "."))
        if _has_no_effect(facts, site.unit) and any(map(facts.matters, related)):
            text = (
                f"{site.function} only assigns to `{name}`, a local variable that nothing reads."
                "\nTo change the object, assign to one of its attributes, with `self.` in front."
            )
            return Cause("local variable for attribute", text, site.place)
    return None


def stored_under_another_name(facts: Facts) -> Cause | None:
    """One attribute is stored and never read, beside one that is read and never updated."""
    read_somewhere = {s.node.attr for s in facts.sites(ast.Attribute) if _is_load(s)}
    for store in facts.that_ran(ast.Attribute):
        stored = on_self(store.node)
        if not stored or stored in read_somewhere:
            continue
        for read in _reads(facts):
            name = read.node.attr
            if not (_are_alike(stored, name) and _is_data(facts, read)):
                continue
            if name == _missing(facts):
                state = "which has not been set"
            elif not _set_at_start(facts, store.unit, stored) and not _changers(facts, name):
                state = "which nothing has changed since __init__"
            else:
                continue
            if facts.is_used(stored):
                break
            text = (
                f"`{read.function}` reads self.{name}, {state}.\n"
                f"{store.function} stores self.{stored}, which nothing reads."
            )
            # A name that is stored in several places is less likely to be the misspelled one.
            is_agreed = name != _missing(facts) or not _stores(facts, stored)[1:]
            return Cause("stored under another name", text, (store if is_agreed else read).place)
    return None


def helper_never_called(facts: Facts) -> Cause | None:
    """A method would fill or update the attribute that was wrong, but nothing calls it."""
    named = {site.node.attr for site in facts.sites(ast.Attribute)}
    for helper in facts.units:
        name, start = helper.short_name, facts.constructor(helper)
        if not (helper.function and start) or helper.function.decorator_list or name in named:
            continue
        if name.endswith("__") or (name in facts.asked_for and not name.startswith("_")):
            continue
        if helper in facts.statements_run.values() or _overrides(facts, helper):
            continue
        for attribute in facts.changed_by(helper):
            if not facts.matters(f".{attribute}") or _changers(facts, attribute):
                continue
            if facts.is_used(name):
                break
            # It belongs after a change to what it works from, or else at the start.
            inputs = sorted({on_self(node) for node in ast.walk(helper.node)} - {"", attribute})
            caller = next((unit for each in inputs for unit in _changers(facts, each)), start)
            text = (
                f"`{name}` would change self.{attribute}, but nothing calls it.\n"
                f"A method runs only when it is called. Should {caller.short_name} call it?"
            )
            return Cause("helper never called", text, (caller.file, caller.body[-1].lineno))
    return None


def not_set_at_start(facts: Facts) -> Cause | None:
    """An attribute is read, and `__init__` has not set it."""
    name = _missing(facts)
    if not name or not isinstance(facts.error, AttributeError):
        return None
    family = [each.__name__ for each in type(facts.error.obj).__mro__]
    starts = [unit for each in family if (unit := facts.unit(f"{each}.__init__"))]
    setters = [s for s in _stores(facts, name) if s.unit.name.partition(".")[0] in family]
    if not starts:
        return None
    start, running = starts[0], facts.statements_run.values()
    place = start.file, start.node.lineno
    if start not in running or any(site.unit is start for site in setters):
        return None
    if not setters:
        return _unused_parameter(facts, start, name)
    if parent := next((site.unit for site in setters if site.unit in starts), None):
        if parent in running:
            return None
        text = f"{parent.name} sets self.{name}, but {start.name} does not call it."
        return Cause("parent's __init__ not called", text, place)
    waiting = {site.function for site in setters if site.unit not in running}
    is_starting = any(facts.statements_run[each] is start for each in facts.failed)
    if is_starting and any(on_self(node) in waiting for node in ast.walk(start.node)):
        return None  # `__init__` may have been about to call the method that sets it.
    text = (
        f"__init__ does not set self.{name}. `{setters[0].function}` does, but it was read before "
        "that.\nGive it a first value in __init__."
    )
    return Cause("not set in __init__", text, place)


def flag_never_cleared(facts: Facts) -> Cause | None:
    """A wrong True comes straight from a flag that a condition sets, and nothing clears."""
    if not re.search(r"\b(was|returned) True\b", facts.case.result.message):
        return None
    for answer in facts.that_ran(ast.Return):
        name = on_self(answer.node.value) if answer.node.value else ""
        if not name or facts.statement(answer) not in facts.behind_failure:
            continue
        later = [site for site in _stores(facts, name) if site.function != "__init__"]
        statement = facts.statement(later[0]) if len(later) == 1 else None
        if not (statement in facts.behind_failure and statement):
            continue
        [store] = later
        condition = next((s for s in facts.sites(ast.If) if statement.node in s.node.body), None)
        if condition and ast.unparse(statement.node) == f"self.{name} = True":
            text = (
                f"`{answer.function}` returns self.{name}. {store.function} set it to True, and "
                "nothing sets it back to False.\nShould it be set in this case, and stay set?"
            )
            return Cause("flag never cleared", text, condition.place)
    return None


def _unused_parameter(facts: Facts, start: Unit, name: str) -> Cause | None:
    used = {site.node.id for site in facts.sites(ast.Name) if site.unit is start}
    parameters = [each.arg for each in start.function.args.args[1:]] if start.function else []
    unused = [each for each in parameters if each not in used]
    calls = (on_self(site.node.func) for site in facts.sites(ast.Call))
    is_read = any(read.node.attr == name for read in _reads(facts))
    if not (unused and is_read) or name in calls or name in facts.asked_for:
        return None
    text = f"Nothing sets self.{name}. __init__ is given `{unused[0]}`, but does not store it."
    return Cause("not set in __init__", text, (start.file, start.node.lineno))


def _has_no_effect(facts: Facts, method: Unit) -> bool:
    """Whether a method that should not give a result also changes nothing and calls nothing."""
    inside = (node for statement in method.body for node in ast.walk(statement))
    acts = any(isinstance(node, ast.Return | ast.Expr) for node in inside)
    returns = method.function and method.function.returns
    gives = returns and ast.unparse(returns) != "None"
    is_read = any(facts.statements_run[each] is method for each in facts.behind_failure)
    return not (acts or gives or is_read or facts.changed_by(method))


def _is_load(site: Site[ast.Attribute]) -> bool:
    return isinstance(site.node.ctx, ast.Load)


def _missing(facts: Facts) -> str:
    return facts.error.name or "" if isinstance(facts.error, AttributeError) else ""


def _reads(facts: Facts) -> list[Site[ast.Attribute]]:
    """Return the `self.name`s that the wrong answer came from, the nearest to the suite first."""
    reads = [
        site
        for site in facts.sites(ast.Attribute)
        if on_self(site.node) and _is_load(site) and facts.statement(site) in facts.behind_failure
    ]
    return sorted(reads, key=lambda site: site.function.startswith("_"))


def _stores(facts: Facts, name: str) -> list[Site[ast.Attribute]]:
    return [s for s in facts.sites(ast.Attribute) if on_self(s.node) == name and not _is_load(s)]


def _is_data(facts: Facts, read: Site[ast.Attribute]) -> bool:
    held = facts.value(read.unit, read.node)
    return type(held) is not property and not callable(held)


def _set_at_start(facts: Facts, method: Unit, name: str) -> bool:
    start = facts.constructor(method)
    return bool(start and name in facts.changed_by(start))


def _changers(facts: Facts, name: str) -> list[Unit]:
    """Return the student's functions that changed an attribute in this case, after `__init__`."""
    return [
        unit
        for statement, unit in facts.statements_run.items()
        if unit in facts.units and unit and unit.short_name != "__init__"
        if f".{name}" in statement.writes | statement.hands_over and statement not in facts.failed
    ]


def _are_alike(one: str, other: str) -> bool:
    one, other = (name.strip("_").lower() for name in (one, other))
    shared = set(one.split("_")) & set(other.split("_")) - {"is", "has"}
    return bool(shared) or SequenceMatcher(None, one, other).ratio() >= 0.75


def _is_read_later(facts: Facts, site: Site[ast.Name], assignment: ast.stmt) -> bool:
    loops = (n for n in ast.walk(site.unit.node) if isinstance(n, ast.For | ast.While))
    around = [n.lineno for n in loops if n.lineno <= assignment.lineno <= (n.end_lineno or 0)]
    first = min(around, default=(assignment.end_lineno or 0) + 1)
    return any(
        each.node.id == site.node.id and isinstance(each.node.ctx, ast.Load)
        for each in facts.sites(ast.Name)
        if each.unit is site.unit and each.node.lineno >= first
    )


def _overrides(facts: Facts, method: Unit) -> bool:
    owner = facts.modules.get(method.file, {}).get(method.name.partition(".")[0])
    parents = owner.__mro__[1:] if isinstance(owner, type) else ()
    return any(method.short_name in vars(parent) for parent in parents)
