"""What a class's grades add up to: distributions, and what to teach again."""

import statistics
from bisect import insort
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from coursekit.model.course import Stage
from coursekit.model.scoring import tidy
from coursestaff.handback.mistakes import Mistake
from coursestaff.handback.sections import Outline, Section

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


def distribution(title: str, scores: Sequence[float], maximum: int) -> Distribution:
    """Summarise some scores."""
    bands = Counter(min(max(int(s * BANDS / (maximum or 1)), 0), BANDS - 1) for s in scores)
    median, mean = statistics.median(scores or [0]), statistics.fmean(scores or [0])
    counts, full = tuple(bands[n] for n in range(BANDS)), sum(s >= maximum for s in scores)
    return Distribution(title, maximum, counts, tidy(round(median, 1)), tidy(round(mean, 1)), full)


@dataclass
class Difficulty:
    """Something that students got wrong.

    Attributes:
        source: How it is known, such as "cause" or "hidden test".
        examples: What each of those students was told, by their place in the class.
        among: The students who could have got it wrong.
    """

    title: str
    source: str
    stages: list[Stage] = field(default_factory=list)
    examples: dict[int, str] = field(default_factory=dict)
    among: set[int] = field(default_factory=set)

    @property
    def label(self) -> str:
        """Its name in the list of filters."""
        about = filter(None, [*(stage.noun for stage in self.stages), self.source])
        return f"{self.title.rstrip('.')} ({', '.join(about)})"

    @property
    def percent(self) -> int:
        return round(100 * len(self.examples) / len(self.among))

    @property
    def example(self) -> str:
        """The commonest of the examples."""
        said = Counter(filter(None, self.examples.values()))
        return said.most_common(1)[0][0] if said else ""


@dataclass(frozen=True)
class Lessons:
    """What to teach again. Each list starts with what the most students got wrong."""

    mistakes: list[Difficulty]
    design: list[Difficulty]
    tasks: list[Difficulty]


@dataclass(frozen=True)
class _Sighting:
    """One student's share in a difficulty, which is known by its `key` and `title`."""

    key: Hashable
    title: str
    source: str
    example: str = ""
    is_from_graders: bool = False


def lessons(outline: Outline, students: Mapping[int, Sequence[Section]]) -> Lessons:
    """Count each student once in each. `students` are those with a submission of their own."""
    sections = [(n, s) for n, theirs in students.items() for s in theirs if s.result.handed_in]

    def who_could(stage: Stage, seen: _Sighting) -> set[int]:
        alike = ((n, s) for n, s in sections if s.stage is stage)
        return {n for n, s in alike if s.result.design or not seen.is_from_graders}

    def difficulties(sightings: Callable[[Section], Iterator[_Sighting]]) -> list[Difficulty]:
        found: dict[Hashable, Difficulty] = {}
        for n, section in sections:
            for each in sightings(section):
                new = Difficulty(each.title, each.source)
                difficulty = found.setdefault((each.key, each.title), new)
                difficulty.examples.setdefault(n, each.example)
                if section.stage not in difficulty.stages:
                    insort(difficulty.stages, section.stage, key=lambda stage: stage.position)
                    difficulty.among |= who_could(section.stage, each)
        return sorted(found.values(), key=lambda t: (-len(t.examples), t.stages[0].position))

    design = partial(_design, outline)
    return Lessons(difficulties(_causes), difficulties(design), difficulties(_tasks))


def _roots(section: Section) -> Iterator[Mistake]:
    """Yield a student's mistakes, less those that may be an earlier one seen from another test."""
    blamed: set[str] = set()
    for mistake in section.mistakes:
        first = mistake.first
        is_known = first.cause or mistake.load_error or mistake.is_unwritten
        is_apart = first.function and not first.other_places and first.function not in blamed
        if not first.hidden and (is_known or is_apart or not blamed):
            yield mistake
            if not mistake.is_unwritten:
                blamed.add(first.function)
    if all(each.hidden for each in section.failures):
        yield from (Mistake((each,)) for each in section.failures[:1])


def _causes(section: Section) -> Iterator[_Sighting]:
    stage = section.stage.name
    for mistake in _roots(section):
        first = mistake.first
        if mistake.load_error:
            yield _Sighting("load", mistake.title, "file does not load", first.message)
        elif mistake.is_unwritten:
            yield _Sighting(stage, mistake.title, "unwritten", first.message)
        elif first.cause:
            # A stage's own cause is named after its function. The others can occur in any stage.
            is_own = first.cause.isidentifier()
            words = first.cause.replace("_", " ") if is_own else first.cause
            yield _Sighting(is_own and stage, words[0].upper() + words[1:], "cause", first.message)
        else:
            source = "hidden test" if first.hidden else "test"
            yield _Sighting(first.id, first.rule, source, first.message)


def _design(outline: Outline, section: Section) -> Iterator[_Sighting]:
    stage, result = section.stage.name, section.result
    for verdict in (each for each in section.verdicts if each.mark.share < 1):
        yield _Sighting(
            (stage, "mark"), verdict.good, "graders", verdict.poor, is_from_graders=True
        )
    marked = {each.mark.name for each in section.verdicts}
    for finding in result.review.findings if result.review else ():
        if finding.rule not in marked:
            good = outline.criterion(stage, finding.rule).good
            yield _Sighting((stage, "review"), good, "automatic review", finding.message)


def _tasks(section: Section) -> Iterator[_Sighting]:
    failed = {each.task for each in section.failures}
    for task in (task for task, _ in section.tasks if task.number in failed):
        yield _Sighting(section.stage.name, f"Task {task.number}: {task.title}", "")
