"""Which generators an exam uses."""

import random
from collections.abc import Collection, Sequence

from coursekit.model.course import Course, Stage
from coursekit.model.errors import CourseError
from coursekit.model.files import read_text
from coursekit.practice.generators import Entry, read_entries
from coursestaff.exams import LONGEST, SHORTEST

MINUTES = {"prints": 3, "picture": 2, "wrong line": 3, "order": 3, "design": 4, "write": 8}
"""How long each kind takes, which is also its points. These are estimates."""
_SLIDES = "docs/instructor/slides"
_TRIES = 10


def points(entry: Entry) -> int:
    return MINUTES[entry.generator.kind]


def _is_written(entry: Entry) -> bool:
    return entry.generator.kind == "write"


class Pool:
    """All the generators of some stages. `voted` has the ids of those that a lecture shows."""

    def __init__(self, course: Course, stages: Sequence[Stage], seed: int) -> None:
        self.entries = [each for stage in stages for each in read_entries(stage, with_staff=True)]
        if not self.entries:
            raise CourseError("These stages have no question generators. Give other --stages.")
        slides = " ".join(map(read_text, (course.root / _SLIDES).glob("*.md"))).split()
        self.voted = {each.id for each in self.entries if each.id in slides}
        rng = random.Random(str(seed))
        self._luck = {each.id: rng.randrange(3) for each in self.entries}
        self._orders = [rng.sample(self.entries, len(self.entries)) for _ in range(_TRIES)]

    def choose(self, minutes: int) -> list[Entry]:
        """Return generators with exactly so many points: by stage, with code to write last."""
        if not _can_make(minutes, self.entries):
            possible = (n for n in range(SHORTEST, LONGEST + 1) if _can_make(n, self.entries))
            nearest = min(possible, key=lambda n: abs(n - minutes), default=None)
            raise CourseError(
                f"No set of these stages' questions takes exactly {minutes} minutes. "
                f"Give more --stages{f', or --minutes {nearest}' if nearest else ''}."
            )
        best = min((self._one_try(order, minutes) for order in self._orders), key=self._cost)
        return sorted(best, key=lambda each: (_is_written(each), each.stage.position))

    def replacement(
        self, old: Entry, name: str, kept: Sequence[Entry], rejected: Collection[Entry]
    ) -> Entry:
        """Return the generator of that name, or with no name the best that is left."""
        spare = [x for x in self._orders[0] if x not in kept and points(x) == points(old)]
        fitting = [each for each in spare if (each.id == name if name else each not in rejected)]
        if fitting:
            return min(fitting, key=lambda each: self._cost_of_adding(each, kept))
        if others := ", ".join(sorted(each.id for each in spare if each != old)):
            raise CourseError(f"name a spare generator of {points(old)} points: {others}.")
        raise CourseError(f"no other generator of {points(old)} points is left. Add a stage.")

    def _one_try(self, entries: Sequence[Entry], minutes: int) -> list[Entry]:
        written = [each for each in entries if _is_written(each)]
        short = [each for each in entries if not _is_written(each)]
        splits = [
            n for n in range(minutes + 1) if _can_make(n, written) and _can_make(minutes - n, short)
        ]
        writing = min(splits, key=lambda n: abs(n - minutes / 3))
        return self._filled(self._filled([], written, writing), short, minutes - writing)

    def _filled(self, chosen: list[Entry], spare: list[Entry], wanted: int) -> list[Entry]:
        """Add the best generator after which the points can still be exact, until they are."""
        if not wanted:
            return chosen
        staff = [each for each in spare if each.for_staff]
        usable = staff if _can_make(wanted, staff) else spare
        ranked = sorted(usable, key=lambda each: self._cost_of_adding(each, chosen))
        best = next(x for x in ranked if _can_make(wanted - points(x), _without(x, usable)))
        return self._filled([*chosen, best], _without(best, usable), wanted - points(best))

    def _cost(self, entries: Sequence[Entry]) -> float:
        return sum(self._cost_of_adding(each, entries[:at]) for at, each in enumerate(entries))

    def _cost_of_adding(self, entry: Entry, chosen: Sequence[Entry]) -> float:
        """Count that students have seen it, and what it repeats. Luck makes seeds differ."""
        cost: float = self._luck[entry.id]
        if not entry.for_staff:
            cost += 1000
        if entry.id in self.voted:
            cost += 4
        for other in chosen:
            if other.stage.name == entry.stage.name:
                cost += points(other) * points(entry) / 2
            if other.generator.idea == entry.generator.idea:
                cost += 2
            if other.generator.kind == entry.generator.kind:
                cost += 0.5
        return cost


def _can_make(total: int, entries: Sequence[Entry]) -> bool:
    """Whether the points of some of these add up to `total`."""
    sums = 1  # Bit n is set if n points can be made.
    for each in entries:
        sums |= sums << points(each)
    return total >= 0 and bool(sums >> total & 1)


def _without(entry: Entry, entries: Sequence[Entry]) -> list[Entry]:
    return [each for each in entries if each is not entry]
