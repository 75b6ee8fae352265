"""Which generators an exam uses."""

import random
from collections.abc import Collection, Sequence

from coursekit.model.course import Course, Stage
from coursekit.model.errors import CourseError
from coursekit.model.files import read_text
from coursekit.practice.generators import Entry, read_entries

MINUTES = {"prints": 3, "picture": 2, "wrong line": 3, "order": 3, "design": 4, "write": 8}
"""How long each kind takes, which is also its points. These are estimates."""
_SLIDES = "docs/instructor/slides"


def points(entry: Entry) -> int:
    return MINUTES[entry.generator.kind]


def is_written(entry: Entry) -> bool:
    return entry.generator.kind == "write"


class Pool:
    """All the generators of some stages. `voted` has the ids of those that a lecture shows."""

    def __init__(self, course: Course, stages: Sequence[Stage], seed: int) -> None:
        self.entries = [each for stage in stages for each in read_entries(stage, with_staff=True)]
        slides = " ".join(map(read_text, (course.root / _SLIDES).glob("*.md"))).split()
        self.voted = {each.id for each in self.entries if each.id in slides}
        self._luck = {each.id: random.Random(f"{seed} {each.id}").random() for each in self.entries}

    def choose(self, minutes: int) -> list[Entry]:
        """Return generators with exactly so many points: by stage, with code to write last."""
        written = [each for each in self.entries if is_written(each)]
        short = [each for each in self.entries if not is_written(each)]
        possible = [
            count * MINUTES["write"]
            for count in range(len(written) + 1)
            if minutes - count * MINUTES["write"] in _totals(short)
        ]
        if not possible:
            totals = _totals(self.entries) - {0}
            if not totals:
                raise CourseError("These stages have no question generators. Give other --stages.")
            raise CourseError(
                f"No set of these stages' questions takes exactly {minutes} minutes. Give more "
                f"--stages, or --minutes {min(sorted(totals), key=lambda n: abs(n - minutes))}."
            )
        writing = min(possible, key=lambda each: abs(each - minutes / 3))
        chosen = self._filled([], written, writing)
        chosen = self._filled(chosen, short, minutes - writing)
        return sorted(chosen, key=lambda each: (is_written(each), each.stage.position))

    def replacement(
        self, old: Entry, name: str, kept: Sequence[Entry], rejected: Collection[Entry]
    ) -> Entry:
        """Return the generator of that name, or with no name the best that is left."""
        spare = [each for each in self.entries if each not in kept and points(each) == points(old)]
        fitting = [each for each in spare if (each.id == name if name else each not in rejected)]
        if fitting:
            return self._best(fitting, kept)
        if others := ", ".join(each.id for each in spare if each != old):
            raise CourseError(f"name a spare generator of {points(old)} points: {others}.")
        raise CourseError(f"no other generator of {points(old)} points is left. Add a stage.")

    def _filled(self, chosen: list[Entry], spare: list[Entry], wanted: int) -> list[Entry]:
        """Add the best generator after which the rest can still be exact, until it is."""
        if not wanted:
            return chosen
        staff = [each for each in spare if each.for_staff]
        usable = staff if wanted in _totals(staff) else spare
        fitting = [x for x in usable if wanted - points(x) in _totals(_without(x, usable))]
        best = self._best(fitting, chosen)
        return self._filled([*chosen, best], _without(best, usable), wanted - points(best))

    def _best(self, entries: Sequence[Entry], chosen: Sequence[Entry]) -> Entry:
        """Take the staff's first, then the stage with the fewest, then what repeats least."""

        def cost(entry: Entry) -> tuple[bool, int, int, float]:
            same_stage = sum(each.stage == entry.stage for each in chosen)
            same_idea = sum(each.generator.idea == entry.generator.idea for each in chosen)
            same_kind = sum(each.generator.kind == entry.generator.kind for each in chosen)
            repeats = same_idea + same_kind + (2 if entry.id in self.voted else 0)
            return not entry.for_staff, same_stage, repeats, self._luck[entry.id]

        return min(entries, key=cost)


def _totals(entries: Sequence[Entry]) -> set[int]:
    """Return every number of points that some of these add up to."""
    totals = {0}
    for each in map(points, entries):
        totals |= {total + each for total in totals}
    return totals


def _without(entry: Entry, entries: Sequence[Entry]) -> list[Entry]:
    return [each for each in entries if each is not entry]
