"""What a failing run says about each of the student's functions. `ranking` weighs it."""

import ast
from collections import Counter, defaultdict
from collections.abc import Callable
from math import log1p, sqrt

from coursekit.feedback.code_map import CodeMap, Statement, Unit
from coursekit.feedback.locating import shapes
from coursekit.feedback.locating.failing_run import FailingRun
from coursekit.feedback.locating.suspect import Suspect, Suspects
from coursekit.feedback.observations import Observations


def suspects(seen: Observations, maps: Callable[[str], CodeMap]) -> list[Suspect]:
    """Return everything in the student's files. A later source of clues may move the line."""
    run = FailingRun(seen, maps)
    units = [unit for file in seen.own_files for unit in maps(file).units]
    found = {
        unit: Suspect(unit, (unit.body or [unit.node])[0].lineno, unit in run.ran) for unit in units
    }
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
        if (unit := run.unit(step)) and (statement := run.statement(run.own_step[step])):
            used[unit][statement] = min(used[unit].get(statement, (distance, 0)), (distance, -step))
    for unit, statements in used.items():
        distance = min(statements.values())[0]
        found[unit].clues |= {
            "the answer depends on it": 1,
            "it worked out the answer": distance == 0,
            "it last wrote what was read": distance == 1,
            "how much of its logic the answer depends on": log1p(sum(s.logic for s in statements)),
        }
        telling = min(statements, key=lambda s: (statements[s][0], not s.logic, statements[s][1]))
        found[unit].line = telling.node.lineno


def _calls(found: Suspects, run: FailingRun) -> None:
    from_the_test: list[tuple[Unit, bool]] = []
    for number, unit in run.units.items():
        if unit is not None:
            call = run.trace.calls[number]
            if run.unit(call.made_at) is None:
                from_the_test.append((unit, call.gave_none and unit.short_name != "__init__"))
    for unit, _ in from_the_test[-1:]:
        found[unit].clues["the test called it last"] = 1
        found[unit].clues["it should have refused"] = run.seen.error == "Failed"
    for unit in [unit for unit, is_command in from_the_test if is_command][-1:]:
        had_effect = "the answer depends on it" in found[unit].clues
        found[unit].clues["the test's last command, which had no effect"] = not had_effect


def _other_cases(found: Suspects, run: FailingRun) -> None:
    """Compare the blocks that failing and passing cases ran, by the Ochiai measure."""
    seen = run.seen
    unit_of = {
        block: run.maps(block[0]).unit_at(block[1])
        for block in frozenset().union(*(case.blocks for case in seen.cases))
        if block[0] in seen.own_files
    }
    cases_of = Counter(case.rule for case in seen.cases)
    failing: dict[tuple[str, int], float] = defaultdict(float)
    passing: dict[tuple[str, int], float] = defaultdict(float)
    verdicts: dict[Unit | None, list[bool]] = defaultdict(list)
    failures = 0.0
    for case in seen.cases:
        weight = 1 / sqrt(cases_of[case.rule])  # A rule with many cases is not so many witnesses.
        if not case.passed and case.task != seen.task.number:
            weight /= 4  # It may well be another fault.
        failures += 0 if case.passed else weight
        for block in case.blocks & seen.case.blocks:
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
    all_failed = sum(not case.passed for case in seen.cases)
    for unit, each in measures.items():
        (ochiai, line, _), failed = max(each), verdicts[unit].count(False)
        found[unit].clues |= {
            "a block of it runs when cases fail": ochiai,
            "no other block does so more": (ochiai / best) ** 4,
            "the task's failing cases ran it": max(share for *_, share in each) ** 3,
            "every failing case ran it": failed == all_failed,
            "the share of its cases that fail": failed / len(verdicts[unit]),
        }
        if ochiai > 1.15 * min(each)[0]:
            found[unit].line = line


def _error(found: Suspects, run: FailingRun) -> None:
    passed_through = [(step, unit) for step in run.trace.failed_at if (unit := run.unit(step))]
    for step, unit in passed_through:
        found[unit].clues["the error passed through it"] = 1
        found[unit].line = run.line(step)
    for step, unit in passed_through[-1:]:
        statement = run.statement(run.own_step[step])
        on_purpose = statement is not None and isinstance(statement.node, ast.Raise)
        found[unit].clues["it crashed"] = not on_purpose


def _tasks(found: Suspects, run: FailingRun) -> None:
    """A task's tests are about its own functions, and those of other tasks have their own."""

    def tasks_of(unit: Unit) -> set[int]:
        owner, every = unit.name.partition(".")[0], run.seen.stage.tasks
        return {task.number for task in every if unit.name in task.writes or owner in task.designs}

    tasks = {unit: tasks_of(unit) for unit in found}
    named = {unit for unit in found if tasks[unit]}
    for number, unit in run.units.items():  # A helper belongs to the tasks of its callers.
        if unit and unit not in named and (caller := run.unit(run.trace.calls[number].made_at)):
            tasks[unit] |= tasks[caller]
    failing = {case.task for case in run.seen.cases if not case.passed}
    for unit, suspect in found.items():
        is_ours = run.seen.task.number in tasks[unit]
        suspect.clues |= {
            "the task names it": is_ours and unit in named,
            "it is a helper of the task's": is_ours and unit not in named,
            "its own task passes": unit in named and not tasks[unit] & failing,
        }
