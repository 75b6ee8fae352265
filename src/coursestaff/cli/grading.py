"""The commands that grade a class."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from coursekit.cli.output import complain, console, say
from coursekit.cli.student import StageName
from coursekit.model.course import current_course
from coursekit.model.errors import CourseError
from coursekit.model.files import printable, write
from coursestaff.cli.full_course import full_course

if TYPE_CHECKING:
    from coursestaff.autograde.autograder import Machine
    from coursestaff.grading.run import Outcome
    from coursestaff.sandbox.interface import Wanted

StageRange = Annotated[str | None, typer.Option(metavar="1-3", help="Such as 3, 1-3 or 1,warmup.")]
Jobs = Annotated[int | None, typer.Option(min=1, max=60, help="Default: every core.")]
SandboxKind = Annotated[
    Literal["auto", "native", "wasm"],
    typer.Option(help="What confines student code. auto: native where it works, or else wasm."),
]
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
    tasks: Annotated[str | None, _text("1-4", "Count only these of one stage, or all.")] = None,
    add: Annotated[bool, typer.Option("--add", help="This work corrects the download's.")] = False,
    student: Annotated[str | None, _text("WHO", "Whose this one folder or file is.")] = None,
    withdraw: Annotated[list[str] | None, _text("ATTEMPT", "An id from attempts.csv.")] = None,
    restore: Annotated[list[str] | None, _text("ATTEMPT", "Undo --withdraw.")] = None,
    counts: Annotated[
        Literal["latest", "best"] | None, typer.Option(help="Which attempt. Default: latest.")
    ] = None,
    gradebook: Annotated[Path | None, _file("Your LMS's gradebook, to fill in.")] = None,
    column: Annotated[str | None, typer.Option(help="The gradebook's column to fill.")] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Use a doubtful column or download.")] = False,
    roster: Annotated[Path | None, _file("The class, with partners and extensions.")] = None,
    adjust: Annotated[list[Path] | None, _file("Manual points and comments. Repeatable.")] = None,
    due: Annotated[str | None, _text("WHEN", 'Such as "2026-11-02 23:59 Europe/Paris".')] = None,
    late_penalty: Annotated[str | None, _text("P", "Percent of the maximum, each day.")] = None,
    penalty_by: Annotated[
        Literal["course", "lms"] | None, typer.Option(help="Who takes the penalty off.")
    ] = None,
    times: Annotated[list[Path] | None, _file("When work was handed in. Repeatable.")] = None,
    time_zone: Annotated[str | None, _text("ZONE", "Of the times in the download.")] = None,
    marks: Annotated[list[Path] | None, _file("Graders' marks: files, or a folder.")] = None,
    design: Annotated[str | None, _text("PERCENT", "Design's part of each marked stage.")] = None,
    jobs: Jobs = None,
    sandbox: SandboxKind = "auto",
    no_isolation: NoIsolation = False,
) -> None:
    """Grade every submission, with the hidden tests. The folder remembers all that it is given."""
    download, marks = _sort_paths(paths or [], marks or [])
    course = current_course()
    require_packages()
    from coursestaff.grading import run
    from coursestaff.grading.request import Request
    from coursestaff.ledger.options import Options
    from coursestaff.policy.lateness import percentage

    if student is not None and not (download and student.strip()):
        raise CourseError("--student says whose one folder or file is. Name both.")
    options = Options(
        stages=stages,
        tasks=tasks,
        column=column,
        due="" if due and due.lower() == "none" else due,
        late_penalty=None if late_penalty is None else percentage(late_penalty, "--late-penalty"),
        time_zone=time_zone,
        design=None if design is None else percentage(design, "--design"),
        counts=counts,
        penalty_by=penalty_by,
    )
    request = Request(
        out,
        download,
        options,
        add=add,
        student=student and student.strip(),
        gradebook=gradebook,
        roster=roster,
        times=times or (),
        adjust=adjust or (),
        marks=marks,
        withdraw=withdraw or (),
        restore=restore or (),
        confirmed=yes,
    )
    wanted = sandbox_wanted(sandbox, no_isolation=no_isolation)
    with machine(jobs, wanted, has_new_work=download is not None) as chosen:
        outcome = run.grade(course, request, chosen)
    report(outcome)


@contextmanager
def machine(jobs: int | None, sandbox: "Wanted", *, has_new_work: bool) -> Iterator["Machine"]:
    """Say how to run student code, and show progress. Without new work, none may need to run."""
    from rich.progress import MofNCompleteColumn, Progress

    from coursekit.run.pool import cores
    from coursestaff.autograde.autograder import Machine

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=console(), disable=not console().is_terminal, transient=True)
    task = bar.add_task("Grading", total=None)

    def progress(done: int, needed: int) -> None:
        bar.update(task, completed=done, total=needed)

    try:
        with bar:
            yield Machine(jobs or cores(), sandbox, progress, not has_new_work)
    except KeyboardInterrupt:
        complain("Stopped. Finished results are kept: run the same command to go on.")
        raise typer.Exit(130) from None


def report(outcome: "Outcome") -> None:
    """Print what a run found, and write its term's totals."""
    from coursestaff.ledger.remarks import brief
    from coursestaff.term.writer import write_term

    for remark in outcome.remarks:
        say(printable(brief(remark)))
    if outcome.term:
        for line in write_term(current_course(), outcome.term, outcome.standings, outcome.remarks):
            say(printable(line))


def require_packages() -> None:
    """Refuse to go on without the `instructor` extra."""
    if not all(map(find_spec, ("dateutil", "filelock", "jinja2", "openpyxl"))):
        raise CourseError('Grading needs more packages: `pip install -e ".[instructor]"`.')


def sandbox_wanted(kind: "Wanted", *, no_isolation: bool) -> "Wanted":
    """Return what `--sandbox` and `--no-isolation` ask for."""
    if not no_isolation:
        return kind
    if kind != "auto":
        raise CourseError(f"Give --sandbox {kind} or --no-isolation, but not both.")
    complain("No isolation: student code can read and change whatever you can.")
    return "none"


def _sort_paths(arguments: list[Path], marks: list[Path]) -> tuple[Path | None, list[Path]]:
    """Return the submissions and the marks. In `--marks *.json`, all but one are arguments."""
    more = [path for path in arguments if marks and path.suffix.lower() == ".json"]
    rest = [path for path in arguments if path not in more]
    if len(rest) > 1:
        given = ", ".join(map(str, rest))
        raise CourseError(f"Give one folder or zip of submissions. This command has {given}.")
    return next(iter(rest), None), [*marks, *more]


def gradescope(
    stage: StageName,
    out: Annotated[Path | None, _file("Where to write the zip.")] = None,
    show_hidden: Annotated[
        bool, typer.Option("--show-hidden", help="Show hidden tests' results at once.")
    ] = False,
) -> None:
    """Build a Gradescope autograder for one stage. It holds the answers."""
    from coursestaff.gradescope.autograder import autograder

    course = full_course()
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
    require_packages()
    from coursestaff.example import make_class
    from coursestaff.policy.counting import choose_stages

    course = current_course()
    make_class(course, folder, students, choose_stages(course, stages))
    say(f"{folder} holds {students} synthetic submissions, a late one, and sheets to go with them.")


COMMANDS: list[Callable[..., None]] = [grade, gradescope, example_class]
