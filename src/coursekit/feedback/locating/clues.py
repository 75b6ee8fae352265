"""What a failing run says about each of the student's functions. `ranking` weighs it."""

import ast
import re
from collections import Counter, defaultdict
from math import log1p, sqrt
from pathlib import Path

from coursekit.feedback.failing_run import FailingRun
from coursekit.feedback.locating.ranking import Clue, Suspect, Suspects
from coursekit.syntax.index import Class, Unit
from coursekit.syntax.nodes import find
from coursekit.syntax.statements import Statement


def suspects(run: FailingRun) -> list[Suspect]:
    """Return everything in the student's files that bear on the case, with its clues."""
    found = {unit: Suspect(unit) for unit in run.units}
    sources = _data_flow, _other_cases, _error, _tasks, _words, _functions, _non_functions
    for gather in sources:
        gather(found, run)
    files = _files_concerned(run)
    return [suspect for unit, suspect in found.items() if unit.file in files]


def _files_concerned(run: FailingRun) -> list[str]:
    """Return the files that hold what the task asks for or the case used, and their imports."""
    names = {name.partition(".")[0] for name in (*run.task.writes, *run.task.designs)}
    names |= {name.lstrip(".") for statement in run.statements_run for name in statement.reads}
    used = {file for file, _ in run.cases[run.result.id].blocks}
    used |= {unit.file for unit in run.units if unit.name in names or unit in run.ran}
    files = [file for file in run.own_files if file in used]
    for file in files:
        tree = run.trace.module(file).tree
        imports = (*find(tree, ast.Import), *find(tree, ast.ImportFrom))
        words = {word for node in imports for word in re.findall(r"\w+", ast.unparse(node))}
        files += [each for each in run.own_files if each not in files and Path(each).stem in words]
    return files


def _data_flow(found: Suspects, run: FailingRun) -> None:
    starts = list(run.trace.failed_at)
    if run.was_not_refused:  # The wrong value is that of a condition which guards a `raise`.
        starts += (step for step in range(len(run.trace.steps)) if _guards_raise(run, step))
    relevant = run.dependence.distances(starts, with_missed=True)
    for unit, statements in _by_function(run, relevant).items():
        found[unit].relevant = set(statements)
        found[unit].clues[Clue.NEAR_ANSWER] = 1 / (1 + min(statements.values()))
    behind = _by_function(run, run.distances)
    for unit, statements in behind.items():
        found[unit].clues[Clue.LOGIC_USED] = log1p(sum(each.logic for each in statements))
    if (command := _last_command(run)) and command not in behind:
        found[command].clues[Clue.NO_EFFECT] = 1


def _guards_raise(run: FailingRun, step: int) -> bool:
    match (statement := run.trace.statement(step)) and statement.node:
        case ast.If(_, body, otherwise) if run.unit(step):
            return any(isinstance(each, ast.Raise) for each in (*body, *otherwise))
    return False


def _by_function(run: FailingRun, distances: dict[int, int]) -> dict[Unit, dict[Statement, int]]:
    """Return the least distance of each of the student's statements."""
    used: dict[Unit, dict[Statement, int]] = defaultdict(dict)
    for step, distance in distances.items():
        if (unit := run.unit(step)) and (statement := run.trace.statement(run.own_step[step])):
            used[unit][statement] = min(used[unit].get(statement, distance), distance)
    return used


def _last_command(run: FailingRun) -> Unit | None:
    """Return the last function that the test called, and that gave nothing back."""
    for number, unit in reversed(run.own_calls.items()):
        call = run.trace.calls[number]
        is_command = unit and call.gave_none and unit.short_name != "__init__"
        if is_command and run.unit(call.made_at) is None:
            return unit
    return None


def _other_cases(found: Suspects, run: FailingRun) -> None:
    """Compare the blocks that failing and passing cases ran, by the Ochiai measure."""
    cases, own_blocks = run.cases.values(), run.cases[run.result.id].blocks
    cases_of = Counter(case.rule for case in cases)
    failing: dict[tuple[str, int], float] = defaultdict(float)
    passing: dict[tuple[str, int], float] = defaultdict(float)
    failures = 0.0
    for case in cases:
        weight = 1 / sqrt(cases_of[case.rule])  # A rule with many cases is not so many witnesses.
        if not case.passed and case.task != run.task.number:
            weight /= 4  # It may well be another fault.
        failures += 0 if case.passed else weight
        for block in case.blocks & own_blocks:
            (passing if case.passed else failing)[block] += weight

    for (file, line), failed in failing.items():
        unit = run.trace.module(file).unit_at(line) if file in run.own_files else None
        # What ran, and is not in the trace, only helped to word the failure.
        if unit and (unit in run.ran or not run.distances):
            found[unit].blocks[line] = failed / sqrt(failures * (failed + passing[file, line]))
    worst = {unit: max(each.blocks.values()) for unit, each in found.items() if each.blocks}
    for unit, ochiai in worst.items():
        found[unit].clues |= {
            Clue.FAILING_BLOCK: ochiai,
            Clue.WORST_BLOCK: (ochiai / max(worst.values())) ** 4,
            Clue.IN_EVERY_FAILURE: all(case.ran(unit) for case in cases if not case.passed),
        }


def _error(found: Suspects, run: FailingRun) -> None:
    """Note a crash. A `raise`, or a test's own objection to a call, says nothing of its line."""
    error = run.error and (run.error.__cause__ or run.error)
    passed_through = [(step, unit) for step in run.trace.failed_at if (unit := run.unit(step))]
    if not passed_through or isinstance(error, AssertionError):
        return
    step, unit = passed_through[-1]
    statement = run.trace.statement(run.own_step[step])
    if statement and not isinstance(statement.node, ast.Raise):
        found[unit].clues[Clue.CRASHED] = 1
        found[unit].crashed_at = run.trace.steps[run.own_step[step]].line


def _words(found: Suspects, run: FailingRun) -> None:
    """The name of a rule often shares words with the code that keeps the rule."""
    rule = _stems(run.result.sentence)
    used = {
        unit: _stems(unit.short_name, *unit.attributes, *(name.id for name in unit.all(ast.Name)))
        for unit in found
    }
    users = Counter(stem for stems in used.values() for stem in stems)
    for unit, suspect in found.items():
        name = _stems(unit.short_name)
        suspect.clues |= {
            Clue.NAME_IN_RULE: len(name & rule) / max(len(name), 1),
            Clue.CODE_IN_RULE: min(1, sum(1 / users[stem] for stem in sorted(used[unit] & rule))),
        }


def _stems(*texts: str) -> set[str]:
    words = re.findall("[A-Za-z][a-z]{2,}|[A-Z]{3,}", " ".join(texts))
    return {word.lower().removesuffix("s")[:5] for word in words}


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
    for unit in run.ran:
        if unit.function is None:
            continue
        statements = _statements(unit)
        declared = {name for node in unit.all(ast.Global) for name in node.names}
        used = {name.id for name in unit.all(ast.Name) if isinstance(name.ctx, ast.Load)}
        used |= {"self", "cls", "_"}
        local = {name for each in statements for name in each.writes if name[0] != "."} - declared
        changes = {name for each in statements for name in each.writes | each.hands_over}
        found[unit].clues |= {
            Clue.IS_GETTER: _is_getter(unit, changed_in_place),
            Clue.IS_PROPERTY: "property" in unit.decorators,
            Clue.CHANGES_INPUT: any(name[0] == "." for name in changes & read),
            Clue.IGNORES_PARAMETER: any(each.arg not in used for each in unit.function.args.args),
            Clue.IGNORES_VARIABLE: bool(local - used),
            Clue.HIDES_GLOBAL: any(other.name in local for other in found),
        }


def _non_functions(found: Suspects, run: FailingRun) -> None:
    """Add the clues about classes and constants. No trace shows these being made."""
    read = _names_read(run)
    classes_used = {unit.name.rpartition(".")[0] for unit in run.ran}
    for unit, suspect in found.items():
        if isinstance(unit, Class):
            accepted = run.was_not_refused and unit.name in classes_used | read
            is_abstract = any("abstract" in name for m in unit.methods for name in m.decorators)
            suspect.clues |= {
                Clue.IS_CLASS: 1,
                Clue.CLASS_ACCEPTED: accepted,
                Clue.DECORATOR_ACCEPTED: accepted and (is_abstract or bool(unit.decorators)),
            }
        elif unit.function is None and unit.name in read:
            # A constant is as suspect as the function that reads it.
            for reader, ran in run.ran.items():
                if any(unit.name in statement.reads for statement in ran):
                    suspect.clues |= found[reader].clues
            suspect.clues[Clue.CONSTANT_READ] = not _is_table(unit)


def _names_read(run: FailingRun) -> set[str]:
    return {name for statement in run.behind_failure() for name in statement.reads}


def _statements(unit: Unit) -> set[Statement]:
    nodes = (node for each in unit.body for node in find(each, ast.stmt))
    return set(filter(None, (unit.module.statement_at(node.lineno) for node in nodes)))


def _is_table(unit: Unit) -> bool:
    return len(find(unit.node, ast.Constant)) > 3 or bool(unit.all(ast.comprehension))


def _is_getter(unit: Unit, changed_in_place: set[str]) -> bool:
    """Whether it only hands back a value. To hand out a collection that changes is to do more."""
    match unit.body:
        case [ast.Return(ast.Attribute(attr=name))]:
            return f".{name}" not in changed_in_place
        case [ast.Return(ast.Call(ast.Name("tuple" | "list" | "len"), [ast.Attribute()]))]:
            return True
        case [ast.Return(ast.Call(ast.Attribute(ast.Name("self")), arguments))]:
            return all(isinstance(each, ast.Name | ast.Constant) for each in arguments)
    return False
