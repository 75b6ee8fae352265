"""Stacks a deck, plays it through play_eights, and compares the record."""

import inspect
import re

from coursekit.testing.checks import first_difference, to_do
from stages.lab_capstone.eights import play_eights
from stages.s01_card.notation import cards

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus")
_CODE = re.compile(r"\b(?:[2-9AJQK]|10)[CDHS]\b")


def play(names, deck, hand_size=None, **options):
    """Call play_eights, and return its record."""
    __tracebackhide__ = True
    parameters = inspect.signature(play_eights).parameters.values()
    for option in options:
        if not any(each.name == option or each.kind is each.VAR_KEYWORD for each in parameters):
            to_do(
                f"play_eights has no parameter `{option}` yet. Add it, as this task says.",
                "eights.py",
                "play_eights",
            )
    if hand_size is not None:
        options["hand_size"] = hand_size
    return play_eights(names, deck, **options)


def lines_of(record):
    """Return the record, once sure that it is lines of text."""
    __tracebackhide__ = True
    assert isinstance(record, list | tuple) and all(isinstance(line, str) for line in record), (
        f"play_eights returned {record!r}. It should return a list of strings."
    )
    return list(record)


def assert_record(record, expected, game, *, whole=False):
    """Require the record to begin with the expected lines, or with `whole` to have no others.

    In `expected`, commas separate the lines, and 5H stands for 5-hearts.
    """
    __tracebackhide__ = True
    spelled = _CODE.sub(lambda code: str(cards(code[0])[0]), expected)
    wanted = [line.strip() for line in spelled.split(",")]
    found = lines_of(record) if whole else lines_of(record)[: len(wanted)]
    same = 0
    while same < min(len(found), len(wanted)) and plain(found[same]) == plain(wanted[same]):
        same += 1
    if same == len(found) == len(wanted):
        return
    quoted = [repr(line) for line in wanted]
    difference = first_difference([*quoted[:same], *map(repr, found[same:])], quoted, "line")
    before = f" The line before it was right: {found[same - 1]!r}." if same else ""
    raise AssertionError(f"With {game}, {difference}{before}")


def assert_game(hands, starter, stock, expected, *, whole=False, **options):
    """Stack a deck to give these hands, such as "5H 9C / KD 2S", and check what follows.

    `expected` begins after the line about the starter.
    """
    __tracebackhide__ = True
    held = [hand.strip() for hand in hands.split("/")]
    names = list(NAMES[: len(held)])
    rounds = list(zip(*map(cards, held), strict=True))
    deck = [card for dealt in rounds for card in dealt] + cards(f"{starter} {stock}")
    parts = [f"{name} holding {hand}" for name, hand in zip(names, held, strict=True)]
    parts += [f"{option}={_shown(value)}" for option, value in options.items()]
    game = f"{', '.join(parts)}, the starter {starter} and "
    game += f"the stock {stock}" if stock else "no stock"
    record = play(names, deck, len(rounds), **options)
    assert_record(record, f"The starter is {starter}, {expected}", game, whole=whole)


def plain(line):
    """Letter case, extra spaces and a final full stop make no difference."""
    return " ".join(line.lower().split()).removesuffix(".")


def _shown(mapping):
    pairs = (f"{k!r}: {v!r}" if isinstance(k, str) else f"{k}: {v!r}" for k, v in mapping.items())
    return f"{{{', '.join(pairs)}}}"
