"""Where the student is in the course, and the one next step."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime

from coursekit.feedback.report import Line, heading, wrapped
from coursekit.model import workspace
from coursekit.model.course import Course, Stage
from coursekit.model.deadlines import assigned, reminder
from coursekit.model.scoring import StageScore
from coursekit.student import checking
from coursekit.student.owed import owed_in_words, recall_owed


def current(course: Course) -> StageScore | None:
    """Return the score of the stage to work on: the first started that fails, or else the next."""
    own = checking.own_stages(course)
    for stage in _in_working_order(own, workspace.started(course)):
        if not (score := checking.check(course, stage)).passed:
            return score
    return None


def overview(course: Course) -> list[Line]:
    """List every stage, and end with the next step."""
    own, started = checking.own_stages(course), workspace.started(course)
    lent, due = workspace.borrowed(course), assigned(course)
    scores = {each.name: checking.check(course, each) for each in started if each.name not in lent}
    lines = [Line(course.title, "bold"), Line()]
    for stage in course.assignments:
        if score := scores.get(stage.name):
            mark = "✓" if score.passed else "✗"
            row = replace(
                heading(score), note=f"({score.withheld} hidden)" if score.withheld else ""
            )
            lines.append(Line(f"{mark} {row.text}", "green" if score.passed else "red"))
        else:
            state = "given" if stage.name in course.skip else "borrowed"
            if stage in own:
                state = "to do"
            elif stage.is_lab and stage.name not in (*course.skip, *lent):
                state = "to do" if stage.name in due else "optional"
                state += f": `course check {stage.key}`"
            lines.append(Line(f"· {Line(stage.heading, points=state).text}"))
    if any(score.withheld for score in scores.values()):
        lines.append(
            Line("Hidden points are checked only at grading. With ✓, every test here passes.")
        )
    lines += [*offer_practice(scores.values()), *wrapped(owed_in_words(recall_owed(course)))]
    if deadline := reminder(course, datetime.now(UTC)):
        lines.append(Line(deadline))
    lines += [Line(notice, "yellow") for notice in workspace.notices(course)]
    for stage in _in_working_order(own, started):
        if stage.name not in scores:
            labs = [lab for lab in course.written if lab.position == stage.position - 0.5]
            offers = [
                Line(
                    f"{'Homework' if lab.name in due else 'Optional'}, before {stage.noun}: "
                    f"read {course.show_path(lab.page)}."
                )
                for lab in labs
                if lab not in started
            ]
            return [*lines, Line(), *offers, Line(begin(stage))]
        if task := scores[stage.name].first_unfinished:
            step = f"task {task.task.number} of {stage.noun} ({task.task.title})"
            lines.append(Line())
            if stage.is_lab and stage.name not in due:
                lines.append(Line("A lab is optional: you may start the next stage at any time."))
            return [*lines, Line(f"Next: {step}. Run `course check {stage.key}`.")]
    return [
        *lines,
        Line(),
        Line("Every stage passes. `course submit` packs up your work.", "green"),
    ]


def offer_practice(scores: Iterable[StageScore]) -> list[Line]:
    """Suggest the questions of the latest stage that is done."""
    done = [each.stage for each in scores if each.passed and not each.stage.is_lab]
    return [
        Line(f"To test what you learned in {stage.noun}, run `course practice {stage.key}`.")
        for stage in done
        if stage.practice.is_file()
    ][-1:]


def begin(stage: Stage) -> str:
    """Say how to start a stage."""
    return (
        f"Next: read docs/stages/{stage.name}.md (or run `course site`), edit "
        f"stages/{stage.name}/{stage.exercises[0]}, and run `course check {stage.key}`."
    )


def _in_working_order(own: list[Stage], started: list[Stage]) -> list[Stage]:
    return sorted(own, key=lambda stage: stage not in started)
