"""Shared by the tests of stage 8."""

import random
from collections import Counter
from itertools import pairwise, product

from coursekit.testing.checks import first_difference
from stages.s01_card.card import Card
from stages.s01_card.ranks import Rank, Suit
from stages.s02_deck.deck import Deck
from stages.s07_money.rules import Rules
from stages.s08_shoe.shoe import Shoe

NEW_DECK = [f"{rank.value}-{suit.value}" for suit in Suit for rank in Rank]


def new_shoe(decks=1, penetration=1.0, seed=1, on_shuffle=None):
    """Make a seeded shoe. Unless told otherwise, it is one deck with the cut card at the back."""
    return Shoe(Rules(decks=decks, penetration=penetration), random.Random(seed), on_shuffle)


def new_source(kind, seed=1):
    """Make a "Deck", or a "Shoe" of the same size."""
    return Deck(random.Random(seed)) if kind == "Deck" else new_shoe(seed=seed)


def draw(source, count, after=0):
    """Call next_card() some times, and return the cards' names. `after` counts earlier calls."""
    call = f"Dealing {count} cards in a row, call" if count > 1 and not after else "Call"
    method = f"{type(source).__name__}.next_card()"
    names = []
    for number in range(after + 1, after + count + 1):
        try:
            card = source.next_card()
        except IndexError as error:
            raise AssertionError(
                f"{call} {number} of {method} raised IndexError: {error}. It should return a Card."
            ) from error
        assert isinstance(card, Card), (
            f"{call} {number} of {method} returned {card!r}. It should return a Card."
        )
        names.append(card.show())
    return names


def play_round(shoe, count, after=0):
    """Deal some cards, end the round, and return the cards' names."""
    names = draw(shoe, count, after)
    shoe.end_round()
    return names


def assert_left(source, count, when):
    """Check how many cards are left."""
    kind = type(source).__name__
    assert len(source) == count, (
        f"{when}, the {kind}'s len was {len(source)}. It should be {count}."
    )


def assert_heard(heard, expected, when):
    """Check the number that each call of on_shuffle was given."""
    assert heard == expected, f"{when}, {first_difference(_calls(heard), _calls(expected), 'call')}"


def _calls(sizes):
    return [f"on_shuffle({size!r})" for size in sizes]


def assert_same_cards(names, expected, what):
    """Check that two runs of cards differ only in their order."""
    found, wanted = Counter(names), Counter(expected)
    for name in NEW_DECK:
        assert found[name] == wanted[name], (
            f"{what} included {found[name]} of {name}. They should include {wanted[name]}."
        )


def assert_mixed(names, before, what):
    """Check that some cards are not in their old order, forwards or backwards."""
    place = {name: number for number, name in enumerate(before)}
    together = sum(abs(place[a] - place[b]) == 1 for a, b in pairwise(names))
    assert together < len(names) / 2, (
        f"{what} came out with {together} of {len(names)} cards following an old neighbour. "
        "They should be shuffled."
    )


def assert_no_favourite_places(orders):
    """Check many orders of one deck: every card should be as likely in one place as in another.

    Cards and places are counted in fours, and the counts get Pearson's chi-squared test. A fair
    shuffle scores about 147, and over 290 less than once in a billion runs.
    """
    group = {name: number // 4 for number, name in enumerate(NEW_DECK)}
    counts = Counter(
        (group[name], place // 4) for order in orders for place, name in enumerate(order)
    )
    expected = len(orders) * 4 / 13
    cells = product(range(13), repeat=2)
    score = sum((counts[cell] - expected) ** 2 / expected for cell in cells)
    assert score < 290, (
        f"In {len(orders)} shuffles, some cards came out in some places far more often than in "
        "others. Every order should be equally likely, as it is with rng.shuffle."
    )


def assert_repeatable(deal_from, what):
    """Check that `deal_from(shoe)` depends on the shoe's own generator, and on nothing else."""
    shared = random.getstate()
    first, again, other = (deal_from(new_shoe(seed=seed)) for seed in (5, 5, 6))
    assert random.getstate() == shared, (
        f"For {what}, the shoe used the random module's shared generator. It should use only rng."
    )
    assert first == again, (
        f"With the same seed, two shoes differed in {what}. All randomness should come from rng."
    )
    assert first != other, f"With different seeds, two shoes agreed on {what}. They should differ."
