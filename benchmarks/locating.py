"""How often the first place that `course check` names is in the faulty function.

Name the sets to measure: `named`, `tuning`, or `fresh`, which is held out. With none, it is all.
`--fit` works out the weights of the clues from the named and tuning answers, and prints them.
It never reads the held-out answers.
"""

import ast
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path

from measuring import ROOT

from coursekit.model import workspace
from coursekit.model.course import Course, Stage, load_course
from coursekit.model.files import write
from coursekit.model.outline import read_module
from coursekit.model.records import read_toml
from coursekit.model.scoring import CaseResult, score_stage
from coursekit.run.job import Job
from coursekit.run.pool import cores, workers
from coursekit.run.supervisor import supervise
from coursekit.syntax.index import Unit
from coursekit.syntax.nodes import span
from coursestaff.authoring.answers import wrong_answers
from coursestaff.authoring.stubs import stage_files
from coursestaff.authoring.verify import VisiblePart

SETS = Path(__file__).with_name("wrong_answers")
TUNED_ON = ["named", "tuning"]
HELD_OUT = "fresh"


@dataclass(frozen=True)
class Answer:
    """A right answer in `files`, and one edit that spoils it."""

    group: str
    stage: Stage
    name: str
    files: dict[str, str]
    file: str
    old: str
    new: str
    function: str | None = None

    def lay_out(self, folder: Path) -> set[str]:
        """Write the wrong answer. Return the names of the functions that count as faulty."""
        for name, text in self.files.items():
            write(folder / name, text)
        before = _bodies(folder / self.file)
        write(folder / self.file, self.files[self.file].replace(self.old, self.new))
        after = _bodies(folder / self.file)
        changed = {name for name in after if after[name] != before.get(name)}
        # A method that is gone can be pointed at only by its class.
        changed |= {name.rpartition(".")[0] for name in before.keys() - after.keys()}
        return {self.function} if self.function in after else changed

    def is_faulty_line(self, folder: Path, where: str) -> bool:
        """Whether the edit changed the statement there. If it only removed lines, none is."""
        file, _, line = where.partition(":")
        statement = read_module(folder / self.file).statement_at(int(line))
        if Path(file).name != self.file or statement is None:
            return False
        right = self.files[self.file]
        texts = right.splitlines(), right.replace(self.old, self.new).splitlines()
        lines = [int(line)] if hasattr(statement.node, "body") else span(statement.node)
        return any(
            kind != "equal" and start < each <= end
            for kind, _, _, start, end in SequenceMatcher(None, *texts, False).get_opcodes()
            for each in lines
        )


def _bodies(path: Path) -> dict[str, str]:
    def own_text(unit: Unit) -> str:
        if not isinstance(unit.node, ast.ClassDef):
            return ast.dump(unit.node)
        parts = ast.iter_child_nodes(unit.node)
        return "".join(ast.dump(part) for part in parts if not isinstance(part, ast.FunctionDef))

    found: dict[str, str] = {}
    for unit in read_module(path).units:
        found[unit.name] = found.get(unit.name, "") + own_text(unit)
    return found


def answers(course: Course, groups: list[str]) -> Iterator[Answer]:
    """Yield the wrong answers. Stage 6 has none here, as its suite states the place itself."""
    finished = {stage.name: stage_files(stage, finished=True) for stage in course.stages}
    for stage in course.stages if "named" in groups else ():
        for each in () if stage.reference_only else wrong_answers(stage):
            files = {
                name: (stage.reference / name).read_text("utf-8") for name in finished[stage.name]
            }
            yield Answer("named", stage, each.name, files, each.file, each.old, each.new)
    for group in groups:
        for data in map(read_toml, sorted((SETS / group).rglob("*.toml"))):
            files = finished[data["stage"]] | data["files"]
            for each in data["wrong"]:
                yield Answer(group, course.stage(data["stage"]), files=files, **each)


def first_failure(course: Course, answer: Answer, folder: Path) -> CaseResult | None:
    """Return the failure that `course check` would show."""
    sources = workspace.reference_sources(course) | {answer.stage.name: folder}
    run = supervise(Job(course, VisiblePart(**vars(answer.stage)), sources, diagnoses=1))
    missing = CaseResult("", "not run")
    task = score_stage(answer.stage, run.complete(), missing=missing).first_unfinished
    return task.first_problem if task else None


def functions_named(result: CaseResult, folder: Path) -> list[str]:
    """Return the function at each place of a result, the likeliest first."""
    names = []
    for place in (result.where, *result.other_places.splitlines()):
        file, _, line = place.partition(",")[0].partition(":")
        unit = read_module(folder / Path(file).name).unit_at(int(line or 0))
        names.append(unit.name if unit else "")
    return names


def judge(course: Course, answer: Answer) -> list[str]:
    """Return what is true of the pointer for one answer. Print a miss, unless it is held out."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        faulty = answer.lay_out(folder) or {""}
        result = first_failure(course, answer, folder)
        if result is None:
            return ["passes"]
        named = functions_named(result, folder)
        has_line = ":" in result.where and not result.whole_function
        is_right_line = has_line and answer.is_faulty_line(folder, result.where)
    is_first, is_sure = named[0] in faulty, not result.other_places
    if not is_first and answer.group != HELD_OUT:
        print(f"  {answer.stage.name}, {answer.name}: {named}, not {sorted(faulty)}")
    facts = {
        "fails": True,
        "first": is_first,
        "listed": bool(faulty & set(named)),
        "sure": is_sure,
        "sure and right": is_sure and is_first,
        "line": has_line,
        "right line": is_right_line,
        "cause": bool(result.cause),
    }
    return [fact for fact, holds in facts.items() if holds]


RATES = [
    ("first pointer right", "first", "fails"),
    ("among those listed", "listed", "fails"),
    ("no doubt is shown", "sure", "fails"),
    ("  and it is right", "sure and right", "sure"),
    ("a line is claimed", "line", "fails"),
    ("  and it is the faulty line", "right line", "line"),
    ("a cause is given", "cause", "fails"),
]


def measure(course: Course, groups: list[str]) -> None:
    """Print the rates for each set."""
    listed = list(answers(course, groups))
    counts: dict[str, Counter[str]] = {group: Counter() for group in groups}
    with workers(cores()) as pool:
        for answer, facts in zip(listed, pool.map(partial(judge, course), listed), strict=True):
            counts[answer.group].update(facts)
    for group, count in counts.items():
        print(f"{group}: {count['fails']} answers fail a visible test, {count['passes']} do not")
        for title, part, whole in RATES:
            if count[whole]:
                share = count[part] / count[whole]
                print(f"  {title:<30}{count[part]:>4} of {count[whole]:<4}{share:>7.1%}")


if __name__ == "__main__":
    if sys.argv[1:] == ["--fit"]:
        from fitting import fit

        fit(load_course(ROOT))
    elif unknown := set(sys.argv[1:]) - {*TUNED_ON, HELD_OUT}:
        sys.exit(f"There is no set called {min(unknown)}.\n{__doc__}")
    else:
        measure(load_course(ROOT), sys.argv[1:] or [*TUNED_ON, HELD_OUT])
