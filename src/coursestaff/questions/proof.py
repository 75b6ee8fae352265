"""The part of `course verify` that tries a stage's questions.toml on its reference."""

import random
from collections.abc import Iterator

from coursekit.model.course import Course, Stage
from coursekit.model.errors import CourseError
from coursestaff.questions.bank import bank_file
from coursestaff.questions.topic import SLIPS, Topic
from coursestaff.sandbox.native import unconfined
from coursestaff.sandbox.temporary import private_folder

_DRAWS = 3


def problems(course: Course, stage: Stage) -> list[str]:
    """Say what is wrong with the stage's file. A stage need not have one."""
    if not bank_file(stage).is_file():
        return []
    with private_folder() as folder:
        try:
            topic = Topic.prepare(course, stage, folder, unconfined(), seed=0)
        except CourseError as error:
            return [str(error)]
        found = dict.fromkeys((*topic.problems, *_scenarios(topic)))
    return [f"instructor/questions.toml: {problem}" for problem in found]


def _scenarios(topic: Topic) -> Iterator[str]:
    bank, rng = topic.bank, random.Random(0)
    trials = {
        topic.trial(form): number
        for number, entry in enumerate(bank.scenario, 1)
        for form in bank.forms(entry, _DRAWS if entry.calls else 0, rng)
    }
    for number, seen in zip(trials.values(), topic.run(topic.reference, [*trials]), strict=True):
        if not seen.result or seen.raised(*SLIPS):
            outcome = seen.problem or seen.result or "its result is not short"
            yield f"scenario {number} is of no use on the reference: {outcome}."
    for entry in (*bank.scenario, *bank.rule):
        if entry.tests and entry.tests not in topic.stage.exercises:
            yield f"`tests` names {entry.tests}, which is not one of the stage's exercises."
