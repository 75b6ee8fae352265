"""Refuses to score with a course that has lost some of its tests."""

from coursekit.model import workspace
from coursekit.model.course import Course, Stage
from coursekit.model.errors import BrokenCourse
from coursekit.model.manifest import read_manifest
from coursekit.model.outline import Rule, rules

_RESTORE = "Restore the tests, with `git restore tests` or `course update`, and try again."


def require_every_suite(course: Course) -> None:
    """Make sure that each stage which was handed out still has its folder of tests."""
    handed_out = {path.split("/")[1] for path in workspace.stubs(course.root)}
    if lost := handed_out - {stage.name for stage in course.assignments}:
        raise BrokenCourse(
            f"tests/{min(lost)}/stage.toml is missing from {course.root}. {_RESTORE}"
        )
    if not course.assignments:
        raise BrokenCourse(f"There is no stage in {course.root / 'tests'}. {_RESTORE}")


def required_rules(stage: Stage, *, hidden: bool = False) -> list[Rule]:
    """Return a stage's rules, once sure that every task has its own. Grading needs `hidden`."""
    manifest = read_manifest(stage.root)
    for path in manifest.files if manifest else ():
        is_ours = path.startswith(f"tests/{stage.name}/") and path.endswith(".py")
        if is_ours and not (stage.root / path).is_file():
            raise BrokenCourse(f"{path} is missing from {stage.root}. {_RESTORE}")
    listed = rules(stage)
    for rule in listed:
        if not 0 < rule.task <= len(stage.tasks):
            raise BrokenCourse(
                f"{rule.id} is for task {rule.task}, which stage.toml does not have."
            )
    for task in stage.tasks:
        kinds = {rule.hidden for rule in listed if rule.task == task.number}
        if False not in kinds and task.points > task.hidden_points and not task.held_back:
            raise BrokenCourse(f"{stage.suite} has no test for task {task.number}. {_RESTORE}")
        if hidden and task.hidden_points and True not in kinds:
            raise BrokenCourse(
                f"{stage.instructor} has no test for the hidden points of task {task.number}. "
                "Grade in the full course, and not in a release."
            )
    return listed
