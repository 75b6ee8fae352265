"""Ways to answer without reading the question, and a set of variants on which none of them pays."""

import random
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import cycle
from math import fsum

from coursekit.practice.variant import LETTERS, Variant

_WORD = re.compile(r"\w+|\S")
_ROUNDING = 1e-9
_FIRST = "the first choice"
_SAME_ANSWER = "giving the same answer every time"
_MOST_FOR_ONE_ANSWER = 0.5


def gains(variants: Sequence[Variant]) -> dict[str, list[float]]:
    """Return what each way of guessing wins on each variant, beyond what chance would.

    One answer may be right in half of the variants, so that way has to beat a half.
    """
    sources = [each.source or each.answer_text for each in variants]
    [(commonest, _)] = Counter(sources).most_common(1)
    found = {_SAME_ANSWER: [(each == commonest) - _MOST_FOR_ONE_ANSWER for each in sources]}
    if variants[0].letters_wanted != 1:
        return found
    offered = Counter(choice.text for each in variants for choice in each.choices)
    guessers: dict[str, Callable[[tuple[str, ...]], Sequence[float]]] = {
        "the longest choice": lambda texts: [len(text) for text in texts],
        "the shortest choice": lambda texts: [-len(text) for text in texts],
        _FIRST: lambda texts: range(0, -len(texts), -1),
        "the commonest choice": lambda texts: [offered[text] for text in texts],
    }
    if not variants[0].source:  # The choices are results, and each mistake alters the right one.
        guessers["the choice that is most like the others"] = _likeness
    for name, liking in guessers.items():
        found[f"taking {name}"] = [_gain(each, liking) for each in variants]
    return found


def without_guessable(variants: Sequence[Variant], fewest: int) -> tuple[list[Variant], str]:
    """Drop the variants that help guessers most, until no guesser beats chance.

    If fewer than `fewest` would be left, stop, and also return the way of guessing that pays.
    """
    kept, strongest = list(variants), ""
    while True:
        won = gains(kept)
        won.pop(f"taking {_FIRST}", None)  # Dropping for this would favour the other letters.
        # `sum` rounds differently from Python 3.12, which would give a seed other variants.
        leads = {name: fsum(each) for name, each in won.items() if fsum(each) > _ROUNDING}
        if not leads:
            return kept, ""
        strongest = strongest or max(leads, key=leads.__getitem__)
        if len(kept) <= fewest:
            return kept, strongest
        harm = [fsum(won[n][at] * lead for n, lead in leads.items()) for at in range(len(kept))]
        del kept[harm.index(max(harm))]


def dealt_evenly(variants: Sequence[Variant], rng: random.Random) -> list[Variant]:
    """Move the right choices, so that each letter takes its turn at being right."""
    turns: dict[int, Iterator[int]] = {}
    dealt = []
    for variant in variants:
        if variant.letters_wanted == 1:
            choices, count = list(variant.choices), len(variant.choices)
            place = next(turns.setdefault(count, cycle(rng.sample(range(count), count))))
            choices.insert(place, choices.pop(LETTERS.index(variant.answers[0])))
            variant = replace(variant, choices=tuple(choices), answers=(LETTERS[place],))
        dealt.append(variant)
    return dealt


def _gain(variant: Variant, liking: Callable[[tuple[str, ...]], Sequence[float]]) -> float:
    """A guesser who likes several choices equally takes one of them by chance."""
    scores = liking(tuple(choice.text for choice in variant.choices))
    best = max(scores)
    taken = [letter for letter, n in zip(variant.lettered, scores, strict=True) if n == best]
    return (variant.answers[0] in taken) / len(taken) - 1 / len(scores)


@lru_cache(maxsize=1024)
def _likeness(texts: tuple[str, ...]) -> list[int]:
    """Count the words that each choice has in the same place as another."""
    places = [
        {
            (row, at, word)
            for row, line in enumerate(text.split("\n"))
            for at, word in enumerate(_WORD.findall(line))
        }
        for text in texts
    ]
    return [sum(len(one & other) for other in places if other is not one) for one in places]
