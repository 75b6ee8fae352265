"""Tells a fair shuffle from an unfair one, whatever the algorithm.

No single order is unfair, so we shuffle many new decks and count things whose average is known
for any fair shuffle. A count may stray 7 standard deviations from that average. A fair shuffle
strays further less than once in a billion runs; the usual faulty ones go far beyond.
"""

from collections import Counter
from itertools import pairwise
from math import sqrt

from .helpers import NEW_DECK, assert_whole_deck

SHUFFLES = 600
DEVIATIONS = 7
NEARBY = 14
OLD_PLACE = {name: place for place, name in enumerate(NEW_DECK)}


def assert_fair(orders):
    """Check many orders, each dealt from a new deck that was shuffled once."""
    assert_whole_deck(orders[0], "The 52 cards dealt after shuffle()")
    decks = [[OLD_PLACE[name] for name in order] for order in orders]

    def expect(what, count, average, variance):
        expected = average * len(decks)
        assert abs(count - expected) <= DEVIATIONS * sqrt(variance * len(decks)), (
            f"In {len(decks)} shuffles of a new deck, {what} {count} times. "
            f"With every order equally likely, that happens about {expected:.0f} times."
        )

    # A cut moves every card, but leaves neighbours together.
    together = sum(second == first + 1 for deck in decks for first, second in pairwise(deck))
    expect("a card was still followed by its old neighbour", together, 51 / 52, 1)

    # How far each card moved towards the bottom, going round to the top again after the last.
    moves = Counter((new - old) % 52 for deck in decks for new, old in enumerate(deck))

    # Sattolo's algorithm never lets a card stay put.
    expect("a card stayed in its old place", moves[0], 1, 1)

    # Swapping each card with any of the 52 makes the cards drift one way.
    variance = NEARBY * (52 - NEARBY) / 51
    for direction, step in (("earlier", -1), ("later", 1)):
        drifted = sum(moves[step * places % 52] for places in range(1, NEARBY + 1))
        expect(f"a card came out 1 to {NEARBY} places {direction}", drifted, NEARBY, variance)

    # A loop that stops one short leaves one place with too few visitors.
    for place, visitors in enumerate(zip(*decks, strict=True), start=1):
        different = len(set(visitors))
        assert different >= 45, (
            f"In {len(decks)} shuffles of a new deck, only {different} of the 52 cards ever came "
            f"out in place {place}. Any card should be able to land anywhere."
        )
