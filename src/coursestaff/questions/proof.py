"""The part of `course verify` that tries a stage's questions.toml on its reference."""

import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from coursekit.model.course import Course, Stage
from coursekit.model.errors import CourseError
from coursestaff.questions.bank import bank_file
from coursestaff.questions.topic import Topic
from coursestaff.sandbox.native import unconfined

_SLIPS = ("NameError", "AttributeError", "AssertionError")
_DRAWS = 3


def problems(course: Course, stage: Stage) -> list[str]:
    """Say what is wrong with the stage's file. A stage need not have one."""
    if not bank_file(stage).is_file():
        return []
    with tempfile.TemporaryDirectory(prefix="course-", ignore_cleanup_errors=True) as folder:
        try:
            topic = Topic.prepare(course, stage, Path(folder).resolve(), unconfined(), seed=0)
        except CourseError as error:
            return [str(error)]
        found = dict.fromkeys((*topic.problems, *_scenarios(topic)))
    return [f"instructor/questions.toml: {problem}" for problem in found]


def _scenarios(topic: Topic) -> Iterator[str]:
    bank, rng = topic.bank, random.Random(0)
    trials = {
        topic.trial(entry.filled(bank.picks, rng)): number
        for number, entry in enumerate(bank.scenarios, 1)
        for _ in range(_DRAWS if entry.calls else 0)
    }
    for number, seen in zip(trials.values(), topic.run(topic.reference, [*trials]), strict=True):
        if not seen.result or seen.raised(*_SLIPS):
            outcome = seen.problem or seen.result or "its result is not short"
            yield f"scenario {number} is of no use on the reference: {outcome}."
    for entry in (*bank.scenarios, *bank.rules):
        if entry.tests and entry.tests not in topic.stage.exercises:
            yield f"`tests` names {entry.tests}, which is not one of the stage's exercises."
