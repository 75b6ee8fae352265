"""`course grade` beside a loop of pytest (`right`), and on classes of two sizes (`mixed`)."""

import shutil
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from measuring import ROOT, cold_pytest, run, script

from coursekit.model.course import load_course
from coursekit.model.files import write
from coursestaff.authoring.stubs import stage_files
from coursestaff.example import make_class
from coursestaff.release.contents import Scope
from coursestaff.release.release import release

STAGES = 3


def loop_of_pytest(sources: Path, scratch: Path, stages: int, jobs: int) -> float:
    """Time a pytest for each student and stage handed in, with so many loops at once.

    The loop is given the cleaned sources, and keeps pytest's caches between students.
    """
    course, students = load_course(ROOT), sorted(sources.iterdir())
    roots = [scratch / f"loop{core}" for core in range(jobs)]
    for root in roots:
        release(course, root, Scope(stages, stages, hidden_tests=True))
        shutil.copytree(root / "stages", root / "stubs")

    def loop(core: int) -> None:
        for student in students[core :: len(roots)]:
            for layer in (roots[core] / "stubs", student):
                shutil.copytree(layer, roots[core] / "stages", dirs_exist_ok=True)
            for stage in sorted(student.iterdir()):
                run(cold_pytest(f"tests/{stage.name}"), roots[core])

    began = time.perf_counter()
    with ThreadPoolExecutor(len(roots)) as pool:
        list(pool.map(loop, range(len(roots))))
    return time.perf_counter() - began


def right_answers() -> None:
    """Grade stages 1 to 3 on one core, for 30 students whose answers are right and all differ."""
    course = load_course(ROOT)
    finished = {stage.name: stage_files(stage, finished=True) for stage in course.stages[:3]}
    for _ in range(3):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            for student, stage in product(range(30), course.stages[:3]):
                for file in stage.exercises:
                    text = f"{finished[stage.name][file]}# Synthetic student {student}\n"
                    write(folder / "class" / f"student{student}" / file, text)
            grade = [script("course"), "grade", folder / "class", "--stages", "1-3", "--jobs", 1]
            ours = run([*grade, "--out", folder / "out"]).seconds
            loop = loop_of_pytest(folder / "out/sources", folder, 3, 1)
            print(f"right answers: {ours:.1f} s beside {loop:.1f} s for a loop: {loop / ours:.2f}x")


def mixed_classes() -> None:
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


if __name__ == "__main__":
    for part, measure in (("right", right_answers), ("mixed", mixed_classes)):
        if sys.argv[1:] in ([], [part]):
            measure()
