"""What a failing run says about each of the student's functions. `ranking` weighs it."""

import ast
from collections import Counter, defaultdict
from math import log1p, sqrt

from coursekit.feedback.failing_run import FailingRun
from coursekit.feedback.locating.ranking import Clue, Suspect, Suspects
from coursekit.syntax.index import Class, Unit
from coursekit.syntax.nodes import find, is_private
from coursekit.syntax.statements import Statement


def suspects(run: FailingRun) -> list[Suspect]:
    """Return everything in the student's files. A later source of clues may move the line."""
    found = {unit: Suspect(unit, (unit.body or [unit.node])[0].lineno) for unit in run.units}
    for gather in (_data_flow, _calls, _other_cases, _error, _tasks, _functions, _non_functions):
        gather(found, run)
    return list(found.values())


def _data_flow(found: Suspects, run: FailingRun) -> None:
    used: dict[Unit, dict[Statement, tuple[int, int]]] = defaultdict(dict)
    for step, distance in sorted(run.distances.items()):
        if (unit := run.unit(step)) and (statement := run.trace.statement(run.own_step[step])):
            used[unit][statement] = min(used[unit].get(statement, (distance, 0)), (distance, -step))
    for unit, statements in used.items():
        distance = min(statements.values())[0]
        found[unit].clues |= {
            Clue.BEHIND_ANSWER: 1,
            Clue.GAVE_ANSWER: distance == 0,
            Clue.LAST_WRITER: distance == 1,
            Clue.LOGIC_USED: log1p(sum(s.logic for s in statements)),
        }
        telling = min(statements, key=lambda s: (statements[s][0], not s.logic, statements[s][1]))
        found[unit].line = telling.node.lineno


def _calls(found: Suspects, run: FailingRun) -> None:
    last_call = last_command = None
    for number, unit in run.own_calls.items():
        call = run.trace.calls[number]
        if unit and run.unit(call.made_at) is None:
            last_call = found[unit]
            if call.gave_none and unit.short_name != "__init__":
                last_command = last_call
    if last_call:
        last_call.clues |= {Clue.CALLED_LAST: 1, Clue.ACCEPTED: run.was_not_refused}
    if last_command:
        last_command.clues[Clue.NO_EFFECT] = Clue.BEHIND_ANSWER not in last_command.clues


def _other_cases(found: Suspects, run: FailingRun) -> None:
    """Compare the blocks that failing and passing cases ran, by the Ochiai measure."""
    cases = run.cases.values()
    unit_of = {
        block: run.trace.module(block[0]).unit_at(block[1])
        for block in frozenset().union(*(case.blocks for case in cases))
        if block[0] in run.own_files
    }
    cases_of = Counter(case.rule for case in cases)
    failing: dict[tuple[str, int], float] = defaultdict(float)
    passing: dict[tuple[str, int], float] = defaultdict(float)
    verdicts: dict[Unit | None, list[bool]] = defaultdict(list)
    failures = 0.0
    for case in cases:
        weight = 1 / sqrt(cases_of[case.rule])  # A rule with many cases is not so many witnesses.
        if not case.passed and case.task != run.task.number:
            weight /= 4  # It may well be another fault.
        failures += 0 if case.passed else weight
        for block in case.blocks & run.cases[run.result.id].blocks:
            (passing if case.passed else failing)[block] += weight
        for unit in {unit_of.get(block) for block in case.blocks}:
            verdicts[unit].append(case.passed)

    measures: dict[Unit, list[tuple[float, int, float]]] = defaultdict(list)
    for block, failed in failing.items():
        # What ran, and is not in the trace, only helped to word the failure.
        if (unit := unit_of.get(block)) and (unit in run.ran or not run.distances):
            ochiai = failed / sqrt(failures * (failed + passing[block]))
            measures[unit].append((ochiai, block[1], failed / failures))
    best = max((max(each)[0] for each in measures.values()), default=1)
    all_failed = sum(not case.passed for case in cases)
    for unit, each in measures.items():
        (ochiai, line, _), failed = max(each), verdicts[unit].count(False)
        found[unit].clues |= {
            Clue.FAILING_BLOCK: ochiai,
            Clue.WORST_BLOCK: (ochiai / best) ** 4,
            Clue.IN_TASKS_FAILURES: max(share for *_, share in each) ** 3,
            Clue.IN_EVERY_FAILURE: failed == all_failed,
            Clue.SHARE_FAILING: failed / len(verdicts[unit]),
        }
        if ochiai > 1.15 * min(each)[0]:
            found[unit].line = line


def _error(found: Suspects, run: FailingRun) -> None:
    passed_through = [(step, unit) for step in run.trace.failed_at if (unit := run.unit(step))]
    for step, unit in passed_through:
        found[unit].clues[Clue.IN_TRACEBACK] = 1
        found[unit].line = run.trace.steps[run.own_step[step]].line
    if passed_through:
        step, unit = passed_through[-1]
        statement = run.trace.statement(run.own_step[step])
        on_purpose = statement is not None and isinstance(statement.node, ast.Raise)
        found[unit].clues[Clue.CRASHED] = not on_purpose


def _tasks(found: Suspects, run: FailingRun) -> None:
    """A task's tests are about its own functions, and those of other tasks have their own."""

    def tasks_of(unit: Unit) -> set[int]:
        owner, every = unit.name.partition(".")[0], run.stage.tasks
        return {task.number for task in every if unit.name in task.writes or owner in task.designs}

    tasks = {unit: tasks_of(unit) for unit in found}
    named = {unit for unit in found if tasks[unit]}
    for number, unit in run.own_calls.items():  # A helper belongs to the tasks of its callers.
        if unit and unit not in named and (caller := run.unit(run.trace.calls[number].made_at)):
            tasks[unit] |= tasks[caller]
    failing = {case.task for case in run.cases.values() if not case.passed}
    for unit, suspect in found.items():
        is_ours = run.task.number in tasks[unit]
        suspect.clues |= {
            Clue.NAMED_BY_TASK: is_ours and unit in named,
            Clue.HELPER_OF_TASK: is_ours and unit not in named,
            Clue.OWN_TASK_PASSES: unit in named and not tasks[unit] & failing,
        }


def _functions(found: Suspects, run: FailingRun) -> None:
    """Read the text of each function that ran. A forgotten step often leaves a loose end."""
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


def _non_functions(found: Suspects, run: FailingRun) -> None:
    """Add the clues about classes and constants. No trace shows these being made."""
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
