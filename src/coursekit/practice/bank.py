"""From a generator and a seed to its variants. Everything that asks a question starts here."""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from coursekit.model.errors import CourseError
from coursekit.model.records import Invalid
from coursekit.practice.generators import Entry, Generator
from coursekit.practice.guessing import dealt_evenly, without_guessable
from coursekit.practice.kinds import make
from coursekit.practice.picks import Draw
from coursekit.practice.variant import Variant

FEWEST = 20
_AT_A_TIME, _MOST_DRAWS, _MOST_MADE = 5, 400, 120


class Unfair(CourseError):
    """The draws of one seed gave too few variants, or too few on which guessing fails."""


def variants(entry: Entry, seed: int) -> list[Variant]:
    """Return 20 or more different variants, in no special order. A seed always gives the same.

    An unlucky seed may find no fair set. It then shuffles that of seed 0, which `verify` proves.
    """
    try:
        kept = fair_set(entry, seed)
    except Unfair:
        kept = fair_set(entry, 0)
    return random.Random(f"{seed} {entry.id}").sample(kept, len(kept))


def fair_set(entry: Entry, seed: int) -> list[Variant]:
    """Return a seed's own variants, on which no guesser beats chance."""
    place = f"{entry.file}: question {entry.generator.name!r}"
    rng = random.Random(f"{seed} {entry.id}")
    try:
        return dealt_evenly(_fair(_different(entry.generator, rng), place), rng)
    except Invalid as error:
        raise CourseError(f"{place}: {error}") from error


def _fair(fresh: Iterator[Variant], place: str) -> list[Variant]:
    made = list(islice(fresh, FEWEST))
    if len(made) < FEWEST:
        raise Unfair(
            f"{place}: it makes {len(made)} different variants, and needs {FEWEST}. Give `pick` "
            "more values. A variant counts only if its mistakes change the result: most kinds "
            "need two that change it in different ways."
        )
    while True:
        kept, guess = without_guessable(made, FEWEST)
        if not guess:
            return kept
        if len(made) >= _MOST_MADE or not (more := list(islice(fresh, _AT_A_TIME))):
            raise Unfair(
                f"{place}: {guess} does better than chance. Add variants in which that fails: "
                "let `pick` vary the line that decides the answer, or add a mistake."
            )
        made += more


def _different(generator: Generator, rng: random.Random) -> Iterator[Variant]:
    seen = set()
    for _ in range(_MOST_DRAWS):
        draw = Draw(generator.pick, rng)
        variant = make(draw.fill(generator), rng)
        if variant and (asked := (variant.parts, variant.answer_text)) not in seen:
            seen.add(asked)
            yield replace(variant, picked=draw.taken)
