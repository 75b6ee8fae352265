"""How often the first place that `course check` names is in the faulty function.

`--fit` works out the weights of the clues from the named and tuning answers, and prints them.
It never reads the held-out answers.
"""

import ast
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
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
from coursestaff.authoring.answers import wrong_answers
from coursestaff.authoring.stubs import stage_files
from coursestaff.authoring.verify import VisiblePart

SETS = Path(__file__).with_name("wrong_answers")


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
    for path in (path for group in groups for path in sorted((SETS / group).glob("*.toml"))):
        data = read_toml(path)
        files = finished[data["stage"]] | data["files"]
        for each in data["wrong"]:
            yield Answer(path.parent.name, course.stage(data["stage"]), files=files, **each)


def first_failure(course: Course, answer: Answer, folder: Path) -> CaseResult | None:
    """Return the failure that `course check` would show."""
    sources = workspace.reference_sources(course) | {answer.stage.name: folder}
    run = supervise(Job(course, VisiblePart(**vars(answer.stage)), sources, diagnoses=1))
    missing = CaseResult("", "not run")
    task = score_stage(answer.stage, run.complete(), missing=missing).first_unfinished
    return task and task.first_problem


def functions_named(result: CaseResult, folder: Path) -> list[str]:
    """Return the function at each place of a result, the likeliest first."""
    names = []
    for place in (result.where, *result.other_places.splitlines()):
        file, _, line = place.partition(",")[0].partition(":")
        unit = read_module(folder / Path(file).name).unit_at(int(line or 0))
        names.append(unit.name if unit else "")
    return names


def measure(course: Course, groups: list[str]) -> None:
    """Print the rates for each set, and the misses of those that may be tuned on."""

    def judge(answer: Answer) -> list[str]:
        with tempfile.TemporaryDirectory() as name:
            faulty = answer.lay_out(Path(name)) or {""}
            result = first_failure(course, answer, Path(name))
            if result is None:
                return []
            named = functions_named(result, Path(name))
        is_first = named[0] in faulty
        if not is_first and answer.group != "held_out":
            print(f"  {answer.stage.name}, {answer.name}: {named}, not {sorted(faulty)}")
        sure = not result.other_places
        facts = {"all": True, "first": is_first, "listed": bool(faulty & set(named))}
        facts |= {"sure": sure, "sure and right": sure and is_first, "cause": bool(result.cause)}
        return [fact for fact, holds in facts.items() if holds]

    listed = list(answers(course, groups))
    counts: dict[str, Counter[str]] = {group: Counter() for group in groups}
    with workers(cores()) as pool:
        for answer, facts in zip(listed, pool.map(judge, listed), strict=True):
            counts[answer.group].update(facts)
    for group, count in counts.items():
        rates = ", ".join(f"{fact} {n} ({n / count['all']:.1%})" for fact, n in count.items())
        print(f"{group}: {rates}")


if __name__ == "__main__":
    if sys.argv[1:] == ["--fit"]:
        from fitting import fit

        fit(load_course(ROOT))
    else:
        measure(load_course(ROOT), sys.argv[1:] or ["named", "tuning", "held_out"])
