"""How often a guesser is right on the stages' questions, on seeds that `course verify` never uses.

python benchmarks/guessing.py [SEEDS]
"""

import sys
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from coursekit.model.course import load_course
from coursekit.model.errors import CourseError
from coursekit.practice.bank import fair_set
from coursekit.practice.generators import read_entries
from coursekit.practice.guessing import gains

FIRST_SEED = 1000
NOT_FILTERED: dict[str, Callable[[Sequence[str]], Sequence[float]]] = {
    "the last choice": lambda texts: range(len(texts)),
    "the choice with most lines": lambda texts: [text.count("\n") for text in texts],
    "a choice with no error": lambda texts: ["Error" not in text for text in texts],
    "the first in alphabetical order": lambda texts: [-sorted(texts).index(t) for t in texts],
    "a choice of middling length": lambda texts: [
        min(map(len, texts)) < len(text) < max(map(len, texts)) for text in texts
    ],
}


def main(seeds: int) -> None:
    course = load_course(Path(__file__).parents[1])
    entries = [each for stage in course.stages for each in read_entries(stage, with_staff=True)]
    won: dict[str, float] = Counter()
    asked, chance, sets, unlucky = 0, 0.0, 0, 0
    for entry in (each for each in entries if each.generator.kind not in ("order", "write")):
        for seed in range(FIRST_SEED, FIRST_SEED + seeds):
            sets += 1
            try:
                made = fair_set(entry, seed)
            except CourseError as error:
                unlucky += 1
                print(f"Seed {seed}: {error}")
                continue
            for name, each in gains(made).items():
                won[name] += sum(each)
            for variant in made:
                texts = [choice.text for choice in variant.choices]
                asked, chance = asked + 1, chance + 1 / len(texts)
                for name, liking in NOT_FILTERED.items():
                    likes = liking(texts)
                    taken = [text for at, text in enumerate(texts) if likes[at] == max(likes)]
                    hit = (variant.answer_text in taken) / len(taken)
                    won[f"taking {name} (not filtered)"] += hit - 1 / len(texts)
    print(f"{len(entries)} generators. {unlucky} of {sets} sets could not be made.")
    print(f"{asked} variants with choices. Chance: {chance / asked:.1%}")
    for name, gain in won.items():
        if name.startswith("taking"):
            print(f"{(chance + gain) / asked:6.1%}  {name}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10)
