"""`course check` and `course watch` beside a cold pytest of the same suite."""

import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from measuring import ROOT, cold_pytest, run, script

from coursekit.model.course import Stage, load_course
from coursekit.model.files import read_text, write
from coursestaff.authoring.answers import wrong_answers
from coursestaff.authoring.stubs import stage_files
from coursestaff.release.contents import Scope
from coursestaff.release.release import release

REPEATS = 7
PAUSE = 1.5  # Seconds from a verdict to the next save. Nobody reads and edits faster.


def save_to_verdict(root: Path, stage: Stage, no_fork: str = "") -> float:
    """Return the median time from writing a file to the last line of the report."""
    file = root / "stages" / stage.name / stage.exercises[0]
    text, times = file.read_text(encoding="utf-8"), []
    command = [script("course"), "watch", stage.name]
    environment = {**os.environ, "COURSE_NO_FORK": no_fork}
    with subprocess.Popen(command, cwd=root, env=environment, stdout=subprocess.PIPE) as watch:
        assert watch.stdout is not None
        began = time.perf_counter()
        for number in range(REPEATS + 1):
            while not watch.stdout.readline().startswith(b"Watching"):
                assert watch.poll() is None
            times.append(time.perf_counter() - began)
            time.sleep(PAUSE)
            began = time.perf_counter()
            file.write_text(f"{text}# {number}\n", encoding="utf-8")
        watch.kill()
    return statistics.median(times[1:])


def failing_ratio(root: Path, stage: Stage, cold: list[str], check: list[str]) -> float:
    """Check wrong answers from across the stage's list, each beside a pytest of the right one."""
    every, ratios = wrong_answers(stage), []
    for wrong in every[:: len(every) // REPEATS][:REPEATS]:
        file = root / "stages" / stage.name / wrong.file
        right = file.read_bytes()
        pytest = run(cold, root).seconds
        write(file, read_text(stage.reference / wrong.file).replace(wrong.old, wrong.new))
        run(check, root)  # The first failing check also tests the earlier stages, once.
        ratios.append(run(check, root).seconds / pytest)
        write(file, right)
    return statistics.median(ratios)


def main() -> None:
    """Measure a few stages, each finished, as the latest stage of a student's release."""
    course = load_course(ROOT)
    for stage in map(course.stage, ("1", "3", "5")):
        with tempfile.TemporaryDirectory() as folder:
            root = Path(folder)
            release(course, root, Scope(stage.number))
            for done in course.stages[: stage.number]:
                for name, text in stage_files(done, finished=True).items():
                    write(root / "stages" / done.name / name, text)
            cold = cold_pytest(f"tests/{stage.name}")
            check = [script("course"), "check", stage.name]
            pairs = [(run(cold, root).seconds, run(check, root).seconds) for _ in range(REPEATS)]
            pytest, checked = map(statistics.median, zip(*pairs, strict=True))
            watched, unforked = save_to_verdict(root, stage), save_to_verdict(root, stage, "1")
            failing = failing_ratio(root, stage, cold, check)
        ratios = f"check {checked / pytest:.2f}  failing {failing:.2f}"
        ratios += f"  watch {watched / pytest:.2f}"
        ratios += f"  watch without fork {unforked / pytest:.2f}"
        print(f"{stage.name:<12} pytest {pytest:.2f} s  {ratios}")


if __name__ == "__main__":
    main()
