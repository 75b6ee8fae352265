"""The part of `course verify` that proves a stage's question generators, over many seeds.

Making a variant already proves that one choice is right, and runs every order of its lines.
"""

import random
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from coursekit.model.course import Stage
from coursekit.model.errors import CourseError
from coursekit.practice.bank import Unfair, fair_set
from coursekit.practice.generators import Entry, Generator, read_entries
from coursekit.practice.guessing import gains
from coursekit.practice.picks import Draw
from coursekit.practice.running import edited
from coursekit.practice.variant import Variant

MOST_LINES, MOST_LETTERS = 30, 60
"""The size of a program or a choice that a slide and a phone can show."""
_MOST_LEAD = 0.05
_DRAWS = 100


def problems(stage: Stage, seeds: int) -> list[str]:
    """Say what is wrong with the stage's generators. It need not have any."""
    try:
        entries = read_entries(stage, with_staff=True)
    except CourseError as error:
        return [str(error)]
    if not entries:
        return []
    found = []
    # A new Python has other hashes and addresses.
    with ProcessPoolExecutor(1, get_context("spawn")) as other:
        again = [other.submit(fair_set, entry, 0) for entry in entries]
        for entry, elsewhere in zip(entries, again, strict=True):
            try:
                made = [fair_set(entry, seed) for seed in range(seeds)]
                faults = list(_faults(entry, [each for some in made for each in some]))
                if elsewhere.result() != made[0]:
                    faults.append("it is not the same on each run. Print no set, and no chance.")
            except Unfair as error:
                faults = _mistyped_edits(entry.generator)
                if not faults:
                    found.append(str(error))
            except CourseError as error:
                faults = []
                found.append(str(error))
            found += [f"{entry.file}: question {entry.generator.name!r}: {f}" for f in faults]
    return found


def _mistyped_edits(generator: Generator) -> list[str]:
    """Name each mistake that never applies, which is the usual cause of too few variants."""
    rng, unused = random.Random(0), dict(enumerate(generator.mistake))
    for _ in range(_DRAWS):
        filled = Draw(generator.pick, rng).fill(generator)
        planted = [edited(filled.code, bug.edits) or "" for bug in filled.bug]
        for at, mistake in enumerate(filled.mistake):
            if any(edited(text, mistake.edits) for text in (filled.code, *filled.lines, *planted)):
                unused.pop(at, None)
    return [
        f"the mistake {mistake.belief!r} never applies. Copy its old text exactly from the code: "
        f"{', '.join(repr(old) for old, _ in mistake.edits)}."
        for mistake in unused.values()
    ]


def _faults(entry: Entry, made: Sequence[Variant]) -> Iterator[str]:
    for guess, won in gains(made).items():
        if sum(won) / len(made) > _MOST_LEAD:
            yield f"over all seeds, {guess} does better than chance. Give `pick` more values."
    explained = "\n".join({choice.why for each in made for choice in each.choices})
    for mistake in entry.generator.mistake:
        with_any_values = ".*".join(map(re.escape, re.split(r"\$\{?\w*\}?", mistake.belief)))
        if not re.search(with_any_values, explained):
            yield f"the mistake {mistake.belief!r} gives no wrong choice. Check its `edits`."
    picked = {item for each in made for item in each.picked}
    for name, items in entry.generator.pick.items():
        for at, item in enumerate(items):
            if isinstance(item, dict) and (name, at) not in picked:
                yield f"table {at + 1} of `{name}` is in no variant. Give it more wrong choices."
    planted = {each.source for each in made}
    for number, _ in enumerate(entry.generator.bug, 1):
        if f"bug {number}" not in planted:
            yield f"bug {number} is in no variant. Check its `edits`, and that `calls` shows it."
    texts = [part.text for each in made for part in each.parts if part.style != "words"]
    texts += [choice.text for each in made for choice in each.choices]
    if (lines := max(text.count("\n") + 1 for text in texts)) > MOST_LINES:
        yield f"it shows {lines} lines together. Keep to {MOST_LINES}."
    if len(line := max("\n".join(texts).split("\n"), key=len)) > MOST_LETTERS:
        yield f"keep each line to {MOST_LETTERS} characters: {line.strip()}"
