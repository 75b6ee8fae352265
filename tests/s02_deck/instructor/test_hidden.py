"""The rules of stage 2, with other seeds and longer runs."""

import random

import pytest

from stages.s02_deck.deck import Deck

from ..fairness import SHUFFLES, assert_fair, shuffled_places
from ..helpers import NEW_DECK, assert_whole_deck, deal, deal_cards, shuffled_order, start


@pytest.mark.task(1)
def test_decks_dealt_in_turn_each_keep_their_own_place():
    decks = [Deck(), Deck(), Deck()]
    for number, expected in enumerate(NEW_DECK, start=1):
        dealt = [name for deck in decks for name in deal(deck, 1)]
        assert dealt == [expected] * 3, (
            f"Dealing from three new decks in turn, card {number} of each was {dealt}. "
            f"All should be {expected}."
        )


@pytest.mark.task(2)
def test_the_count_is_right_after_every_card():
    deck = Deck()
    for left in range(51, -1, -1):
        deal(deck, 1)
        answers = (deck.empty(), len(deck))
        assert answers == (left == 0, left), (
            f"With {52 - left} dealt, empty() and len(deck) gave {answers!r}. "
            f"They should give {(left == 0, left)}."
        )


@pytest.mark.task(3)
def test_every_shuffle_gathers_all_52_cards():
    deck = Deck(random.Random(31))
    for dealt in (0, 7, 33, 51):
        deck.shuffle()
        deal(deck, dealt)
        order = shuffled_order(deck)
        assert_whole_deck(order, f"The 52 cards after dealing {dealt} and calling shuffle()")


@pytest.mark.task(3)
def test_a_partly_dealt_deck_shuffles_fairly():
    decks = [Deck(random.Random(10_000 + seed)) for seed in range(SHUFFLES)]
    for deck in decks:
        deal_cards(deck, 5)
    assert_fair([shuffled_places(deck) for deck in decks])


@pytest.mark.task(4)
@pytest.mark.parametrize("seed", [0, 99, 123_456])
def test_a_seed_repeats_a_whole_series_of_shuffles(seed):
    mine, yours, bystander = Deck(random.Random(seed)), Deck(random.Random(seed)), Deck()
    seen = [NEW_DECK]
    for number in range(1, 4):
        first = shuffled_order(mine)
        bystander.shuffle()
        second = shuffled_order(yours)
        assert first == second, (
            f"Shuffle {number} of two decks seeded with {seed} gave {start(first)} and "
            f"{start(second)} They should match."
        )
        assert first not in seen, (
            f"Shuffle {number} of a deck seeded with {seed} repeated {start(first)} "
            "It should give a new order."
        )
        seen.append(first)


@pytest.mark.task(5)
def test_a_deck_deals_whole_shuffled_decks_without_end():
    deck = Deck(random.Random(55))
    seen = [NEW_DECK, shuffled_order(deck)]
    for number in range(1, 11):
        order = deal(deck, 52)
        assert_whole_deck(order, f"The cards of fresh deck {number}")
        assert order not in seen, (
            f"Fresh deck {number} repeated the order {start(order)} It should be newly shuffled."
        )
        assert deck.empty() is True, (
            f"After all of fresh deck {number}, empty() was {deck.empty()!r}. It should be True."
        )
        seen.append(order)


@pytest.mark.task(5)
def test_a_seed_repeats_a_long_game():
    mine, yours = Deck(random.Random(56)), Deck(random.Random(56))
    for number, (first, second) in enumerate(zip(deal(mine, 300), deal(yours, 300), strict=True)):
        assert first == second, (
            f"Card {number + 1} of two decks seeded with 56 was {first} and {second}. "
            "They should match."
        )
