"""An exam: its questions, and the variant of each that each version has."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mode

from coursekit.model.course import Course, Stage
from coursekit.model.errors import CourseError
from coursekit.practice.bank import variants
from coursekit.practice.generators import Entry
from coursekit.practice.variant import Variant
from coursestaff.exams.choosing import Pool, points


@dataclass(frozen=True)
class Request:
    """All that decides an exam, apart from the course itself."""

    stages: Sequence[Stage]
    minutes: int
    versions: int
    seed: int
    swaps: Sequence[str] = ()

    @property
    def options(self) -> list[str]:
        """The options that decide the questions. The swaps come last."""
        keys = ",".join(stage.key for stage in self.stages)
        first = [f"--stages {keys}", f"--minutes {self.minutes}", f"--seed {self.seed}"]
        return [*first, *(f"--swap {each}" for each in self.swaps)]

    @property
    def command(self) -> str:
        return f"course exam {' '.join(self.options)} --versions {self.versions}"


@dataclass(frozen=True)
class Question:
    """`on_paper` has a variant for each version. An LMS draws from all the `variants`."""

    entry: Entry
    variants: Sequence[Variant]
    on_paper: Sequence[Variant]

    @property
    def points(self) -> int:
        return points(self.entry)

    def rubric(self, variant: Variant) -> list[tuple[float, str]]:
        """Share the points among a rubric's lines, as evenly as half points allow."""
        halves, extra = divmod(2 * self.points, len(variant.rubric))
        return [
            ((halves + 1 if at < extra else halves) / 2, line)
            for at, line in enumerate(variant.rubric)
        ]


@dataclass(frozen=True)
class Exam:
    title: str
    request: Request
    questions: Sequence[Question]
    pool: Pool


def make_exam(course: Course, request: Request) -> Exam:
    """Swaps are made in a finished exam, so they cannot change another question."""
    pool = Pool(course, request.stages, request.seed)
    questions: list[Question] = []
    for entry in pool.choose(request.minutes):
        questions.append(_question(entry, request, questions, []))
    rejected = []
    for swap in request.swaps:
        found = re.fullmatch(r"([0-9]{1,3})(?:=(.+))?", swap)
        if not found or not 1 <= (number := int(found[1])) <= len(questions):
            raise CourseError(
                f"--swap cannot take {swap!r}. Give a question's number, from 1 to "
                f"{len(questions)}, and if you like a generator, as in 2=3/two-names."
            )
        before, old, after = questions[: number - 1], questions[number - 1], questions[number:]
        rejected.append(old.entry)
        kept = [each.entry for each in (*before, *after)]
        try:
            entry = pool.replacement(old.entry, found[2] or "", kept, rejected)
        except CourseError as error:
            raise CourseError(f"--swap {swap}: {error}") from error
        questions[number - 1] = _question(entry, request, before, after)
    return Exam(course.title, request, questions, pool)


def _question(
    entry: Entry, request: Request, before: Sequence[Question], after: Sequence[Question]
) -> Question:
    """Give each version a variant. A version never depends on those that come after it."""
    made = variants(entry, request.seed)
    usual = mode(map(_odds, made))
    taken: list[Variant] = []

    def cost(variant: Variant) -> tuple[int, bool, int, bool, int]:
        """Avoid a run, other odds, a neighbour's letter, a common letter, and the same answer."""
        above, below = ([each.on_paper[len(taken)] for each in side] for side in (before, after))
        letters = [each.answers[:1] for each in (*above, variant, *below)]
        return (
            sum(letters[at : at + 3] == [letter] * 3 for at, letter in enumerate(letters)),
            _odds(variant) != usual,
            sum(bool({*each.answers} & {*variant.answers}) for each in taken),
            letters.count(variant.answers[:1]) > len(letters) / 4 + 1,
            sum(_gist(each) == _gist(variant) for each in taken),
        )

    fresh = made[1:]  # With the same seed, a lecture's vote shows the first.
    for _ in range(request.versions):
        taken.append(min((each for each in fresh if each not in taken), key=cost))
    return Question(entry, made, taken)


def _odds(variant: Variant) -> tuple[int, int]:
    return len(variant.answers), len(variant.choices)


def _gist(variant: Variant) -> str:
    return variant.source or variant.answer_text
