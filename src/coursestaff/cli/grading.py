"""The commands that grade a class."""

import re
from collections.abc import Callable
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from coursekit.cli.output import complain, console, say
from coursekit.cli.student import StageName
from coursekit.model.course import Course, Stage, current_course
from coursekit.model.errors import CourseError
from coursekit.model.files import write

if TYPE_CHECKING:
    from coursestaff.grading import Grading
    from coursestaff.ledger.grades import Grade

StageRange = Annotated[str | None, typer.Option(metavar="1-3", help="Such as 3, 1-3 or 1,warmup.")]
Jobs = Annotated[int | None, typer.Option(min=1, max=60, help="Default: every core.")]
NoIsolation = Annotated[
    bool, typer.Option("--no-isolation", help="Let student code reach your files.")
]


def _file(text: str) -> object:
    return typer.Option(metavar="FILE", help=text)


def _text(shape: str, text: str) -> object:
    return typer.Option(metavar=shape, help=text)


def grade(
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the results go.")],
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="SUBMISSIONS",
            help="A folder, or the zip from your LMS. Default: those already graded in --out.",
        ),
    ] = None,
    stages: StageRange = None,
    jobs: Jobs = None,
    gradebook: Annotated[Path | None, _file("Your LMS's gradebook, to fill in.")] = None,
    column: Annotated[str | None, typer.Option(help="The gradebook's column to fill.")] = None,
    adjust: Annotated[list[Path] | None, _file("Manual points and comments. Repeatable.")] = None,
    add: Annotated[bool, typer.Option("--add", help="Keep the students already in --out.")] = False,
    roster: Annotated[Path | None, _file("The class, with partners and extensions.")] = None,
    tasks: Annotated[str | None, _text("1-4", "Count only these tasks of one stage.")] = None,
    due: Annotated[str | None, _text("WHEN", 'Such as "2026-11-02 23:59 Europe/Paris".')] = None,
    late_penalty: Annotated[str | None, _text("P", "Percent of the maximum, each day.")] = None,
    time_zone: Annotated[str | None, _text("ZONE", "Of the times in the download.")] = None,
    marks: Annotated[list[Path] | None, _file("Graders' marks: files, or a folder.")] = None,
    design: Annotated[str | None, _text("PERCENT", "Design's part of each marked stage.")] = None,
    no_isolation: NoIsolation = False,
) -> None:
    """Grade every submission, with the hidden tests."""
    submissions, marks = _sort_paths(paths or [], marks or [])
    add = add or submissions is None
    course = current_course()
    chosen = choose_stages(course, stages)
    require_packages()
    from coursekit.run.pool import cores
    from coursestaff.autograde.batch import Batch
    from coursestaff.grading import Grading, Options
    from coursestaff.ledger.out_folder import locked
    from coursestaff.ledger.submissions import SubmissionStore

    if submissions:
        require_isolation(no_isolation)
    options = Options(gradebook, column, adjust or (), roster, due, late_penalty, time_zone, add)
    options = replace(options, marks=marks, design=design)
    with locked(out):
        store = SubmissionStore(course, out, add=add)
        if not submissions and not store.earlier:
            raise CourseError(f"{out} has no results yet. Name the folder or zip of submissions.")
        if add and store.earlier and stages is None:
            chosen = [course.stage(name) for name in store.stages]
        counted = _tasks(chosen, tasks) if tasks is not None else store.tasks if add else ()
        batch = Batch(course, chosen, submissions or out, out, jobs or cores(), not no_isolation)
        grading = Grading(replace(batch, tasks=counted), options, store)
        tested, anew = _test_with_progress(grading) if submissions else ([], 0)
        lines = grading.finish(tested)
    counts = f"Submissions: {grading.submissions}. Flagged for review: {grading.flagged}."
    for line in (f"{counts} Stages tested anew: {anew}.", *lines):
        say(line)


def require_packages() -> None:
    """Refuse to go on without the `instructor` extra."""
    if not all(map(find_spec, ("dateutil", "filelock", "jinja2", "openpyxl"))):
        raise CourseError('Grading needs more packages: `pip install -e ".[instructor]"`.')


def require_isolation(no_isolation: bool) -> None:
    """Refuse to run student code where it cannot be isolated, unless told to."""
    from coursestaff.sandbox import isolation

    if no_isolation:
        complain("No isolation: student code can read and change whatever you can.")
    elif reason := isolation.why_not():
        raise CourseError(
            f"Student code cannot be isolated here: {reason}. Grade on Linux, or in a virtual "
            "machine that you can throw away, with --no-isolation."
        )


def _sort_paths(arguments: list[Path], marks: list[Path]) -> tuple[Path | None, list[Path]]:
    """Return the submissions and the marks. In `--marks *.json`, all but one are arguments."""
    more = [path for path in arguments if marks and path.suffix.lower() == ".json"]
    rest = [path for path in arguments if path not in more]
    if len(rest) > 1:
        given = ", ".join(map(str, rest))
        raise CourseError(f"Give one folder or zip of submissions. This command has {given}.")
    return next(iter(rest), None), [*marks, *more]


def _test_with_progress(grading: "Grading") -> tuple[list["Grade"], int]:
    """Also return how many stages had no stored result."""
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    try:
        with Progress(*columns, console=console(), disable=not console().is_terminal) as bar:
            task = bar.add_task("Grading", total=0)
            grades = grading.test(lambda n, total: bar.update(task, completed=n, total=total))
    except KeyboardInterrupt:
        complain("Stopped. Finished results are kept: run the same command to go on.")
        raise typer.Exit(130) from None
    return grades, int(bar.tasks[0].completed)


def _tasks(stages: list[Stage], typed: str) -> tuple[int, ...]:
    """Return the numbers of the tasks that count, or none if all do."""
    if len(stages) > 1:
        raise CourseError("--tasks is for one stage. Name it, as in --stages 10 --tasks 1-4.")
    last, numbers = len(stages[0].tasks), set[int]()
    for part in re.split(r"[,;]", typed):
        found = re.fullmatch(r" *([0-9]{1,3})(?: *[-–] *([0-9]{1,3}))? *", part)
        span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
        if not span or span[0] < 1 or span[-1] > last:
            raise CourseError(
                f"--tasks cannot take {part!r}: {stages[0].noun} has tasks 1 to {last}. "
                "Give a range such as 1-2, or a list such as 1,3."
            )
        numbers.update(span)
    return tuple(sorted(numbers)) if len(numbers) < last else ()


def gradescope(
    stage: StageName,
    out: Annotated[Path | None, _file("Where to write the zip.")] = None,
    show_hidden: Annotated[
        bool, typer.Option("--show-hidden", help="Show hidden tests' results at once.")
    ] = False,
) -> None:
    """Build a Gradescope autograder for one stage. It holds the answers."""
    from coursestaff.gradescope.autograder import autograder

    course = current_course()
    chosen = course.stage(stage)
    path = out or Path(f"autograder-{chosen.name}.zip")
    if path.suffix != ".zip":
        raise CourseError("--out takes the name of a zip, such as autograder.zip.")
    write(path, autograder(course, chosen, show_hidden))
    say(f"Wrote {path}. Upload it as the autograder, and set the points to {chosen.points}.")
    if not show_hidden:
        say("Students see the hidden tests' results, and their total, when you publish grades.")


def example_class(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    students: Annotated[int, typer.Option(min=1, max=2000)] = 24,
    stages: StageRange = "1-3",
) -> None:
    """Make up a class of submissions, to try grading on."""
    from coursestaff.example import make_class

    course = current_course()
    make_class(course, folder, students, choose_stages(course, stages))
    say(f"{folder} holds {students} synthetic submissions, a late one, and sheets to go with them.")


def choose_stages(course: Course, typed: str | None) -> list[Stage]:
    numbers: set[int] = set()
    labs = []
    for part in re.split(r"[,;]", typed) if typed is not None else ():
        ends = part.replace("–", "-").split("-")
        if any(course.stage(end).is_lab for end in ends if end.strip()):
            if len(ends) > 1:
                raise CourseError("--stages takes a lab by itself, as in 1-3,warmup.")
            labs.append(course.stage(part))
            continue
        span = [course.stage(end).number for end in ends if end.strip()]
        if len(span) != len(ends) or len(span) > 2 or span[0] > span[-1]:
            raise CourseError(f"--stages cannot take {part!r}. Give a range such as 1-3.")
        numbers |= set(range(span[0], span[-1] + 1))
    chosen = [stage for stage in course.graded if typed is None or stage.number in numbers]
    chosen = [stage for stage in course.written if stage in (*chosen, *labs)]
    if not chosen:
        raise CourseError("--stages names no stage that is graded. Give a range such as 1-3.")
    return chosen


COMMANDS: list[Callable[..., None]] = [grade, gradescope, example_class]
