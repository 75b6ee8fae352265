"""An attribute that does not get the value which the student meant it to have."""

import ast
import re
from difflib import SequenceMatcher

from coursekit.feedback.causes.facts import Cause, Facts, Site, changed_by
from coursekit.syntax.index import Unit
from coursekit.syntax.nodes import on_self


def local_for_attribute(facts: Facts) -> Cause | None:
    """`size = 0` where `self._size = 0` was meant."""
    for site in facts.that_ran(ast.Name):
        statement = site.statement
        if not (isinstance(site.node.ctx, ast.Store) and "." in site.unit.name and statement):
            continue
        if not isinstance(statement.node, ast.Assign | ast.AnnAssign):
            continue
        name = site.node.id
        if not name.strip("_") or _is_read_later(site, statement.node):
            continue
        for read in _reads(facts):
            meant = read.node.attr
            is_set = meant in changed_by(site.unit)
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
            elif _is_only_effect(facts, store, stored):
                state = f"which {store.function} does not change"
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
    named = {name for unit in facts.units if unit.function for name in unit.attributes}
    for helper in facts.units:
        name, start = helper.short_name, facts.constructor(helper)
        if not (helper.function and start) or helper.decorators or name in named:
            continue
        if name.endswith("__") or (name in facts.asked_for and not name.startswith("_")):
            continue
        if helper in facts.run.ran or _overrides(facts, helper):
            continue
        for attribute in changed_by(helper):
            if not facts.matters(f".{attribute}") or _changers(facts, attribute):
                continue
            if facts.is_used(name):
                break
            # It belongs after a change to what it works from, or else at the start.
            inputs = sorted(set(map(on_self, helper.all(ast.Attribute))) - {"", attribute})
            caller = next((unit for each in inputs for unit in _changers(facts, each)), start)
            text = (
                f"`{name}` would change self.{attribute}, but nothing calls it.\n"
                f"A method runs only when it is called. Should {caller.short_name} call it?"
            )
            last = (caller.body or [caller.node])[-1]
            return Cause("helper never called", text, (caller.file, last.lineno))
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
    start, running = starts[0], facts.run.ran
    place = start.file, start.node.lineno
    if start not in running or any(site.unit is start for site in setters):
        return None
    if not setters:
        return _unused_parameter(facts, start, name)
    if parent := next((site.unit for site in setters if site.unit in starts), None):
        if parent in running:
            return None
        text = (
            f"{parent.name} sets self.{name}, but {start.name} has not called it.\n"
            "Call the parent's version first, with `super().__init__(...)`."
        )
        return Cause("parent's __init__ not called", text, place)
    waiting = {site.function for site in setters if site.unit not in running}
    is_starting = not running[start].isdisjoint(facts.failed)
    if is_starting and any(on_self(node) in waiting for node in start.all(ast.Attribute)):
        return None  # `__init__` may have been about to call the method that sets it.
    text = (
        f"__init__ does not set self.{name}. `{setters[0].function}` does, but it was read before "
        "that.\nGive it a first value in __init__."
    )
    return Cause("not set in __init__", text, place)


def flag_never_cleared(facts: Facts) -> Cause | None:
    """A wrong True comes straight from a flag that a condition sets, and nothing clears."""
    if not re.search(r"\b(was|returned) True\b", facts.run.result.message):
        return None
    for answer in facts.that_ran(ast.Return):
        name = on_self(answer.node.value) if answer.node.value else ""
        if not name or answer.statement not in facts.behind_failure:
            continue
        later = [site for site in _stores(facts, name) if site.function != "__init__"]
        statement = later[0].statement if len(later) == 1 else None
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
    used = {node.id for node in start.all(ast.Name)}
    unused = [each.arg for each in start.parameters[1:] if each.arg not in used]
    calls = (on_self(site.node.func) for site in facts.sites(ast.Call))
    is_read = any(read.node.attr == name for read in _reads(facts))
    if not (unused and is_read) or name in calls or name in facts.asked_for:
        return None
    text = f"Nothing sets self.{name}. __init__ is given `{unused[0]}`, but does not store it."
    return Cause("not set in __init__", text, (start.file, start.node.lineno))


def _has_no_effect(facts: Facts, method: Unit) -> bool:
    """Whether a method that should not give a result also changes nothing and calls nothing."""
    acts = method.all(ast.Return, ast.Expr)
    returns = method.function and method.function.returns
    gives = returns and ast.unparse(returns) != "None"
    return not (acts or gives or facts.led_to_failure(method) or changed_by(method))


def _is_only_effect(facts: Facts, store: Site[ast.Attribute], name: str) -> bool:
    """Whether a method does nothing but store this attribute, which `__init__` does not know."""
    return changed_by(store.unit) == [name] and not _set_at_start(facts, store.unit, name)


def _is_load(site: Site[ast.Attribute]) -> bool:
    return isinstance(site.node.ctx, ast.Load)


def _missing(facts: Facts) -> str:
    return facts.error.name or "" if isinstance(facts.error, AttributeError) else ""


def _reads(facts: Facts) -> list[Site[ast.Attribute]]:
    """Return the `self.name`s that the wrong answer came from, the nearest to the suite first."""
    reads = [
        site
        for site in facts.sites(ast.Attribute)
        if on_self(site.node) and _is_load(site) and site.statement in facts.behind_failure
    ]
    return sorted(reads, key=lambda site: site.function.startswith("_"))


def _stores(facts: Facts, name: str) -> list[Site[ast.Attribute]]:
    return [s for s in facts.sites(ast.Attribute) if on_self(s.node) == name and not _is_load(s)]


def _is_data(facts: Facts, read: Site[ast.Attribute]) -> bool:
    held = facts.value(read.unit, read.node)
    return type(held) is not property and not callable(held)


def _set_at_start(facts: Facts, method: Unit, name: str) -> bool:
    start = facts.constructor(method)
    return bool(start and name in changed_by(start))


def _changers(facts: Facts, name: str) -> list[Unit]:
    """Return the student's functions that changed an attribute in this case, after `__init__`."""
    return [
        unit
        for statement, unit in facts.run.statements_run.items()
        if unit in facts.units and unit and unit.short_name != "__init__"
        if f".{name}" in statement.writes | statement.hands_over and statement not in facts.failed
    ]


def _are_alike(one: str, other: str) -> bool:
    one, other = (name.strip("_").lower() for name in (one, other))
    shared = set(one.split("_")) & set(other.split("_")) - {"is", "has"}
    return bool(shared) or SequenceMatcher(None, one, other).ratio() >= 0.75


def _is_read_later(site: Site[ast.Name], assignment: ast.stmt) -> bool:
    loops = (n for n in site.unit.around(site.node) if isinstance(n, ast.For | ast.While))
    first = min((loop.lineno for loop in loops), default=(assignment.end_lineno or 0) + 1)
    reads = (name for name in site.unit.all(ast.Name) if isinstance(name.ctx, ast.Load))
    return any(name.id == site.node.id and name.lineno >= first for name in reads)


def _overrides(facts: Facts, method: Unit) -> bool:
    owner = facts.live(method)
    parents = owner.__mro__[1:] if isinstance(owner, type) else ()
    return any(method.short_name in vars(parent) for parent in parents)
