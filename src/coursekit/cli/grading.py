"""The commands that grade a class."""

import re
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from coursekit.cli.output import complain, console, say
from coursekit.cli.student import StageName
from coursekit.course import Course, Stage, current_course
from coursekit.errors import CourseError
from coursekit.files import write

if TYPE_CHECKING:
    from coursekit.grading.batch import Batch
    from coursekit.grading.results import Grade

StageRange = Annotated[str | None, typer.Option(metavar="1-3", help="Such as 3, 1-3 or 1,warmup.")]


def _file(text: str) -> object:
    return typer.Option(metavar="FILE", help=text)


def grade(
    submissions: Annotated[Path, typer.Argument(help="a folder, or the zip from your LMS")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the results go.")],
    stages: StageRange = None,
    jobs: Annotated[int | None, typer.Option(min=1, max=60, help="Default: every core.")] = None,
    gradebook: Annotated[Path | None, _file("A Canvas export or Moodle worksheet to fill.")] = None,
    column: Annotated[str | None, typer.Option(help="The gradebook's column to fill.")] = None,
    adjust: Annotated[Path | None, _file("A CSV of manual points and comments.")] = None,
    no_isolation: Annotated[
        bool, typer.Option("--no-isolation", help="Let student code reach your files.")
    ] = False,
) -> None:
    """Grade every submission, with the hidden tests."""
    from coursekit.grading import isolation
    from coursekit.grading.batch import Batch
    from coursekit.grading.out_folder import locked
    from coursekit.running.pool import cores

    course = current_course()
    chosen = _choose(course, stages)
    if not all(map(find_spec, ("filelock", "jinja2"))):
        raise CourseError('Grading needs more packages: `pip install -e ".[instructor]"`.')
    from coursekit.grading.handback.writer import prepare

    if no_isolation:
        complain("No isolation: student code can read and change whatever you can.")
    elif reason := isolation.why_not():
        raise CourseError(
            f"Student code cannot be isolated here: {reason}. Grade on Linux, or in a virtual "
            "machine that you can throw away, with --no-isolation."
        )
    own_files = [path for path in (gradebook, adjust) if path]
    batch = Batch(course, chosen, submissions, out, jobs or cores(), not no_isolation, own_files)
    with locked(out):
        hand_back = prepare(chosen, out, gradebook, column, adjust)
        for line in hand_back.write(course, _grade_with_progress(batch)):
            say(line)


def _grade_with_progress(batch: "Batch") -> list["Grade"]:
    from rich.progress import MofNCompleteColumn, Progress

    from coursekit.grading.batch import grade_class

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    try:
        with Progress(*columns, console=console(), disable=not console().is_terminal) as bar:
            task = bar.add_task("Grading", total=0)
            grades = grade_class(batch, lambda n, total: bar.update(task, completed=n, total=total))
    except KeyboardInterrupt:
        complain("Stopped. Finished results are kept: run the same command to go on.")
        raise typer.Exit(130) from None
    flagged, marked = sum(bool(each.flags) for each in grades), int(bar.tasks[0].completed)
    say(f"Submissions: {len(grades)}. Flagged for review: {flagged}. Stages marked anew: {marked}.")
    return grades


def gradescope(
    stage: StageName, out: Annotated[Path | None, _file("Where to write the zip.")] = None
) -> None:
    """Build a Gradescope autograder for one stage. It holds the answers."""
    from coursekit.grading.gradescope import autograder

    course = current_course()
    chosen = course.stage(stage)
    path = out or Path(f"autograder-{chosen.name}.zip")
    if path.suffix != ".zip":
        raise CourseError("--out takes the name of a zip, such as autograder.zip.")
    write(path, autograder(course, chosen))
    say(f"Wrote {path}. Upload it as the autograder, and set the points to {chosen.points}.")


def example_class(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    students: Annotated[int, typer.Option(min=1, max=2000)] = 24,
    stages: StageRange = "1-3",
) -> None:
    """Make up a class of submissions, to try grading on."""
    from coursekit.grading.example import make_class

    course = current_course()
    make_class(course, folder, students, _choose(course, stages))
    say(f"{folder} holds {students} synthetic submissions, a gradebook and some adjustments.")


def _choose(course: Course, typed: str | None) -> list[Stage]:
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
