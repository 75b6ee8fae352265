"""Clues from the text of the code that ran. A forgotten step often leaves a loose end."""

import ast
from math import log1p

from coursekit.feedback.failing_run import FailingRun
from coursekit.feedback.locating.ranking import Clue, Suspects
from coursekit.syntax.index import Class, Unit
from coursekit.syntax.nodes import find, is_private
from coursekit.syntax.statements import Statement


def of_functions(found: Suspects, run: FailingRun) -> None:
    """Add the clues about each function that ran."""
    read = _names_read(run)
    changed_in_place = {name for unit in found for s in _statements(unit) for name in s.hands_over}
    classes = {unit.name for unit in found if isinstance(unit, Class)}
    for unit in run.ran:
        if unit.function is None:
            continue
        statements = _statements(unit)
        used = {name.id for name in unit.all(ast.Name) if isinstance(name.ctx, ast.Load)}
        used |= {"self", "cls", "_"}
        assigned = {name for each in statements for name in each.writes if name[0] != "."}
        returned = [node.value for node in unit.all(ast.Return) if node.value]
        stores = (node for node in unit.all(ast.Attribute) if isinstance(node.ctx, ast.Store))
        stored_on = {ast.unparse(node.value) for node in stores}
        leaks = any(
            isinstance(e, ast.Attribute) and f".{e.attr}" in changed_in_place for e in returned
        )
        changes = {name for each in statements for name in each.writes | each.hands_over}
        found[unit].clues |= {
            Clue.LENGTH: log1p(len(statements)) / 3,
            Clue.IS_GETTER: _is_getter(unit) and not leaks,
            Clue.NO_LOGIC: bool(returned) and not leaks and not any(s.logic for s in statements),
            Clue.LEAKS: leaks,
            Clue.STORES_ON_CLASS: bool(stored_on & {*classes, "cls", "type(self)"}),
            Clue.CHANGES_INPUT: any(name[0] == "." for name in changes & read),
            Clue.IGNORES_PARAMETER: any(each.arg not in used for each in unit.function.args.args),
            Clue.IGNORES_VARIABLE: bool(assigned - used),
            Clue.IS_PRIVATE: is_private(unit.short_name),
        }


def of_classes_and_constants(found: Suspects, run: FailingRun) -> None:
    """Add the clues about what is not a function. No trace shows these being made."""
    asked, read = _names_read(run, within=0), _names_read(run)
    classes_used = {unit.name.rpartition(".")[0] for unit in run.ran}
    for unit, suspect in found.items():
        if isinstance(unit, Class):
            accepted = run.was_not_refused and unit.name in classes_used | read
            is_abstract = any("abstract" in name for m in unit.methods for name in m.decorators)
            suspect.clues |= {
                Clue.IS_CLASS: 1,
                Clue.CLASS_NAMED: unit.name in asked,
                Clue.CLASS_ACCEPTED: accepted,
                Clue.DECORATOR_ACCEPTED: accepted and (is_abstract or bool(unit.decorators)),
            }
        elif unit.function is None and unit.name in read and _is_table(unit):
            # A table is as suspect as the function that looks things up in it.
            for reader, ran in run.ran.items():
                if any(unit.name in statement.reads for statement in ran):
                    suspect.clues |= found[reader].clues
            suspect.clues[Clue.TABLE_READ] = 1


def _names_read(run: FailingRun, within: int | None = None) -> set[str]:
    return {name for statement in run.behind_failure(within) for name in statement.reads}


def _statements(unit: Unit) -> set[Statement]:
    nodes = (node for each in unit.body for node in find(each, ast.stmt))
    return set(filter(None, (unit.module.statement_at(node.lineno) for node in nodes)))


def _is_table(unit: Unit) -> bool:
    return len(find(unit.node, ast.Constant)) > 3


def _is_getter(unit: Unit) -> bool:
    match unit.body:
        case [ast.Return(ast.Attribute())]:
            return True
        case [ast.Return(ast.Call(ast.Attribute(ast.Name("self")), arguments))]:
            return all(isinstance(each, ast.Name | ast.Constant) for each in arguments)
    return False
