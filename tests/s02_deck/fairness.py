"""Tells a fair shuffle from an unfair one, whatever the algorithm.

No single order is unfair, so we shuffle many new decks and count things whose average is known
for any fair shuffle. A count may stray 7 standard deviations from that average. A fair shuffle
strays further less than once in a billion runs; the usual faulty ones go far beyond.
"""

from collections import Counter
from math import sqrt
from operator import attrgetter, countOf, sub

from stages.s01_card.ranks import Rank, Suit

from .helpers import NEW_DECK, assert_whole_deck, deal_cards

SHUFFLES = 600
DEVIATIONS = 7
NEARBY = 14

# Over 30,000 cards are looked up. An enum's `_name_` is much quicker to read than its `name`.
FACE = attrgetter("rank._name_", "suit._name_")
FACES = [(rank.name, suit.name) for suit in Suit for rank in Rank]
OLD_PLACE = {face: place for place, face in enumerate(FACES)}


def shuffled_places(deck):
    """Shuffle a deck and deal all of it. Return the place that each card has in a new deck."""
    deck.shuffle()
    return [OLD_PLACE[face] for face in map(FACE, deal_cards(deck, 52))]


def assert_fair(decks):
    """Check many results of `shuffled_places`, each from a new deck."""
    assert_whole_deck([NEW_DECK[old] for old in decks[0]], "The 52 cards dealt after shuffle()")
    # For each place, how often each card came out there.
    visits = [Counter(visitors) for visitors in zip(*decks, strict=True)]

    def expect(what, count, average, variance):
        expected = average * len(decks)
        assert abs(count - expected) <= DEVIATIONS * sqrt(variance * len(decks)), (
            f"In {len(decks)} shuffles of a new deck, {what} {count} times. "
            f"With every order equally likely, that happens about {expected:.0f} times."
        )

    # A cut moves every card, but leaves neighbours together.
    together = sum(countOf(map(sub, deck[1:], deck), 1) for deck in decks)
    expect("a card was still followed by its old neighbour", together, 51 / 52, 1)

    # How far each card moved towards the bottom, going round to the top again after the last.
    moves = [sum(visits[(old + step) % 52][old] for old in range(52)) for step in range(52)]

    # Sattolo's algorithm never lets a card stay put.
    expect("a card stayed in its old place", moves[0], 1, 1)

    # Swapping each card with any of the 52 makes the cards drift one way.
    variance = NEARBY * (52 - NEARBY) / 51
    for direction, step in (("earlier", -1), ("later", 1)):
        drifted = sum(moves[step * places % 52] for places in range(1, NEARBY + 1))
        expect(f"a card came out 1 to {NEARBY} places {direction}", drifted, NEARBY, variance)

    # A loop that stops one short leaves one place with too few visitors.
    for place, visitors in enumerate(visits, start=1):
        different = len(visitors)
        assert different >= 45, (
            f"In {len(decks)} shuffles of a new deck, only {different} of the 52 cards ever came "
            f"out in place {place}. Any card should be able to land anywhere."
        )
