"""How often `course grade` flags answers that were written separately, and disguised copies.

The answers are the model-written right ones in `designs/` and `wrong_answers/tuning/`. The limits
in `matching.py` were chosen on `designs/first` and every second file of the other folder, which
`--tuning` measures. By default the rest is measured. `--speed` times classes of 30 and 300.
"""

import argparse
import ast
import random
import re
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

from disguises import Disguiser, Files
from following_hints import WRITERS
from measuring import ROOT

from coursekit.model.course import Course, Stage, load_course
from coursekit.model.files import write
from coursekit.model.records import read_toml
from coursestaff.ledger.folder import Graded
from coursestaff.ledger.grades import Grade, Student
from coursestaff.likeness.check import check_likeness
from coursestaff.likeness.matching import SMALL, Match, find_matches
from coursestaff.likeness.material import REFERENCE, Material, public_answers
from coursestaff.likeness.pieces import Answer
from coursestaff.likeness.wording import BY_CHANCE

HERE = ROOT / "benchmarks"
_STYLES = sorted((HERE / "wrong_answers/tuning").glob("*.toml"))
TUNING = [*sorted((HERE / "designs/first").glob("*.toml")), *_STYLES[::2]]
HELD_OUT = [*sorted((HERE / "designs/second").glob("*.toml")), *_STYLES[1::2]]


def answers_in(paths: list[Path], stage: Stage) -> dict[str, Files]:
    ours = (path for path in paths if path.name.startswith(f"{stage.name}-"))
    return {f"{path.parent.name}/{path.stem}": read_toml(path)["files"] for path in ours}


def disguiser(material: Material, seed: int) -> Disguiser:
    code = (ast.unparse(ast.parse(text)) for text in material.handouts.values())
    names = re.findall(r"(?m)(?:def |class |\.|^ *(?=\w+(?::| =)))(\w+)", "\n".join(code))
    return Disguiser(set(names), seed)


def flagged(matches: list[Match]) -> set[str]:
    found = [match for match in matches if match.flagged]
    return {m.student for m in found} | {m.other for m in found if not m.public}


def trials(
    material: Material, stage: Stage, measured: dict[str, Files], others: dict[str, Files]
) -> Iterator[tuple[str, bool, str]]:
    """Yield the row that each trial belongs to, whether it raised a flag, and what it was."""
    sources = public_answers(stage)
    public = {title: material.read(stage, files) for title, files in sources.items()}
    everyone = {name: material.read(stage, files) for name, files in (others | measured).items()}
    in_class = flagged(find_matches(everyone, public))
    for name in measured:
        yield "Separately written: answers, in one class", name in in_class, name
    for pair in combinations(everyone, 2):
        if measured.keys() & pair:
            matches = find_matches({name: everyone[name] for name in pair}, public)
            hit = any(match.flagged and not match.public for match in matches)
            yield "Separately written: pairs, as a class of two", hit, " and ".join(pair)
    for level, disguise in disguiser(material, seed=1).levels().items():
        for title, files in sources.items():
            matches = find_matches({"copy": material.read(stage, disguise(files))}, public)
            yield f"Copy of a public answer: {level}", bool(flagged(matches)), title
        for name, files in measured.items():
            copies: dict[str, Answer] = {}
            for n in range(9):
                copy = disguise(files)
                copies[f"copy {n}"] = (
                    everyone[name] if copy == files else material.read(stage, copy)
                )
            one = {"copy 0": copies["copy 0"]}
            classes = {
                "in a class of two": {name: everyone[name]} | one,
                "among the others": everyone | one,
                "in a ring of ten": everyone | copies,
            }
            for setting, members in classes.items():
                hit = members.keys() & copies.keys() <= flagged(find_matches(members, public))
                yield f"Copy of a classmate, {setting}: {level}", hit, name


def accuracy(course: Course, measured: list[Path], others: list[Path], *, listing: bool) -> None:
    material, highest = Material(course), defaultdict[bool, float](float)
    counts: dict[str, Counter[tuple[bool, bool]]] = defaultdict(Counter)
    for stage in course.assignments:
        reference = material.read(stage, public_answers(stage)[REFERENCE])
        short = len(reference.code) < SMALL
        ours, rest = answers_in(measured, stage), answers_in(others, stage)
        for row, hit, what in trials(material, stage, ours, rest):
            counts[row][short, hit] += 1
            if listing and hit == row.startswith("Separately"):
                print(f"{stage.name}: {row}: {what}")
        separate = [reference, *(material.read(stage, f) for f in (ours | rest).values())]
        for a, b in combinations((each.code for each in separate), 2):
            highest[short] = max(highest[short], len(a & b) / min(len(a), len(b)))
    print("| Flagged | Short stages | Other stages |\n|---|--:|--:|")
    for row, count in sorted(counts.items(), key=lambda item: item[0].partition(":")[0]):
        cells = (f"{count[s, True]} of {count[s, True] + count[s, False]}" for s in (True, False))
        print(f"| {row} | {' | '.join(cells)} |")
    print(f"| Most shared by chance, in both halves | {highest[True]:.0%} | {highest[False]:.0%} |")
    if others and round(100 * highest[True]) != BY_CHANCE:
        raise SystemExit("The flags quote another figure. Correct BY_CHANCE in wording.py.")


def convergence(course: Course) -> None:
    """Count the flags on classes that only follow the hints. The limits were tuned on these."""
    material, rng = Material(course), random.Random(0)
    for size in (2, 5, 30, 300):
        flags = 0
        for name, writer in WRITERS.items():
            stage = course.stage(name)
            public = {t: material.read(stage, files) for t, files in public_answers(stage).items()}
            for _ in range(300 // size):
                members = {str(n): material.read(stage, writer(rng)) for n in range(size)}
                flags += len(flagged(find_matches(members, public)))
        print(f"| Following the hints, in classes of {size} | {flags} of {300 * len(WRITERS)} | |")


def mixture(answers: list[Files], rng: random.Random) -> Files:
    """Take each method from another answer. The result is seldom right, and is never run."""
    methods = defaultdict(list)
    for name, text in (item for answer in answers for item in answer.items()):
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.FunctionDef):
                methods[name, node.name].append(node.body)
    files = {}
    for name, text in rng.choice(answers).items():
        tree = ast.parse(text)
        for node in [each for each in ast.walk(tree) if isinstance(each, ast.FunctionDef)]:
            node.body = rng.choice(methods[name, node.name])
        files[name] = ast.unparse(tree)
    return files


def speed(course: Course) -> None:
    """Time the whole check, files and page included, on classes where no two answers are equal."""
    stages, rng = tuple(s for s in course.stages if answers_in(TUNING, s)), random.Random(0)
    pools = {s.name: list(answers_in(TUNING + HELD_OUT, s).values()) for s in stages}
    print("| Students | First run | One added | Unchanged | (ms for a student and stage) |")
    for size in (30, 300):
        with tempfile.TemporaryDirectory() as folder:
            grades = []
            for slug in map(str, range(size)):
                files = {
                    f"{stage}/{name}": f"# {slug}\n{text}"
                    for stage, pool in pools.items()
                    for name, text in mixture(pool, rng).items()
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
    parser.add_argument("--tuning", action="store_true", help="and list each mistake")
    parser.add_argument("--speed", action="store_true")
    options, course = parser.parse_args(), load_course(ROOT)
    if options.speed:
        speed(course)
    elif options.tuning:
        accuracy(course, TUNING, [], listing=True)
    else:
        accuracy(course, HELD_OUT, TUNING, listing=False)
        convergence(course)


if __name__ == "__main__":
    main()
