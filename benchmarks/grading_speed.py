"""How long `course grade` takes. Name one part, or none for all.

mixed   30 mixed answers: the native sandbox beside a loop of pytest, and WebAssembly beside native
right   the same, for 30 right answers
sizes   classes of 30 and 300, on every core, with a regrade and `course mark`
"""

import json
import shutil
import sys
import tempfile
from itertools import product
from pathlib import Path

from measuring import ROOT, Cost, Stopwatch, cold_pytest, run, script

from coursekit.model.course import load_course
from coursekit.model.files import write
from coursestaff.authoring.stubs import stage_files
from coursestaff.example import make_class
from coursestaff.release.contents import Scope
from coursestaff.release.release import release
from coursestaff.sandbox.wasm import image

STAGES, STUDENTS = 3, 30


def loop_of_pytest(sources: Path, root: Path) -> Cost:
    """Run a pytest for each student and stage handed in, in a release that is made at `root`.

    The loop is given the cleaned sources, and keeps pytest's caches between students.
    """
    release(load_course(ROOT), root, Scope(STAGES, STAGES, hidden_tests=True))
    shutil.copytree(root / "stages", root / "stubs")
    watch = Stopwatch()
    for student in sorted(sources.iterdir()):
        for layer in (root / "stubs", student):
            shutil.copytree(layer, root / "stages", dirs_exist_ok=True)
        for stage in sorted(student.iterdir()):
            run(cold_pytest(f"tests/{stage.name}"), root)
    return watch.cost()


def scores(out: Path) -> dict[tuple[str, str], list[float]]:
    """Return the points for each task, by student and stage."""
    students = json.loads((out / "results.json").read_bytes())["students"]
    return {
        (each["student"]["key"], stage["stage"]): stage["tasks"]
        for each in students
        for stage in each["stages"]
    }


def show_ratio(name: str, cost: Cost, native: Cost) -> None:
    print(
        f"{name}: {cost.seconds:.1f} s, {cost.seconds / native.seconds:.2f} times native; "
        f"{cost.processor_seconds:.1f} s of processor time, "
        f"{cost.processor_seconds / native.processor_seconds:.2f} times native",
        flush=True,
    )


def compare(download: Path, folder: Path) -> None:
    """Grade a class in all three ways, one job at a time. Fail if the sandboxes disagree."""

    def grade(sandbox: str) -> Cost:
        options = ["--stages", f"1-{STAGES}", "--jobs", 1, "--sandbox", sandbox]
        cost = run([script("course"), "grade", download, *options, "--out", folder / sandbox])
        if not (folder / sandbox / "results.json").is_file():
            raise SystemExit(f"`course grade --sandbox {sandbox}` does not work here.")
        return cost

    image.prepared(load_course(ROOT).memory_mb)  # A machine does this only once.
    native = grade("native")
    print(f"native: {native.seconds:.1f} s; {native.processor_seconds:.1f} s of processor time")
    show_ratio("pytest loop", loop_of_pytest(folder / "native/sources", folder / "loop"), native)
    show_ratio("wasm", grade("wasm"), native)
    ours, theirs = scores(folder / "native"), scores(folder / "wasm")
    if different := sorted(key for key in ours | theirs if ours.get(key) != theirs.get(key)):
        raise SystemExit(f"The two sandboxes gave different scores: {different}")
    print(f"The two sandboxes gave the same points for every task of {len(ours)} stage results.")


def mixed_answers() -> None:
    """Compare on the example class, in which about half of the answers are wrong."""
    course = load_course(ROOT)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        make_class(course, folder / "class", STUDENTS, course.stages[:STAGES])
        compare(folder / "class/submissions.zip", folder)


def right_answers() -> None:
    """Compare on answers that are right and all differ."""
    stages = load_course(ROOT).stages[:STAGES]
    finished = {stage.name: stage_files(stage, finished=True) for stage in stages}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for student, stage in product(range(STUDENTS), stages):
            for file in stage.exercises:
                text = f"{finished[stage.name][file]}# Synthetic student {student}\n"
                write(folder / "class" / f"student{student}" / file, text)
        compare(folder / "class", folder)


def class_sizes() -> None:
    """Grade synthetic classes of 30 and 300, and go on with their week."""
    course = load_course(ROOT)
    for size in (30, 300):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            make_class(course, folder / "class", size, course.stages[:STAGES])
            grade = [script("course"), "grade", folder / "class/submissions.zip"]
            grade += ["--stages", f"1-{STAGES}", "--out", folder / "out"]
            first, again = run(grade).seconds, run(grade, memory=True)
            marking = run([script("course"), "mark", folder / "out", "--graders", "A,B"]).seconds
            print(
                f"{size} students: {first:.1f} s; regrade {again.seconds:.1f} s in "
                f"{again.largest_process:.0f} MB; course mark {marking:.1f} s",
                flush=True,
            )


PARTS = {"mixed": mixed_answers, "right": right_answers, "sizes": class_sizes}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= PARTS.keys():
        raise SystemExit(__doc__)
    for part in sys.argv[1:] or PARTS:
        print(f"{part}:", flush=True)
        PARTS[part]()
