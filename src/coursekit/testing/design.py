"""For a lab whose tasks ask for a sound design: assertions on what `course review` says."""

from dataclasses import replace
from pathlib import Path

import pytest

from coursekit.model.course import find_root, load_course
from coursekit.model.criteria import Criterion
from coursekit.model.errors import BrokenCourse
from coursekit.review.reviewer import import_exercises, review


def assert_no_comment(test_file: str, *names: str, check: str = "") -> None:
    """Require that these criteria raise no comment. The first comment is the failure's message.

    Only a criterion's `check` counts. Those in its `also` give advice, and cost no points.

    Args:
        test_file: The test's own `__file__`, which says what stage this is.
        names: Criteria of that stage that have a check. With none, all of those.
        check: Count this check of the criteria, from their `also`, in place of their own.
    """
    __tracebackhide__ = True
    path = Path(test_file).resolve()
    root = find_root(path.parent)
    stages = load_course(root).assignments if root else ()
    stage = next((each for each in stages if path.is_relative_to(each.suite)), None)
    if stage is None:
        raise BrokenCourse(f"{test_file} is in no stage's suite. Pass the test's `__file__`.")
    checked = {each.name: each for each in stage.criteria if each.check}
    if not checked:
        raise BrokenCourse(f"{stage.heading} has no criterion with a check.")
    if unknown := [name for name in names if name not in checked]:
        raise BrokenCourse(f"{stage.heading} has no criterion {unknown[0]!r} with a check.")
    chosen = [checked[name] for name in names or checked]
    if check and not all(check in each.also for each in chosen):
        raise BrokenCourse(f"In {stage.heading}, a criterion has no {check!r} in its `also`.")
    import_exercises(stage)
    if findings := review(stage, [_with_one_check(each, check) for each in chosen]).findings:
        first = findings[0]
        pytest.fail(f"{first.file}:{first.line}: {first.message} See {first.lesson}")


def _with_one_check(criterion: Criterion, check: str) -> Criterion:
    if not check:
        return replace(criterion, also={})
    scope = {key: value for key, value in criterion.settings.items() if key in ("only", "skip")}
    return replace(criterion, check=check, settings={**scope, **criterion.also[check]}, also={})
