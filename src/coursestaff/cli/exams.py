"""The command that writes an exam."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from coursekit.cli.output import say
from coursekit.model.errors import CourseError
from coursestaff.cli.full_course import full_course
from coursestaff.exams import LONGEST, SHORTEST


def exam(
    out: Annotated[Path, typer.Option(metavar="DIR", help="A private folder: TERM/midterm.")],
    stages: Annotated[
        str | None, typer.Option(metavar="RANGE", help="Such as 1-5. Default: all that are graded.")
    ] = None,
    minutes: Annotated[
        int, typer.Option(min=SHORTEST, max=LONGEST, help="Also the total of points.")
    ] = 50,
    versions: Annotated[int, typer.Option(min=1, max=10, help="How many, for paper.")] = 4,
    seed: Annotated[
        int | None, typer.Option(help="Default: that of the exam in DIR, or else a secret one.")
    ] = None,
    swap: Annotated[
        list[str] | None,
        typer.Option(metavar="N", help="Replace question N. N=3/name says by which generator."),
    ] = None,
    roster: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The students for scores.csv. Default: the term's."),
    ] = None,
) -> None:
    """Write an exam: versions to print, a key, quizzes for Canvas and Moodle, and a score sheet."""
    course = full_course()
    if not all(map(find_spec, ("dateutil", "filelock", "jinja2", "openpyxl", "text2qti"))):
        raise CourseError('An exam needs more packages: `pip install -e ".[instructor]"`.')
    from coursestaff.cli.private import require_private
    from coursestaff.exams import folder
    from coursestaff.exams.exam import Request, make_exam
    from coursestaff.policy.counting import choose_stages

    require_private(course, out, "TERM/midterm")
    seed = folder.seed_of(out) if seed is None else seed
    request = Request(choose_stages(course, stages), minutes, versions, seed, swap or ())
    folder.require_same_exam(out, request)
    term = folder.term_of(course, out)
    made = make_exam(course, request)
    folder.write_exam(made, out, roster, term)
    entries = [question.entry for question in made.questions]
    say(
        f"Wrote {out}. Versions: {versions}. Questions: {len(entries)}. Points: {minutes}.", "green"
    )
    if known := [f"question {n}" for n, entry in enumerate(entries, 1) if not entry.for_staff]:
        say(f"Students can meet these in `course practice`: {', '.join(known)}.", "yellow")
    if missed := [x.noun for x in request.stages if all(each.stage != x for each in entries)]:
        say(f"It has no question on {', '.join(missed)}.", "yellow")
    say(f"Next: read {out / 'key.html'}, and print the versions from a browser.")
    say(f"Afterwards, fill in {folder.SCORES}. Once it has a score, a blank counts as 0.")
    say(folder.term_advice(out, term, minutes))


COMMANDS: list[Callable[..., None]] = [exam]
