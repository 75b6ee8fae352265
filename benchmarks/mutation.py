"""How many small faults in the reference do the graded suites notice?

    python benchmarks/mutation.py [--stage STAGE]... [--jobs N]

Every cosmic-ray operator that needs no configuration is applied to every exercise file, one
change at a time. A mutant is killed if its own stage's suite, visible and hidden, fails it.
Survivors listed in equivalent_mutants.toml change no stated behaviour; any other is a hole.

Left out are annotations, which only a type checker reads, and exercise files that are
themselves tests (stage 6). Those are graded by the bugs that they catch, so a weakened test that
still catches its bugs is a right answer, and there is no stated behaviour for a mutant to change.

Exit status: 0 target met, 1 target missed or a label out of date, 2 nothing could be measured.
"""

import argparse
import ast
import shutil
import sys
import tempfile
import time
import warnings
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from coursekit.model import workspace
from coursekit.model.course import Course, Stage, load_course
from coursekit.model.errors import CourseError
from coursekit.model.files import read_text, write
from coursekit.model.records import read_toml
from coursekit.run.job import Job
from coursekit.run.pool import workers
from coursekit.run.supervisor import supervise

HERE = Path(__file__).resolve().parent
LABELS = HERE / "equivalent_mutants.toml"
TARGET = 0.95
COLUMNS = ("mutants", "killed", "equivalent", "surviving")


class Change(NamedTuple):
    """Names a mutant without a line number, so that a label outlasts edits elsewhere."""

    file: str
    scope: str
    old: str
    new: str


@dataclass(frozen=True)
class Mutant:
    """One exercise file with one change."""

    course: Course
    stage: Stage
    name: str
    source: str
    line: int
    change: Change


def exercises(stage: Stage) -> list[str]:
    return [name for name in stage.exercises if not name.startswith("test_")]


def mutations(source: str) -> Iterator[str]:
    """Yield the source with each change that cosmic-ray can make to it."""
    # Imported here to keep them out of the workers, which fork once for every mutant.
    from cosmic_ray.ast import ast_nodes, get_ast  # type: ignore[import-untyped]
    from cosmic_ray.mutating import mutate_code  # type: ignore[import-untyped]
    from cosmic_ray.operators.provider import OperatorProvider  # type: ignore[import-untyped]

    nodes = list(ast_nodes(get_ast(source)))
    operators = OperatorProvider()
    for operator in (operators[name]() for name in operators if not operators[name].arguments()):
        places = sum(1 for node in nodes for _ in operator.mutation_positions(node))
        yield from (mutate_code(source, operator, place) for place in range(places))


def without_annotations(source: str) -> str:
    """Return a form of the source that ignores its layout and its annotations."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        for field in ("annotation", "returns"):
            if getattr(node, field, None):
                setattr(node, field, ast.Constant(None))
    return ast.dump(tree)


def describe(file: str, source: str, mutated: str) -> tuple[int, Change]:
    """Return the number of the changed line, and a name for the change."""
    before, after = ([line.strip() for line in text.splitlines()] for text in (source, mutated))
    index = next(i for i, pair in enumerate(zip(before, after, strict=False)) if len(set(pair)) > 1)
    scopes = [
        node
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.ClassDef | ast.FunctionDef)
        and node.lineno - len(node.decorator_list) <= index + 1 <= (node.end_lineno or 0)
    ]
    start = scopes[-1].lineno - 1 if scopes else 0
    repeats = before[start:index].count(before[index])
    old = before[index] + (f" (repeat {repeats})" if repeats else "")
    new = after[index] if len(after) == len(before) else ""
    return index + 1, Change(file, ".".join(node.name for node in scopes), old, new)


def mutants(course: Course, stage: Stage) -> Iterator[Mutant]:
    """Yield each distinct mutant of a stage that is valid Python."""
    for name in exercises(stage):
        source = read_text(stage.reference / name)
        seen = {without_annotations(source)}
        for mutated in mutations(source):
            try:
                compile(mutated, name, "exec")
            except SyntaxError:
                continue
            if (form := without_annotations(mutated)) not in seen:
                seen.add(form)
                line, change = describe(f"{stage.name}/{name}", source, mutated)
                yield Mutant(course, stage, name, mutated, line, change)


def passes(course: Course, stage: Stage, files: dict[str, str]) -> bool:
    """Whether the stage's suite passes the reference with these files put in."""
    with tempfile.TemporaryDirectory(prefix="course-") as folder:
        copy = Path(folder, stage.name)
        shutil.copytree(stage.reference, copy, ignore=shutil.ignore_patterns("__pycache__"))
        for name, text in files.items():
            write(copy / name, text)
        sources = workspace.reference_sources(course) | {stage.name: copy}
        run = supervise(Job(course, stage, sources, stop_at_failure=True))
    return not run.problem and {result.status for result in run.complete()} == {"passed"}


def survives(mutant: Mutant) -> bool:
    return passes(mutant.course, mutant.stage, {mutant.name: mutant.source})


def read_labels() -> set[Change]:
    labels: set[Change] = set()
    listing = read_toml(LABELS)
    if listing.get("version") != 1:
        raise CourseError(f"{LABELS} needs `version = 1`.")
    for entry in listing.get("equivalent", []):
        match entry:
            case {"file": file, "scope": scope, "old": old, "new": [*news], "reason": why} if why:
                labels.update(Change(file, scope, old, new) for new in news)
            case _:
                raise CourseError(f"{LABELS}: {entry} needs file, scope, old, new and reason.")
    return labels


def measure(course: Course, stage: Stage, labels: set[Change], pool: Executor) -> Counter[str]:
    """Judge a stage's mutants, printing the holes and the labels that no longer apply."""
    # A suite that failed everything would otherwise look perfect.
    if not pool.submit(passes, course, stage, {}).result():
        raise CourseError(f"The reference fails its suite. Run `course verify {stage.name}`.")
    tried = list(mutants(course, stage))
    alive = [m for m, lives in zip(tried, pool.map(survives, tried), strict=True) if lives]
    holes = [mutant for mutant in alive if mutant.change not in labels]
    stale = {label for label in labels if label.file.startswith(f"{stage.name}/")}
    stale -= {mutant.change for mutant in alive}
    for hole in holes:
        file, scope, old, new = hole.change
        print(f"Survived: {file}:{hole.line} {scope}\n  - {old}\n  + {new}", file=sys.stderr)
    for label in sorted(stale):
        print(f"No survivor has this label, so remove it: {label}", file=sys.stderr)
    return Counter(
        mutants=len(tried),
        killed=len(tried) - len(alive),
        equivalent=len(alive) - len(holes),
        surviving=len(holes),
        stale=len(stale),
    )


def print_row(title: str, cells: list[int] | list[str]) -> None:
    print(f"{title:<14}" + "".join(f"{cell:>12}" for cell in cells), flush=True)


def benchmark(typed: list[str], jobs: int) -> bool:
    """Print the table, and return whether the target is met with no stale label."""
    began, course, labels = time.monotonic(), load_course(HERE.parent), read_labels()
    stages = [stage for stage in [*map(course.stage, typed)] or course.stages if exercises(stage)]
    total: Counter[str] = Counter()
    print_row("stage", list(COLUMNS))
    with workers(jobs) as pool:
        for stage in stages:
            counts = measure(course, stage, labels, pool)
            print_row(stage.name, [counts[column] for column in COLUMNS])
            total += counts
    killed, changing = total["killed"], total["mutants"] - total["equivalent"]
    if not changing:
        raise CourseError("There is nothing to mutate there. Choose another stage.")
    print_row("total", [total[column] for column in COLUMNS])
    print(f"\nKilled, of all mutants: {killed / total['mutants']:.1%}")
    print(f"Killed, of those that change behaviour: {killed / changing:.1%} (target {TARGET:.0%})")
    print(f"Time: {time.monotonic() - began:.0f} s with --jobs {jobs}")
    return killed / changing >= TARGET and not total["stale"]


def main() -> int:
    parser = argparse.ArgumentParser(description="Mutation-test the graded suites.")
    parser.add_argument("--stage", action="append", default=[], help="may repeat; default all")
    parser.add_argument("--jobs", type=int, default=1, help="mutants judged at once; default 1")
    options = parser.parse_args()
    if options.jobs < 1:
        parser.error("--jobs must be at least 1.")
    warnings.simplefilter("ignore", SyntaxWarning)  # Mutants write things such as `1 is x`.
    try:
        return 0 if benchmark(options.stage, options.jobs) else 1
    except CourseError as error:
        print(error, file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
