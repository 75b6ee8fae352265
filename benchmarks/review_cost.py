"""What the design review and the likeness check add to `course grade`, side by side.

The class has the designs of `designs/`, good and bad, and as many answers from the example class.
A passing answer with comments is the dearest to review, since it needs a second process.
"""

import sys
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from measuring import ROOT, run
from review import HELD_OUT, TUNING, designs

from coursekit.cli.main import main
from coursekit.model.course import load_course
from coursekit.model.files import write
from coursekit.run.job import Job, Run
from coursekit.run.supervisor import supervise
from coursestaff.example import make_class
from coursestaff.grading import updating
from coursestaff.sandbox import native

STAGES, EACH = 5, 15
WAYS = ("with", "without")


def make_students(folder: Path) -> None:
    """Write the class. A comment makes each file differ, so that no result is shared."""
    course = load_course(ROOT)
    written = [design for group in (TUNING, HELD_OUT) for design in designs(course, group)]
    for stage in course.stages[:STAGES]:
        own = [design for design in written if design.stage == stage]
        for n in range(EACH):
            for name, text in own[n % len(own)].files.items():
                write(folder / f"class/design{n}/stages/{stage.name}/{name}", f"{text}# {n}\n")
    make_class(course, folder / "example", EACH, course.stages[:STAGES])
    with zipfile.ZipFile(folder / "example/submissions.zip") as download:
        download.extractall(folder / "class")


def without_review(job: Job, **options: object) -> Run:
    return Run() if job.review == "only" else supervise(replace(job, review="never"), **options)


def compare() -> None:
    """Run both at once, with a core each, since the machine's speed drifts."""
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(2) as pool:
        make_students(folder := Path(name))
        grade = ["grade", folder / "class", "--stages", f"1-{STAGES}", "--jobs", 1, "--out"]
        for turn in range(2):
            commands = ([sys.executable, __file__, w, *grade, folder / f"{w}{turn}"] for w in WAYS)
            whole, bare = (cost.seconds for cost in pool.map(run, commands))
            print(f"{whole:.1f} s with, {bare:.1f} s without: {whole / bare - 1:+.0%}", flush=True)


if __name__ == "__main__":
    if not sys.argv[1:]:
        compare()
    elif sys.argv.pop(1) == "with":
        main()
    else:
        with (
            patch.object(native, "supervise", without_review),
            patch.object(updating, "check_likeness", lambda _, graded: (graded.grades, [])),
        ):
            main()
