"""Stage 2. The tests see a deck as its users do: only through the cards that it deals."""

import random

import pytest

from coursekit.testing.checks import first_difference
from stages.s02_deck.deck import Deck

from .fairness import SHUFFLES, assert_fair, shuffled_places
from .helpers import NEW_DECK, assert_whole_deck, deal, shuffled_order, start


@pytest.mark.task(1)
def test_a_new_deck_deals_suit_by_suit_from_ace_to_king():
    deck = Deck()
    for number, expected in enumerate(NEW_DECK, start=1):
        [dealt] = deal(deck, 1, after=number - 1)
        assert dealt == expected, (
            f"Card {number} of a new deck was {dealt}. It should be {expected}."
        )


@pytest.mark.task(1)
def test_dealing_from_one_deck_leaves_another_alone():
    mine, yours = Deck(), Deck()
    deal(mine, 3)
    [dealt] = deal(yours, 1)
    assert dealt == "ace-clubs", (
        f"After 3 cards were dealt from one new deck, another began with {dealt}. "
        "It should begin with ace-clubs: each deck has its own cards and its own place in them."
    )


@pytest.mark.task(2)
@pytest.mark.parametrize(("dealt", "left"), [(0, 52), (1, 51), (13, 39), (51, 1), (52, 0)])
def test_the_length_of_a_deck_is_the_cards_left(dealt, left):
    deck = Deck()
    deal(deck, dealt)
    assert len(deck) == left, f"With {dealt} dealt, len(deck) was {len(deck)}. It should be {left}."


@pytest.mark.task(2)
@pytest.mark.parametrize(("dealt", "empty"), [(0, False), (51, False), (52, True)])
def test_a_deck_is_empty_only_after_its_last_card(dealt, empty):
    deck = Deck()
    deal(deck, dealt)
    answer = deck.empty()
    assert answer is empty, f"With {dealt} dealt, empty() was {answer!r}. It should be {empty}."


@pytest.mark.task(2)
@pytest.mark.parametrize("dealt", [5, 52])
def test_asking_whether_a_deck_is_empty_changes_nothing(dealt):
    deck = Deck()
    deal(deck, dealt)
    deck.empty()
    assert len(deck) == 52 - dealt, (
        f"After {dealt} cards and a call of empty(), len(deck) was {len(deck)}. "
        f"It should still be {52 - dealt}."
    )


@pytest.mark.task(3)
def test_a_shuffle_changes_the_order_and_keeps_the_cards():
    order = shuffled_order(Deck(random.Random(1)))
    assert_whole_deck(order, "The 52 cards dealt after shuffle()")
    assert order != NEW_DECK, (
        f"After shuffle(), the deck still dealt {start(order)} The order should have changed."
    )


@pytest.mark.task(3)
@pytest.mark.parametrize("dealt", [1, 20, 52])
def test_a_shuffle_gathers_the_dealt_cards(dealt):
    deck = Deck(random.Random(2))
    deal(deck, dealt)
    deck.shuffle()
    assert len(deck) == 52, (
        f"After dealing {dealt} and calling shuffle(), len(deck) was {len(deck)}. It should be 52."
    )
    assert_whole_deck(deal(deck, 52), f"The 52 cards after dealing {dealt} and calling shuffle()")
    deck.empty()  # An answer that was right before the shuffle must not be kept after it.
    deck.shuffle()
    deck.shuffle()
    left, empty = len(deck), deck.empty()
    assert (left, empty) == (52, False), (
        f"After dealing every card and calling shuffle() twice, len(deck) was {left} and "
        f"empty() was {empty!r}. They should be 52 and False."
    )


@pytest.mark.task(3)
def test_shuffling_one_deck_leaves_another_alone():
    mine, yours = Deck(random.Random(3)), Deck()
    mine.shuffle()
    order = deal(yours, 52)
    assert order == NEW_DECK, (
        "After one deck was shuffled, another deck was dealt, and "
        f"{first_difference(order, NEW_DECK, 'card')} Each deck needs a list of its own."
    )


@pytest.mark.task(3)
def test_every_order_is_equally_likely():
    assert_fair([shuffled_places(Deck(random.Random(seed))) for seed in range(SHUFFLES)])


@pytest.mark.task(4)
def test_the_seed_decides_the_shuffle():
    mine, yours = Deck(random.Random(7)), Deck(random.Random(7))
    first, second = shuffled_order(mine), shuffled_order(yours)
    assert first == second, (
        f"Two decks made with Deck(random.Random(7)) shuffled to {start(first)} and "
        f"{start(second)} They should match, if each shuffles with the rng that it was given."
    )
    third = shuffled_order(Deck(random.Random(8)))
    assert third != first, f"Seeds 7 and 8 both shuffled to {start(first)} They should differ."


@pytest.mark.task(4)
def test_a_deck_with_a_generator_stays_in_order_until_it_is_shuffled():
    order = deal(Deck(random.Random(7)), 52)
    assert order == NEW_DECK, (
        f"From Deck(random.Random(7)), {first_difference(order, NEW_DECK, 'card')} "
        "A deck stays in order until shuffle() is called."
    )


@pytest.mark.task(4)
def test_a_deck_with_a_generator_leaves_the_shared_one_alone():
    before = random.getstate()
    shuffled_order(Deck(random.Random(7)))
    untouched = random.getstate() == before
    assert untouched, (
        "Making and shuffling Deck(random.Random(7)) used the random module's shared generator. "
        "It should use only the rng that it was given."
    )


@pytest.mark.task(4)
def test_each_shuffle_of_a_deck_is_a_new_one():
    deck = Deck(random.Random(7))
    first, second = shuffled_order(deck), shuffled_order(deck)
    assert first != second, (
        f"Two shuffles in a row of Deck(random.Random(7)) both gave {start(first)} "
        "They should differ."
    )
    rng = random.Random(7)
    mine, yours = Deck(rng), Deck(rng)
    first, second = shuffled_order(mine), shuffled_order(yours)
    assert first != second, (
        f"Two decks that were given the same rng object both shuffled to {start(first)} "
        "They should differ: each should use that generator itself, and not a copy of it."
    )


@pytest.mark.task(4)
def test_decks_without_a_generator_shuffle_differently():
    first, second = shuffled_order(Deck()), shuffled_order(Deck())
    assert first != second, (
        f"Two decks made with Deck() both shuffled to {start(first)} "
        "They should differ, so a deck's own generator must not have a fixed seed."
    )


@pytest.mark.task(5)
def test_an_empty_deck_starts_afresh():
    deck = Deck(random.Random(4))
    deal(deck, 53)
    assert len(deck) == 51, (
        f"After 53 cards, len(deck) was {len(deck)}. It should be 51: a fresh 52, less one."
    )
    answer = deck.empty()
    assert answer is False, f"After 53 cards, empty() was {answer!r}. It should be False."


@pytest.mark.task(5)
def test_each_fresh_deck_is_whole_and_shuffled():
    deck = Deck(random.Random(5))
    orders = [deal(deck, 52)]
    for dealt in (52, 104):
        which, order = f"Cards {dealt + 1} to {dealt + 52}", deal(deck, 52, after=dealt)
        assert_whole_deck(order, which)
        assert order not in orders, (
            f"{which} repeated an earlier order, {start(order)} They should be newly shuffled."
        )
        orders.append(order)


@pytest.mark.task(5)
def test_the_seed_decides_the_fresh_deck_too():
    first = deal(Deck(random.Random(6)), 104)[52:]
    second = deal(Deck(random.Random(6)), 104)[52:]
    assert first == second, (
        f"From card 53, two decks made with Deck(random.Random(6)) dealt {start(first)} and "
        f"{start(second)} They should match: every shuffle uses the deck's rng."
    )
