"""A grade in the terms of Gradescope's results.json, all as plain text."""

from collections.abc import Iterator, Sequence
from typing import Any

from coursekit.model.course import Stage, Task
from coursekit.model.files import printable
from coursekit.model.outline import Rule, rules
from coursekit.model.scoring import CaseResult, score_stage, tidy
from coursestaff.ledger.grades import Grade, StageGrade

_PLAIN = {
    **dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text"),
    "stdout_visibility": "hidden",
}


def not_graded(reason: str) -> dict[str, Any]:
    """Say that the grader itself failed. Only staff read the `reason`."""
    return _without_score(
        "Not graded yet",
        "The autograder could not finish, so this submission has no score yet. That is not a 0. "
        "Your files and their time are kept. Submit them again, and tell your instructor.",
        f"{reason}\nThe autograder's output has the details. If it ran out of memory or time, "
        "raise that in the autograder's settings, and in run_autograder too. Then "
        "regrade this submission, or download it and use `course grade`.",
    )


def _held(result: StageGrade) -> dict[str, Any]:
    reasons = " ".join(map(str, result.held))
    return _without_score(
        "Not final",
        "This grade is not final: your instructor has to look at this submission before it gets "
        "a score. That is not a 0. Your files and their time are kept. Tell your instructor.",
        f"{reasons}\nThe tests gave {result.score:g} / {result.max_score}. Look at the work, and "
        "give it a score by hand. Or download it, and use `course grade`.",
    )


def _without_score(title: str, to_student: str, to_staff: str) -> dict[str, Any]:
    """While one test is hidden, Gradescope shows the student no total."""
    staff = {"name": "For staff", "output": printable(to_staff), "visibility": "hidden"}
    tests = [{"name": title, "output": to_student}, staff]
    return {**_PLAIN, "output": to_student, "tests": [{**t, "status": "failed"} for t in tests]}


def results(stage: Stage, grade: Grade, show_hidden: bool = False) -> dict[str, Any]:
    """Return the results for one stage. A held grade has no score, so none is published."""
    if grade.stages[0].held:
        return _held(grade.stages[0])
    grade = grade.for_student()
    [result], notes, listed = grade.stages, list(grade.notes), rules(stage)
    scores = result.tasks or (0,) * len(stage.tasks)
    if show_hidden or not any(rule.hidden for rule in listed):
        pairs = zip(stage.tasks, scores, strict=True)
        tests = [_entry(task, listed, result, score, task.points) for task, score in pairs]
    else:
        tests = list(_hidden_apart(stage, listed, result, scores))
        # What is said of the stage as a whole, such as that it scored 0, covers hidden tests too.
        later = [note for note in notes if note.stage]
        notes = [note for note in notes if note not in later]
        first = next(test for test in tests if "visibility" in test)
        first["output"] = "\n".join([*map(str, later), first["output"]])
    return {**_PLAIN, "score": result.score, "output": "\n".join(map(str, notes)), "tests": tests}


def _hidden_apart(
    stage: Stage, listed: Sequence[Rule], result: StageGrade, scores: Sequence[float]
) -> Iterator[dict[str, Any]]:
    """Give a task's hidden tests their own entry. While one is hidden, so is the total."""
    visible = [rule for rule in listed if not rule.hidden]
    failed = {failure.id for failure in result.failures}
    passed = (
        CaseResult(r.id, "passed") for r in visible if result.handed_in and r.id not in failed
    )
    for shown, score in zip(score_stage(stage, passed, listed=visible).tasks, scores, strict=True):
        task = shown.task
        yield _entry(task, visible, result, shown.score, task.points - task.hidden_points)
        if hidden := [rule for rule in listed if rule.hidden and rule.task == task.number]:
            entry = _entry(task, hidden, result, tidy(score - shown.score), task.hidden_points)
            about = {"number": f"{task.number}.1", "name": f"{task.title} (hidden tests)"}
            yield {**entry, **about, "visibility": "after_published"}


def _entry(
    task: Task, listed: Sequence[Rule], result: StageGrade, score: float, maximum: int
) -> dict[str, Any]:
    failed = {failure.id: failure for failure in result.failures}
    lines = []
    for rule in listed if result.handed_in else ():
        if rule.task == task.number:
            failure = failed.get(rule.id)
            name = CaseResult(rule.id, "passed").sentence
            if rule.hidden:
                name += " (hidden)"
            lines.append(f"{'FAILED' if failure else 'passed'}  {name}")
            lines += indented(f"{failure.message}\n{failure.frames}" if failure else "")
    entry = {"number": str(task.number), "name": task.title, "output": "\n".join(lines)}
    return {**entry, "score": score, "max_score": maximum}


def indented(text: str) -> list[str]:
    """Return the lines of a message, set in under its heading."""
    return [f"        {line}" for line in text.strip().splitlines()]
