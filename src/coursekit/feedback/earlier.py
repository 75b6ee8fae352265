"""Whether a failure uses the part of an earlier stage that fails its own tests."""

from collections.abc import Callable
from dataclasses import replace
from types import FrameType

from coursekit.feedback.failing_run import Surround
from coursekit.feedback.tracer import Tracer
from coursekit.model.course import Stage
from coursekit.model.scoring import CaseResult, StageScore


class _EarlierCalls(Tracer):
    """Notes what a case calls in the other stages, in the form of `CaseResult.earlier_calls`."""

    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self.names: set[str] = set()
        self._own = stage.name

    def follows(self, frame: FrameType) -> bool:
        match str(frame.f_globals.get("__name__")).split("."):
            case ["stages", stage, *_] if stage != self._own:
                self.names.add(f"{stage}.{frame.f_code.co_qualname}")
        return False


def with_earlier_calls(
    result: CaseResult, stage: Stage, run_case: Callable[[str, Surround], object]
) -> CaseResult:
    """Run a case again to fill in its `earlier_calls`. Unlike a trace, this has no longest case."""
    calls = _EarlierCalls(stage)
    run_case(result.id, calls.tracing)
    return replace(result, earlier_calls=tuple(sorted(calls.names)))


def is_own_fault(result: CaseResult, stage: Stage) -> bool:
    """Whether a failure plainly starts in its own stage, whatever the earlier ones do."""
    is_plain = result.status == "todo" or result.load_error or (result.stopped and result.cause)
    return bool(is_plain) and result.where.startswith(f"stages/{stage.name}/")


def uses_what_fails(result: CaseResult, earlier: StageScore) -> bool:
    """Whether a failure may have come from a task that an earlier stage has not finished."""
    name = earlier.stage.name
    if result.where.startswith(f"stages/{name}/"):
        return True
    if result.earlier_calls is None:
        return result.status != "todo" and not result.load_error
    sound = {each for task in earlier.tasks if task.status == "passed" for each in task.task.writes}
    unsound = tuple(
        f"{name}.{each}."
        for task in earlier.tasks
        if task.status != "passed"
        for each in (*task.task.writes, *task.task.designs)
        # Every use of a class calls its constructor, so one that passes some task is no evidence.
        if not (each.endswith(".__init__") and each in sound)
    )
    return any(f"{call}.".startswith(unsound) for call in result.earlier_calls)
