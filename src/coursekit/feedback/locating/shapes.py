"""Clues from the text of the code that ran. A forgotten step often leaves a loose end."""

import ast
from math import log1p

from coursekit.feedback.code_map import Statement, Unit
from coursekit.feedback.locating.failing_run import FailingRun
from coursekit.feedback.locating.suspect import Suspects


def of_functions(found: Suspects, run: FailingRun) -> None:
    """Add the clues about each function that ran."""
    read = run.names_read()
    statements_of = {unit: _statements(unit, run) for unit in found}
    changed_in_place = {
        name for each in statements_of.values() for s in each for name in s.hands_over
    }
    classes = {unit.name for unit in found if isinstance(unit.node, ast.ClassDef)}
    for unit in run.ran:
        if unit.function is None:
            continue
        statements = statements_of[unit]
        inside = [node for statement in unit.body for node in ast.walk(statement)]
        used = {n.id for n in inside if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
        used |= {"self", "cls", "_"}
        assigned = {name for each in statements for name in each.writes if name[0] != "."}
        returned = [node.value for node in inside if isinstance(node, ast.Return) and node.value]
        stored_on = {
            ast.unparse(node.value)
            for node in inside
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        }
        leaks = any(
            isinstance(e, ast.Attribute) and f".{e.attr}" in changed_in_place for e in returned
        )
        changes = {name for each in statements for name in each.writes | each.hands_over}
        found[unit].clues |= {
            "its length": log1p(len(statements)) / 3,
            "it only hands back a value": _is_getter(unit) and not leaks,
            "it answers with no logic": bool(returned)
            and not leaks
            and not any(s.logic for s in statements),
            "it hands out a collection that changes": leaks,
            "it stores on a class": bool(stored_on & {*classes, "cls", "type(self)"}),
            "it changes what was read": any(name[0] == "." for name in changes & read),
            "it ignores a parameter": any(each.arg not in used for each in unit.function.args.args),
            "it ignores a variable": bool(assigned - used),
            "it is private": unit.short_name[0] == "_" != unit.short_name[-1],
        }


def of_classes_and_constants(found: Suspects, run: FailingRun) -> None:
    """Add the clues about what is not a function. No trace shows these being made."""
    asked, read = run.names_read(0), run.names_read()
    classes_used = {unit.name.rpartition(".")[0] for unit in run.ran}
    for unit, suspect in found.items():
        if isinstance(unit.node, ast.ClassDef):
            accepted = run.seen.error == "Failed" and unit.name in classes_used | read
            methods = (each for each in unit.node.body if isinstance(each, ast.FunctionDef))
            is_abstract = any(
                "abstract" in ast.unparse(d) for m in methods for d in m.decorator_list
            )
            suspect.clues |= {
                "it is a class": 1,
                "it is a class that the failing line names": unit.name in asked,
                "it is a class that should have refused": accepted,
                "its decorator or parent should have refused": accepted
                and (is_abstract or bool(unit.node.decorator_list)),
            }
        elif unit.function is None and unit.name in read and _is_table(unit):
            # A table is as suspect as the function that looks things up in it.
            for reader, ran in run.ran.items():
                if any(unit.name in statement.reads for statement in ran):
                    suspect.clues |= found[reader].clues
            suspect.clues["it is a table that was read"] = 1


def _statements(unit: Unit, run: FailingRun) -> set[Statement]:
    nodes = (node for each in unit.body for node in ast.walk(each) if isinstance(node, ast.stmt))
    return set(filter(None, (run.maps(unit.file).statement_at(node.lineno) for node in nodes)))


def _is_table(unit: Unit) -> bool:
    return sum(isinstance(node, ast.Constant) for node in ast.walk(unit.node)) > 3


def _is_getter(unit: Unit) -> bool:
    match unit.body:
        case [ast.Return(ast.Attribute())]:
            return True
        case [ast.Return(ast.Call(ast.Attribute(ast.Name("self")), arguments))]:
            return all(isinstance(each, ast.Name | ast.Constant) for each in arguments)
    return False
