"""How often `course grade` flags students who worked alone, and how many copies it finds.

All the answers are model-written. The limits in `matching.py` and `flagging.py` were chosen on
TUNING and `following_hints.py`, which `--tuning` measures, and on the stage 5 answers in
`beginners/`. By default HELD_OUT is measured. `--speed` times classes of 30 and 300.
"""

import argparse
import ast
import random
import re
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from itertools import combinations
from pathlib import Path

from disguises import Disguiser, Files
from following_hints import WRITERS
from measuring import ROOT

from coursekit.model.course import Course, load_course
from coursekit.model.files import write
from coursekit.model.records import read_toml
from coursestaff.ledger.folder import Graded
from coursestaff.ledger.grades import Grade, Student
from coursestaff.likeness.check import check_likeness
from coursestaff.likeness.flagging import find_matches
from coursestaff.likeness.matching import Answers
from coursestaff.likeness.material import REFERENCE, Material, public_answers
from coursestaff.likeness.pieces import Answer


def _listing(folder: str) -> list[Path]:
    return sorted((ROOT / "benchmarks" / folder).glob("*.toml"))


TUNING = [*_listing("designs/first"), *_listing("wrong_answers/tuning")[::2]]
HELD_OUT = [
    *_listing("beginners"),
    *_listing("designs/second"),
    *_listing("wrong_answers/tuning")[1::2],
    *_listing("wrong_answers/tuning/second"),
]
SIZES = (2, 5, 10, 30, 100, 300)
STUDENTS = 600
SHORT = ("s01_card", "s02_deck", "s03_hand")

Pools = dict[str, list[Files]]
"""Answers by stage. A student is the answers at one position."""
Work = Mapping[str, Answer]
"""One student's answers, by stage."""


def pools_in(paths: Iterable[Path]) -> Pools:
    """A file holds one answer and is named for its stage, or has a table for each stage."""
    pools = defaultdict(list)
    for path in paths:
        data = read_toml(path)
        tables = {path.stem.partition("-")[0]: data["files"]} if "files" in data else data
        for stage, files in tables.items():
            pools[stage].append(files)
    return dict(sorted(pools.items()))


class Checker:
    """Runs the check on made-up classes."""

    def __init__(self, course: Course) -> None:
        self.material = Material(course)
        self._stages = {stage.name: stage for stage in course.stages}
        self.sources = {name: public_answers(stage) for name, stage in self._stages.items()}
        self._public = {
            name: {title: self.read({name: files})[name] for title, files in answers.items()}
            for name, answers in self.sources.items()
        }

    def read(self, work: Mapping[str, Files]) -> Work:
        return {name: self.material.read(self._stages[name], work[name]) for name in work}

    def students(self, pools: Pools) -> list[Work]:
        rows = zip(*pools.values(), strict=False)
        return [self.read(dict(zip(pools, row, strict=True))) for row in rows]

    def flagged(self, members: Sequence[Work], stages: Iterable[str]) -> set[int]:
        """Return the positions of those who are flagged when these stages are graded together."""
        answers = {
            name: Answers(
                {str(n): work[name] for n, work in enumerate(members)}, self._public[name]
            )
            for name in stages
        }
        found = [m for matches in find_matches(answers).values() for m in matches if m.flagged]
        return {int(m.student) for m in found} | {int(m.other) for m in found if not m.public}


def disguiser(material: Material, seed: int) -> Disguiser:
    code = (ast.unparse(ast.parse(text)) for text in material.handouts.values())
    names = re.findall(r"(?m)(?:def |class |\.|^ *(?=\w+(?::| =)))(\w+)", "\n".join(code))
    return Disguiser(set(names), seed)


def mixtures(answers: Sequence[Files], count: int, rng: random.Random) -> list[Files]:
    """Make answers with each method from another author. They are seldom right, and never run."""
    trees = [{name: ast.parse(text) for name, text in answer.items()} for answer in answers]
    bodies = defaultdict(list)
    for name, tree in (item for answer in trees for item in answer.items()):
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef):
                bodies[name, node.name].append(node.body)

    def mixed(name: str, node: ast.AST) -> ast.AST:
        node = copy(node)
        if isinstance(node, ast.FunctionDef):
            node.body = rng.choice(bodies[name, node.name])
        elif isinstance(node, ast.Module | ast.ClassDef):
            node.body = [mixed(name, each) for each in node.body]
        return node

    chosen = rng.choices(trees, k=count)
    return [{name: ast.unparse(mixed(name, tree)) for name, tree in t.items()} for t in chosen]


def gradings(stages: Iterable[str]) -> dict[str, list[Sequence[str]]]:
    """Return the sets of stages that are graded together, by the name of their row."""
    later = [name for name in stages if name not in SHORT]
    rows: dict[str, list[Sequence[str]]] = {
        "1, 2 or 3": [[name] for name in SHORT],
        "1 to 3": [SHORT],
    }
    if later:
        rows |= {"one later": [[name] for name in later], "all": [[*SHORT, *later]]}
    return rows


def heading(*titles: object) -> None:
    print(f"\n| {' | '.join(map(str, titles))} |\n|---{'|--:' * (len(titles) - 1)}|")


def row(title: str, cells: Iterable[list[bool]]) -> None:
    counts = (f"{sum(cell)}/{len(cell)}" if cell else "" for cell in cells)
    print(f"| {title} | {' | '.join(counts)} |", flush=True)


def wrong_flags(checker: Checker, pools: Pools, made: Mapping[str, Pools]) -> None:
    """Whole answers are put in many classes. A made-up student is in one class of each size."""
    rng = random.Random(0)

    def trials(classes: Iterable[Sequence[Work]], stages: Sequence[str]) -> Iterator[bool]:
        for members in classes:
            found = checker.flagged(members, stages)
            yield from (n in found for n in range(len(members)))

    def whole(stages: Sequence[str], size: int) -> Iterator[bool]:
        students = checker.students({name: pools[name] for name in stages})
        classes = list(combinations(students, size))
        return trials(rng.sample(classes, min(len(classes), STUDENTS // size)), stages)

    heading("Wrongly flagged, by size of class", *SIZES)
    for title, sets in gradings(pools).items():
        cells = ([hit for each in sets for hit in whole(each, size)] for size in SIZES[:3])
        row(f"Whole answers: {title}", [*cells, [], [], []])
    for kind, answers in made.items():
        students = checker.students(answers)
        splits = [[students[n : n + size] for n in range(0, len(students), size)] for size in SIZES]
        for title, sets in gradings(answers).items():
            cells = ([hit for each in sets for hit in trials(split, each)] for split in splits)
            row(f"{kind}: {title}", cells)


def copies_found(checker: Checker, pools: Pools) -> None:
    """Put each student and a copier in a class, whose others are mixed from the other answers."""
    levels, rng = disguiser(checker.material, seed=1).levels(), random.Random(0)
    crowds: dict[tuple[str, int], list[Answer]] = {}
    for name, pool in pools.items():
        for n in range(len(pool)):
            others = mixtures([*pool[:n], *pool[n + 1 :]], 28, rng)
            crowds[name, n] = [checker.read({name: files})[name] for files in others]

    def classmates(stages: Sequence[str], level: str, size: int, copiers: int) -> Iterator[bool]:
        for n in range(min(len(pools[name]) for name in stages)):
            work = {name: pools[name][n] for name in stages}
            copies = ({name: levels[level](work[name]) for name in work} for _ in range(copiers))
            ring = [checker.read(each) for each in (work, *copies)]
            rest = [{s: crowds[s, n][k] for s in stages} for k in range(size - len(ring))]
            yield set(range(1, len(ring))) <= checker.flagged([*ring, *rest], stages)

    def reference(stages: Sequence[str], level: str) -> bool:
        work = {name: levels[level](checker.sources[name][REFERENCE]) for name in stages}
        return bool(checker.flagged([checker.read(work)], stages))

    classes = {"Of 2": (2, 1), "5": (5, 1), "30": (30, 1), "Five in 30": (30, 4)}
    heading("Copies found, by size of class", *classes, "Of the reference")
    for title, sets in gradings(pools).items():
        for level in levels:
            cells = [
                [hit for each in sets for hit in classmates(each, level, *setting)]
                for setting in classes.values()
            ]
            row(f"{title}: {level}", [*cells, [reference(each, level) for each in sets]])


def accuracy(course: Course, paths: list[Path]) -> None:
    checker, pools, rng = Checker(course), pools_in(paths), random.Random(0)
    # A later stage has too few answers in either part to mix, so it takes those of both.
    both = pools_in(TUNING + HELD_OUT) if paths is HELD_OUT else pools
    # Most of stage 5 is in one author's own helpers, so two mixtures are often true copies.
    both = {name: pool for name, pool in both.items() if name != "s05_game"}
    made = {
        "Mixed": {name: mixtures(pools[name], STUDENTS, rng) for name in SHORT},
        "Mixed from both": {name: mixtures(both[name], max(SIZES), rng) for name in both},
        "Hints": {name: [make(rng) for _ in range(STUDENTS)] for name, make in WRITERS.items()},
    }
    wrong_flags(checker, pools, made)
    copies_found(checker, pools)


def speed(course: Course) -> None:
    """Time the whole check, files and page included, on classes where no two answers are equal."""
    pools, rng = pools_in(TUNING + HELD_OUT), random.Random(0)
    stages = tuple(stage for stage in course.stages if stage.name in pools)
    print("| Students | First run | One added | Unchanged | (ms for a student and stage) |")
    for size in (30, 300):
        with tempfile.TemporaryDirectory() as folder:
            grades = []
            for slug in map(str, range(size)):
                files = {
                    f"{stage}/{name}": f"# {slug}\n{text}"
                    for stage, pool in pools.items()
                    for name, text in mixtures(pool, 1, rng)[0].items()
                }
                for path, text in files.items():
                    write(Path(folder, "sources", slug, path), text)
                grades.append(Grade(Student(slug, slug, slug), (), files=tuple(files)))
            cells = []
            for members in (grades[:-1], grades, grades):
                began = time.process_time()
                check_likeness(course, Graded(Path(folder), stages, tuple(members)))
                cells.append(f"{1000 * (time.process_time() - began) / size / len(stages):.1f}")
            print(f"| {size} | {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--speed", action="store_true")
    options, course = parser.parse_args(), load_course(ROOT)
    if options.speed:
        speed(course)
    else:
        accuracy(course, TUNING if options.tuning else HELD_OUT)


if __name__ == "__main__":
    main()
