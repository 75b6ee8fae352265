"""`course term` with nothing stale, for 14 assignments and classes of 100 and 300.

Give a folder to keep the terms in. Otherwise they are made again, which takes some minutes.
"""

import random
import resource
import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path
from statistics import median

from measuring import ROOT, run, script

from coursekit.model.course import Stage, load_course
from coursekit.model.files import write
from coursekit.model.zips import zipped
from coursestaff.authoring.answers import wrong_answers
from coursestaff.authoring.stubs import stage_files
from coursestaff.sheets.spreadsheets import to_csv

WEEKS = [f"week{n}" for n in range(1, 15)]
SETTINGS = """\
time_zone = "Europe/Paris"
late_penalty = 10
penalty_by = "course"
slip_days = 2
drop_lowest = 1
"""


def write_sheets(folder: Path, students: range, stage: Stage) -> None:
    """Write term.toml, and a roster, a gradebook and adjustments for the whole term."""
    tables = [
        f'[assignments.{week}]\nstages = "{stage.key}"\nweight = {5 + n % 3}\n'
        f'due = "{date(2027, 1, 22) + timedelta(weeks=n)} 23:59"\ncolumn = "Homework {n + 1:02}"\n'
        for n, week in enumerate(WEEKS)
    ]
    write(folder / "term.toml", "\n".join([SETTINGS, *tables]))
    columns = [f"Homework {n:02} ({9000 + n})" for n in range(1, len(WEEKS) + 1)]
    gradebook = [
        ["Student", "ID", "SIS Login ID", "Section", *columns],
        ["    Points Possible", "", "", "", *["100"] * len(WEEKS)],
    ]
    roster = [["student", "login", "assignment", "extension"]]
    adjust = [["student", "assignment", "points", "comment"]]
    for n in students:
        name, login = f"Student {n:03}", f"student{n:03}"
        gradebook.append([name, str(1000 + n), login, "Synthetic class", *[""] * len(WEEKS)])
        roster.append([name, login, WEEKS[n % len(WEEKS)], "2 days"])
        for position, week in enumerate(WEEKS):
            points = "excused" if (n + 7 * position) % 61 == 0 else "-1"
            adjust.append([name, week, points, "A synthetic comment."])
    for file, rows in (("gradebook", gradebook), ("roster", roster), ("adjust", adjust)):
        write(folder / f"{file}.csv", to_csv(rows))


def make_term(folder: Path, size: int) -> None:
    """Grade a Canvas download for each week. Few answers differ, so few tests are run."""
    stage, students, rng = load_course(ROOT).stages[0], range(1, size + 1), random.Random(0)
    write_sheets(folder, students, stage)
    file = stage.exercises[0]
    right = stage_files(stage, finished=True)[file]
    wrong = [right.replace(each.old, each.new) for each in wrong_answers(stage)[:3]]
    for position, week in enumerate(WEEKS):
        download = {}
        for n in students:
            late = "_LATE" if rng.random() < 0.1 else ""
            name = f"student{n:03}{late}_{1000 + n}_{50_000 + 1000 * position + n}_{file}"
            if rng.random() > 0.04:
                download[name] = rng.choice([right, right, *wrong]).encode()
        write(folder / "submissions.zip", zipped(download.items()))
        run([script("course"), "grade", folder / "submissions.zip", "--out", folder / week])


def processor_time(command: list[object]) -> float:
    """Return the seconds of processor time that a command takes."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run(command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def measure(home: Path) -> None:
    """Print the cost for each size. Fail if the larger is over 20 s or 300 MB, or is not linear."""
    seconds = {}
    for size in (100, 300):
        folder = home / f"term{size}"
        if not (folder / WEEKS[-1]).exists():
            make_term(folder, size)
        command = [script("course"), "term", folder]
        run(command)  # A term that was kept is stale if the tools have changed since.
        seconds[size] = median(processor_time(command) for _ in range(3))
        cost = run(command, memory=True)
        print(
            f"{size} students: {seconds[size]:.1f} s of processor time, "
            f"{cost.seconds:.1f} s on the clock, {cost.all_processes:.0f} MB",
            flush=True,
        )
    growth = seconds[300] / seconds[100]
    print(f"Three times the students take {growth:.1f} times as long.")
    if seconds[300] > 20 or cost.all_processes > 300 or growth > 3:
        raise SystemExit("That is over the limit of 20 s, 300 MB or 3 times.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(sys.argv[1] if sys.argv[1:] else scratch).resolve())
