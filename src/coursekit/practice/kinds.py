"""Makes one variant of each kind, from a generator whose names are filled in.

A maker returns None if these values give no fair question, and raises Invalid if the generator
itself is at fault.
"""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, permutations
from typing import TypeVar

from coursekit.model.records import Invalid
from coursekit.practice.drawing import as_text
from coursekit.practice.generators import Change, Design, Edits, Generator, Mistake
from coursekit.practice.objects import picture_of
from coursekit.practice.running import Outcome, edited, run
from coursekit.practice.variant import LETTERS, Choice, Part, Variant
from coursekit.syntax.edits import edits as edited_pieces

Item = TypeVar("Item")

_FEWEST_WRONG, _MOST_WRONG = 2, 3
_MOST_LINES_TO_ORDER, _MOST_ORDERS = 5, 130


def make(question: Generator, rng: random.Random) -> Variant | None:
    """Run what a question needs, and shuffle its choices."""
    texts = {key: getattr(question, key).strip("\n") for key in ("code", "calls", "answer")}
    variant = _MAKERS[question.kind](replace(question, **texts), rng)
    if variant and question.words:
        return replace(variant, parts=(Part("words", question.words), *variant.parts))
    return variant


def explanation(mistake: Mistake | Design) -> str:
    """Name a misconception, and correct it."""
    return f"You may think that {mistake.belief}. {mistake.truth}"


def _prints(question: Generator, rng: random.Random) -> Variant | None:
    ask = "What does this program print?"
    if question.raises:
        ask += " If an error stops it, the last line is the error's name."
    parts = Part("words", ask), Part("code", question.code)
    return _predict(question, parts, lambda outcome: Choice(outcome.text), rng)


def _picture(question: Generator, rng: random.Random) -> Variant | None:
    def drawn(outcome: Outcome) -> Choice:
        if missing := set(question.show) - outcome.names.keys():
            raise Invalid(f"`show` names `{min(missing)}`, which the code does not set.")
        picture = picture_of({name: outcome.names[name] for name in question.show})
        return Choice(as_text(picture), picture=picture)

    *others, last = (f"`{name}`" for name in question.show)
    names = f"{', '.join(others)} and {last}" if others else last
    ask = f"Which picture shows {names} when the program ends? Each box is one object."
    return _predict(question, (Part("words", ask), Part("code", question.code)), drawn, rng)


def _predict(
    question: Generator,
    parts: tuple[Part, ...],
    seen: Callable[[Outcome], Choice],
    rng: random.Random,
) -> Variant | None:
    """A wrong choice is what one mistake gives, or two together.

    Without those of two, the right choice would always be the one that is most like the others.
    """
    right = seen(_checked(question, question.code, "the code"))
    found, telling = {right.text: right}, []
    for mistake in _shuffled(question.mistake, rng):
        if (code := edited(question.code, mistake.edits)) is not None:
            choice = seen(_checked(question, code, f"the mistake {mistake.belief!r}"))
            if choice.text != right.text:
                telling.append(mistake)
                found.setdefault(choice.text, replace(choice, why=explanation(mistake)))
    for one, other in pairwise(telling[:_MOST_WRONG]):
        code = edited(question.code, one.edits + other.edits)
        if code and (outcome := run(code)).error_name in ("", *question.raises):
            why = f"This takes two mistakes. {explanation(one)} {explanation(other)}"
            found.setdefault((choice := seen(outcome)).text, replace(choice, why=why))
    wrong = [choice for choice in found.values() if choice is not right]
    return _with_choices(Variant(parts, question.why), right, wrong, rng)


def _wrong_line(question: Generator, rng: random.Random) -> Variant | None:
    """Each choice is a change to one line, so that running it shows whether it is the fix."""

    def result(code: str, what: str) -> str:
        return _checked(question, f"{code}\n{question.calls}", what).text

    at, bug = rng.choice(list(enumerate(question.bug, 1)))
    faulty, wanted = edited(question.code, bug.edits), result(question.code, "the code")
    if faulty is None or (actual := result(faulty, f"bug {at}")) == wanted:
        return None
    number, fix = _one_line(faulty, question.code, f"bug {at}")
    wrong: dict[int, Choice] = {}
    for mistake in _shuffled(question.mistake, rng):
        if code := edited(faulty, mistake.edits):
            what = f"the mistake {mistake.belief!r}"
            line, text = _one_line(faulty, code, what)
            if line != number and result(code, what) != wanted:
                wrong.setdefault(line, Choice(text, explanation(mistake)))
    parts = (
        Part("numbered", faulty),
        Part("words", "This example uses that code:"),
        Part("code", question.calls),
        Part("words", "The example should print:"),
        Part("output", wanted),
        Part("words", "But it gives:"),
        Part("output", actual),
        Part("words", "Which line is wrong? Choose the one replacement that fixes the example."),
    )
    variant = Variant(parts, bug.why, source=f"bug {at}")
    return _with_choices(variant, Choice(fix), list(wrong.values()), rng)


def _one_line(before: str, after: str, what: str) -> tuple[int, str]:
    """Return the number of the line that differs, and a choice's text for it."""
    old, new = before.split("\n"), after.split("\n")
    changed = [at for at, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]]
    if len(old) != len(new) or len(changed) != 1:
        raise Invalid(f"{what} must change exactly one line.")
    [at] = changed
    if _depth(old[at]) != _depth(new[at]):
        raise Invalid(f"{what} changes a line's indentation, which a choice cannot show.")
    return at + 1, f"Line {at + 1} should be:\n{new[at].strip()}"


def _order(question: Generator, rng: random.Random) -> Variant | None:
    """Every order is run, so each one that prints the same is accepted."""

    def program(lines: Iterable[str]) -> str:
        return "\n".join(filter(None, [question.code, *lines, calls]))

    lines = [line.strip("\n") for line in question.lines]
    ends_a_block = question.calls and _depth(lines[0]) and not _depth(question.calls)
    calls = f"\n{question.calls}" if ends_a_block else question.calls
    if len(lines) > _MOST_LINES_TO_ORDER:
        raise Invalid(f"give at most {_MOST_LINES_TO_ORDER} `lines`. One may hold several.")
    wanted, mistake = _checked(question, program(lines), "the code"), rng.choice(question.mistake)
    lures = [text for line in lines if (text := edited(line, mistake.edits))]
    if not lures or lures[0] in lines:
        return None
    choices = _shuffled([*map(Choice, lines), Choice(lures[0], explanation(mistake))], rng)
    texts = {letter: choice.text for letter, choice in zip(LETTERS, choices, strict=False)}
    lure = LETTERS[[choice.text for choice in choices].index(lures[0])]
    orders = ["".join(each) for each in permutations(texts, len(lines))]
    orders = [order for order in orders if _can_follow([texts[letter] for letter in order])]
    if len(orders) > _MOST_ORDERS:
        raise Invalid("its lines have too many orders to try. Join two of them into one.")
    right = [
        each for each in orders if run(program(map(texts.__getitem__, each))).text == wanted.text
    ]
    if any(lure in order or list(order) == sorted(order) for order in right):
        return None
    right.sort(key=lambda order: [texts[letter] for letter in order] != lines)
    gap = f"{' ' * _depth(lines[0])}# The lines go here."
    parts = (
        Part("code", program([gap])),
        Part("words", "The program must print:"),
        Part("output", wanted.text),
        Part(
            "words",
            f"Put {len(lines)} of these {len(choices)} pieces in order, to fill the gap. "
            "Each keeps its indentation. If several orders work, give any one.",
        ),
    )
    return Variant(parts, question.why, tuple(choices), tuple(right), source=wanted.text)


def _can_follow(pieces: Sequence[str]) -> bool:
    """Leave out the orders in which a line that ends in a colon has nothing under it."""
    for above, below in pairwise(pieces):
        last = above.rpartition("\n")[2]
        if "#" not in last and last.endswith(":") != (_depth(below) > _depth(last)):
            return False
    return True


def _design(question: Generator, rng: random.Random) -> Variant | None:
    change = rng.choice(question.change)
    designs = [replace(each, code=each.code.strip("\n")) for each in question.design]
    if change.edits.keys() != {each.name for each in designs} or len(designs) < 2:
        raise Invalid("each change needs `edits` for each design, and there must be two or more.")
    results, costs = zip(*(_cost(question, each, change) for each in designs), strict=True)
    if len(set(results)) > 1:
        raise Invalid(f"after the change {change.words!r}, the designs print {results}.")
    counts = [len(cost) for cost in costs]
    if counts.count(min(counts)) > 1:
        raise Invalid(f"no one design is the cheapest for the change {change.words!r}: {costs}.")
    best = counts.index(min(counts))
    said = [f"must edit `{'`, `'.join(cost)}`" if cost else "only add new code" for cost in costs]
    wrong = [
        Choice(each.code, f"{explanation(each)} In that design you {said[at]}.")
        for at, each in enumerate(designs)
        if at != best
    ]
    ask = (
        "Which design needs the fewest edits for this change? Each function, method or table "
        "that you must change is one edit. New ones do not count, but a new class may not take "
        "the place of an old one."
    )
    why = f"{change.why} In this design you {said[best]}."
    parts = Part("words", f"The change: {change.words}"), Part("words", ask)
    variant = Variant(parts, why, source=designs[best].name)
    return _with_choices(variant, Choice(designs[best].code), wrong, rng, fewest=1)


def _cost(question: Generator, design: Design, change: Change) -> tuple[str, list[str]]:
    """Make a change. Return what its calls print, and the pieces that had to be edited."""
    edits, what = change.edits[design.name], f"{design.name!r}, for the change {change.words!r},"
    if (after := edited(design.code, edits)) is None:
        raise Invalid(f"the design {what} lacks the old text of an edit.")
    result = _checked(question, f"{after}\n{change.calls}", f"the design {what}").text
    for old, code in _missing_one_place(design.code, edits):
        if code and run(f"{code}\n{change.calls}").text == result:
            raise Invalid(
                f"the design {what} has an edit that `calls` does not need: {old!r}, in at "
                "least one place. Leave that place alone, or let `calls` use it."
            )
    found = edited_pieces({"design.py": design.code}, {"design.py": after})
    return result, [each.name for each in found if each.how != "added"]


def _missing_one_place(code: str, edits: Edits) -> Iterator[tuple[str, str | None]]:
    """Yield each old text, with the code that is edited everywhere but in one of its places."""
    for at, (old, new) in enumerate(edits):
        around = (edited(code, edits[:at]) or "").split(old) if old else []
        for place in range(1, len(around)):
            partly = new.join(around[:place]) + old + new.join(around[place:])
            yield old, edited(partly, edits[at + 1 :])


def _write(question: Generator, rng: random.Random) -> Variant:
    whole = "\n".join([question.code, question.answer, question.calls])
    parts = (
        *([Part("code", question.code)] if question.code else []),
        Part("words", "With your code, this example:"),
        Part("code", question.calls),
        Part("words", "must print:"),
        Part("output", _checked(question, whole, "the answer").text),
    )
    return Variant(parts, question.why, model=question.answer, rubric=question.rubric)


def _with_choices(
    variant: Variant,
    right: Choice,
    wrong: Sequence[Choice],
    rng: random.Random,
    fewest: int = _FEWEST_WRONG,
) -> Variant | None:
    if len(wrong) < fewest:
        return None
    choices = _shuffled([right, *_shuffled(wrong, rng)[:_MOST_WRONG]], rng)
    return replace(variant, choices=tuple(choices), answers=(LETTERS[choices.index(right)],))


def _checked(question: Generator, code: str, what: str) -> Outcome:
    """An error that nobody meant would become an answer, so each one must be declared."""
    outcome = run(code)
    if outcome.error_name not in ("", *question.raises):
        raise Invalid(
            f"{what} gives {outcome.error_name}: {outcome.error}. Fix it. If the question is about "
            f"that error, add {outcome.error_name!r} to `raises`. The program was:\n{code}"
        )
    return outcome


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _shuffled(items: Sequence[Item], rng: random.Random) -> list[Item]:
    return rng.sample(items, len(items))


_MAKERS: dict[str, Callable[[Generator, random.Random], Variant | None]] = {
    "prints": _prints,
    "picture": _picture,
    "wrong line": _wrong_line,
    "order": _order,
    "design": _design,
    "write": _write,
}
