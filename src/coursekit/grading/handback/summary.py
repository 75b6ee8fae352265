"""What a class's grades add up to: distributions, and what to teach again."""

import statistics
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from coursekit.course import Stage, Task
from coursekit.grading.results import Failure, Grade
from coursekit.scoring import tidy

BANDS = 10


@dataclass(frozen=True)
class Distribution:
    """Scores in bands of a tenth of the maximum. The top band includes full marks."""

    title: str
    maximum: int
    counts: tuple[int, ...]
    median: float
    mean: float
    full_marks: int


@dataclass(frozen=True)
class Trouble:
    """A task, or one rule of it, that `failed` of those who handed in its stage got wrong."""

    stage: Stage
    task: Task
    failed: int
    of: int
    example: Failure | None = None

    @property
    def percent(self) -> int:
        return round(100 * self.failed / self.of)


def distribution(title: str, scores: Sequence[float], maximum: int) -> Distribution:
    """Summarise some scores."""
    bands = Counter(min(max(int(s * BANDS / (maximum or 1)), 0), BANDS - 1) for s in scores)
    median, mean = statistics.median(scores or [0]), statistics.fmean(scores or [0])
    counts, full = tuple(bands[n] for n in range(BANDS)), sum(s >= maximum for s in scores)
    return Distribution(title, maximum, counts, tidy(round(median, 1)), tidy(round(mean, 1)), full)


def troubles(
    stages: Mapping[str, Stage], grades: Sequence[Grade]
) -> tuple[list[Trouble], list[Trouble]]:
    """Return the tasks and the rules that anyone failed, the most often failed first."""
    handed_in: Counter[str] = Counter()
    tasks: Counter[tuple[str, int]] = Counter()
    rules: Counter[tuple[str, str]] = Counter()
    examples: dict[str, Failure] = {}
    for result in (result for grade in grades for result in grade.stages if result.handed_in):
        handed_in[result.stage] += 1
        tasks.update({(result.stage, failure.task) for failure in result.failures})
        for failure in result.failures:
            rules[result.stage, failure.id] += 1
            # A wrong answer shows more of the misunderstanding than an unwritten one.
            if failure.id not in examples or examples[failure.id].status == "todo":
                examples[failure.id] = failure

    def trouble(name: str, task: int, failed: int, example: Failure | None = None) -> Trouble:
        return Trouble(stages[name], stages[name].tasks[task - 1], failed, handed_in[name], example)

    def worst_first(each: Trouble) -> tuple[float, bool, int, int]:
        hidden = bool(each.example and each.example.hidden)
        return -each.failed / each.of, hidden, each.stage.number, each.task.number

    by_task = (trouble(name, task, n) for (name, task), n in tasks.items())
    by_rule = (trouble(name, examples[r].task, n, examples[r]) for (name, r), n in rules.items())
    return sorted(by_task, key=worst_first), sorted(by_rule, key=worst_first)
