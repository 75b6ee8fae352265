"""What a failing run says about each of the student's functions. `ranking` weighs it."""

import ast
from collections import Counter, defaultdict
from math import log1p, sqrt

from coursekit.feedback.failing_run import FailingRun
from coursekit.feedback.locating import shapes
from coursekit.feedback.locating.ranking import Clue, Suspect, Suspects
from coursekit.syntax.index import Unit
from coursekit.syntax.statements import Statement


def suspects(run: FailingRun) -> list[Suspect]:
    """Return everything in the student's files. A later source of clues may move the line."""
    found = {unit: Suspect(unit, (unit.body or [unit.node])[0].lineno) for unit in run.units}
    for gather in (
        _data_flow,
        _calls,
        _other_cases,
        _error,
        _tasks,
        shapes.of_functions,
        shapes.of_classes_and_constants,
    ):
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
