"""The commands that a student types."""

import io
import json
import random
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from coursekit.cli import handing_in
from coursekit.cli.output import console, say, show
from coursekit.feedback.report import Line, heading, report
from coursekit.model import workspace
from coursekit.model.course import current_course
from coursekit.model.files import write_page
from coursekit.model.scoring import StageScore
from coursekit.run.supervisor import supervise
from coursekit.student import checking, hints, progress, rescue
from coursekit.student import review as reviewing
from coursekit.student import submit as submitting
from coursekit.student.packing import gather
from coursekit.student.parity import Watched
from coursekit.student.types import check_types, type_report

StageName = Annotated[str, typer.Argument(metavar="STAGE", help="3, 03, hand or s03_hand")]
MaybeStage = Annotated[str | None, typer.Argument(metavar="[STAGE]", help="3, hand or s03_hand")]


def check(
    stage: MaybeStage = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
    types: Annotated[bool, typer.Option("--types", help="Check type hints too.")] = False,
) -> None:
    """Score your work: one stage, or every stage that you have started."""
    course = current_course()
    stages = [course.stage(stage)] if stage else checking.default_stages(course)
    watched = Watched(course, supervise)
    scores = [checking.check(course, each, runner=watched, review=not as_json) for each in stages]
    warnings = handing_in.warnings(course, watched)
    sound = all(score.passed for score in scores)
    data: dict[str, object] = {"version": 1, "stages": [score.to_json() for score in scores]}
    misplaced = workspace.sync_notices(course)
    if warnings or misplaced:
        data["warnings"] = [*warnings, *misplaced]
    if not as_json:
        skipped = [each for each in stages if each not in course.written]
        notices = [f"{each.heading} is handed out finished, and is not graded." for each in skipped]
        notices += [
            each for each in (*workspace.notices(course), *warnings) if each not in misplaced
        ]
        *body, last = report(scores, notices, checking.earlier_failure(course, scores))
        # The report may be about the wrong file, so this goes where the student looks.
        show([*body, *(Line(notice, "yellow") for notice in misplaced), last])
        show(progress.offer_practice(scores[-1:]) if sound else [])
    if types:
        problems = check_types(course, stages)
        sound = sound and not problems
        data["types"] = [vars(problem) for problem in problems]
        show([] if as_json else type_report(problems))
    if as_json:
        print(json.dumps(data))
    raise typer.Exit(0 if sound else 1)


def watch(stage: MaybeStage = None) -> None:
    """Check again on every save, and move on when a stage is done."""
    from coursekit.student.watch import watch as keep_checking

    def redraw(lines: list[Line]) -> None:
        console().clear()
        show(lines)

    course = current_course()
    with suppress(KeyboardInterrupt):
        keep_checking(course, course.stage(stage) if stage else None, redraw)


def hint(stage: MaybeStage = None) -> None:
    """Get the next hint for the first test that fails."""
    course = current_course()
    score: StageScore | None
    if stage:
        chosen = course.stage(stage)
        score = checking.check(course, chosen, sources={chosen.name: chosen.work})
    else:
        score = progress.current(course)
    if score is None or score.first_unfinished is None:
        say("Every test passes, so there is nothing to hint at. `course` shows the next step.")
    else:
        task = score.first_unfinished
        show(hints.obstacles(course, score))
        show(hints.next_hint(course, score.stage, task.task, task.first_problem))


def explain(
    stage: MaybeStage = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a page that draws each step.")
    ] = None,
    whole: Annotated[
        bool, typer.Option("--all", help="Show every step, even if they fill several screens.")
    ] = False,
) -> None:
    """Replay the first test that fails, call by call."""
    from coursekit.student.explain import explain as replay

    course = current_course()
    score = None if stage else progress.current(course)
    if stage:
        explanation = replay(course, course.stage(stage))
    elif score:
        explanation = replay(course, score.stage, score=score)
    else:
        say("Every test passes, so there is nothing to replay. `course` shows the next step.")
        return
    show(replace(explanation, folded=not whole).lines)
    if html:
        explanation.save(html)
        say(f"Open {html} in a browser.", "green")


def review(
    stage: MaybeStage = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the comments as JSON.")] = False,
) -> None:
    """Get comments on your design: one stage, or every stage that you have started."""
    course = current_course()
    stages = [course.stage(stage)] if stage else checking.default_stages(course)
    reviews = [(each, reviewing.review(course, each)) for each in stages]
    if as_json:
        print(json.dumps({"version": 1, "stages": [reviewing.to_json(*each) for each in reviews]}))
        return
    for number, (each, found) in enumerate(reviews):
        if number:
            say()
        show(reviewing.review_lines(each, found))
        show(reviewing.change_lines(each, reviewing.change(course, each)))


def diagram(
    stage: MaybeStage = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a page with the picture.")
    ] = None,
) -> None:
    """Draw your own classes: of one stage, or of the last that you have started."""
    from coursekit.diagram.model import read_diagram
    from coursekit.diagram.page import COMMAND, page
    from coursekit.diagram.text import diagram_lines

    course = current_course()
    chosen = course.stage(stage or [*course.stages[:1], *workspace.started(course)][-1].name)
    drawn = read_diagram(course, chosen, reviewing.edits_so_far(course, chosen))
    if out:
        write_page(out, page(drawn), COMMAND, "diagram.html")
        say(f"Open {out} in a browser.", "green")
        return
    show(diagram_lines(drawn))
    if drawn.boxes:
        say(f"\nFor a picture, run `course diagram {chosen.key} --out diagram.html`.")


def practice(
    stage: MaybeStage = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Get the same questions each time.")
    ] = None,
) -> None:
    """Answer questions on a stage's ideas, for no points. What you miss comes back."""
    from coursekit.student.practice import practice as ask

    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")  # A key that the console cannot encode is a slip.
    course = current_course()
    seed = random.getrandbits(32) if seed is None else seed
    ask(course, course.stage(stage) if stage else None, seed, show)


def demo(
    stage: StageName,
    solutions: Annotated[bool, typer.Option("--solutions", help="Run the reference.")] = False,
) -> None:
    """Watch your own classes at work."""
    from coursekit.student.demo import run_demo

    course = current_course()
    problem = run_demo(course, course.stage(stage), reference=solutions)
    show(problem)
    raise typer.Exit(1 if problem else 0)


def borrow(stage: StageName) -> None:
    """Use the reference for a stage, so that you can go on. Your files are not touched."""
    course = current_course()
    rescue.set_borrowed(course, course.stage(stage), True)
    show(Line(notice) for notice in workspace.notices(course))


def unborrow(stage: StageName) -> None:
    """Go back to your own files for a stage."""
    course = current_course()
    rescue.set_borrowed(course, course.stage(stage), False)
    say(f"{course.stage(stage).heading} uses your own files.")


def reset(
    stage: StageName,
    given: Annotated[bool, typer.Option("--given", help="Restore only the given files.")] = False,
) -> None:
    """Start a stage again from its stubs. Your work is kept in a backup."""
    course = current_course()
    backup = rescue.reset(course, course.stage(stage), only_given=given)
    outcome = "has its given files back" if given else "is back to its stubs"
    say(f"{course.stage(stage).heading} {outcome}.")
    if backup:
        say(f"Your work is kept in {course.show_path(backup)}")


def submit(
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where to write the zip.")
    ] = None,
) -> None:
    """Pack your work into a zip to hand in, and show what it scores."""
    course = current_course()
    packed, path = gather(course), out or course.root / "submission.zip"
    work, problems = handing_in.fit_to_hand_in(course, packed)
    submitting.save(packed.files, path)
    watched = Watched(course, supervise)
    scores = submitting.score(course, work.contents, watched)
    notices = [*workspace.notices(course), *problems, *watched.warnings(work.origins)]
    show([*map(heading, scores), *(Line(notice, "yellow") for notice in notices)])
    if withheld := sum(each.withheld for each in scores):
        say(f"{withheld} more points are checked only at grading.")
    say(f"\nHand in {course.show_path(path)}. It holds:", "green")
    show(Line(f"  {name}") for name in packed.files)


COMMANDS: list[Callable[..., None]] = [check, watch, hint, explain, review, diagram, demo]
COMMANDS += [practice, borrow, unborrow, reset, submit]
