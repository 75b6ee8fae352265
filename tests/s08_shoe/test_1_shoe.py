"""What a Shoe does that a Deck does not."""

import random
from collections.abc import Iterator
from itertools import islice

import pytest

from coursekit.testing.checks import first_difference
from stages.s07_money.rules import Rules
from stages.s08_shoe.shoe import Shoe

from .helpers import (
    NEW_DECK,
    assert_heard,
    assert_left,
    assert_mixed,
    assert_no_favourite_places,
    assert_repeatable,
    assert_same_cards,
    draw,
    new_shoe,
    play_round,
)


@pytest.mark.task(1)
@pytest.mark.parametrize("decks", [1, 2, 6, 8])
def test_a_shoe_holds_every_card_once_for_each_deck(decks):
    shoe = new_shoe(decks)
    assert_left(shoe, 52 * decks, f"When new, with decks={decks}")
    assert_same_cards(draw(shoe, 52 * decks), NEW_DECK * decks, f"With decks={decks}, the cards")


@pytest.mark.task(1)
def test_a_shoe_is_empty_when_its_last_card_is_dealt():
    shoe = new_shoe(2)
    for left in range(103, -1, -1):
        draw(shoe, 1, after=103 - left)
        answer = shoe.empty()
        assert answer is (left == 0), (
            f"With {left} of 104 cards left, empty() was {answer!r}. It should be {left == 0}."
        )
        assert_left(shoe, left, f"After dealing {104 - left} of 104 cards and asking empty()")


@pytest.mark.task(1)
def test_a_new_shoe_has_its_decks_shuffled_together():
    assert_mixed(draw(new_shoe(), 52), NEW_DECK, "A new shoe of one deck")
    assert len(set(draw(new_shoe(6), 52))) < 52, (
        "The first 52 cards of six decks were all different, as if the decks were stacked one "
        "on another. They should be shuffled together."
    )


@pytest.mark.task(1)
def test_the_generator_decides_the_order():
    assert_repeatable(lambda shoe: draw(shoe, 52), "the first 52 cards")


@pytest.mark.task(1)
def test_shoes_without_a_generator_are_independent():
    first, second = Shoe(Rules(decks=1)), Shoe(Rules(decks=1))
    dealt = draw(first, 52)
    assert_left(second, 52, "After dealing from another shoe")
    assert dealt != draw(second, 52), (
        "Two shoes made without rng dealt the same 52 cards in order. They should differ."
    )


@pytest.mark.task(2)
def test_a_loop_sees_the_cards_left_and_deals_none():
    shoe = new_shoe(2)
    draw(shoe, 10)
    seen = [str(card) for card in islice(shoe, 200)]
    assert_left(shoe, 94, "After a loop over a shoe of 94 cards")
    assert_same_cards(seen, draw(shoe, 94), "The cards that a loop saw in the shoe")
    orders = []
    for seed in (1, 2):
        shoe = new_shoe(seed=seed)
        list(islice(shoe, 200))
        orders.append(draw(shoe, 52))
    assert orders[0] != orders[1], (
        "After a loop over each, two shoes with different seeds dealt the same 52 cards in order. "
        "They should differ: a loop should not sort the shoe's own list."
    )


@pytest.mark.task(2)
def test_two_loops_over_a_shoe_keep_their_own_places():
    shoe = new_shoe()
    first, second = iter(shoe), iter(shoe)
    counts = [len(list(islice(each, 200))) for each in (first, second)]
    assert counts == [52, 52], (
        f"Two iterators over one shoe gave {counts[0]} and {counts[1]} cards. Each should give 52."
    )


@pytest.mark.task(2)
@pytest.mark.parametrize("count", [3, 1, 0])
def test_deal_gives_the_cards_that_next_card_would(count):
    shoe = new_shoe()
    dealt = [str(card) for card in islice(shoe.deal(count), 20)]
    expected = draw(new_shoe(), count)
    assert dealt == expected, (
        f"From deal({count}), {first_difference(dealt, expected, 'card')} "
        "It should give the cards that next_card() would."
    )
    assert_left(shoe, 52 - count, f"After taking all of deal({count}) from 52 cards")


@pytest.mark.task(2)
def test_deal_waits_until_each_card_is_asked_for():
    shoe = new_shoe()
    coming = shoe.deal(5)
    assert isinstance(coming, Iterator), (
        f"deal(5) returned a {type(coming).__name__}. It should be an iterator: use `yield`."
    )
    assert_left(shoe, 52, "After deal(5), with no card yet asked for")
    next(coming)
    assert_left(shoe, 51, "After asking deal(5) for one card of 52")
    other = shoe.deal(2)
    counts = [len(list(islice(each, 20))) for each in (other, coming)]
    assert counts == [2, 4], (
        f"With one card taken from deal(5), deal(2) gave {counts[0]} cards, and then the rest of "
        f"deal(5) gave {counts[1]}. They should give 2 and 4."
    )


@pytest.mark.task(3)
@pytest.mark.parametrize("dealt", [10, 104, 0])
def test_a_shuffle_brings_back_every_card(dealt):
    shoe = new_shoe(2)
    draw(shoe, dealt)
    list(islice(shoe, 200))  # What this loop saw must not be kept for the next one.
    shoe.shuffle()
    assert_left(shoe, 104, f"After dealing {dealt} of 104 cards and calling shuffle()")
    seen = [str(card) for card in islice(shoe, 200)]
    order = draw(shoe, 104)
    assert_same_cards(order, NEW_DECK * 2, "After a shuffle of two decks, the cards")
    assert_same_cards(seen, order, "After a shuffle of two decks, the cards that a loop saw")
    assert len(set(order[:52])) < 52, (
        "After shuffle(), the first 52 cards of two decks were all different, as if the decks "
        "were stacked one on another. They should be shuffled together."
    )


@pytest.mark.task(3)
def test_any_card_can_come_first_or_last_after_a_shuffle():
    shoe = new_shoe()
    orders = []
    for _ in range(1200):  # So many that a fair shoe fails less than once in 100 million seeds.
        shoe.shuffle()
        orders.append(draw(shoe, 52))
    for place, word in ((0, "first"), (-1, "last")):
        different = len({order[place] for order in orders})
        assert different == 52, (
            f"In 1200 shuffles, only {different} of the 52 cards ever came {word}. Any card should."
        )
    assert_no_favourite_places(orders)


@pytest.mark.task(3)
def test_the_generator_decides_every_shuffle():
    def after_a_shuffle(shoe):
        shoe.shuffle()
        return draw(shoe, 52)

    assert_repeatable(after_a_shuffle, "the cards after shuffle()")


@pytest.mark.task(4)
@pytest.mark.parametrize(
    ("decks", "penetration", "cut"), [(1, 0.75, 39), (6, 0.75, 234), (1, 0.1, 6), (1, 1.0, 52)]
)
def test_a_round_that_reaches_the_cut_card_ends_in_a_shuffle(decks, penetration, cut):
    full = 52 * decks
    for dealt, left in ((cut - 1, full - cut + 1), (cut, full)):
        shoe = new_shoe(decks, penetration)
        play_round(shoe, dealt)
        when = f"With penetration {penetration}, after {dealt} of {full} cards and end_round()"
        assert_left(shoe, left, when)


@pytest.mark.task(4)
def test_the_cut_card_does_not_interrupt_a_round():
    shoe = new_shoe(penetration=0.5)
    draw(shoe, 40)
    assert_left(shoe, 12, "With penetration 0.5, after 40 of 52 cards and no end_round()")
    shoe.end_round()
    assert_left(shoe, 52, "With penetration 0.5, after 40 of 52 cards and end_round()")


@pytest.mark.task(4)
def test_the_count_runs_across_rounds_and_restarts_at_a_shuffle():
    shoe = new_shoe(penetration=0.5)
    for number, left in enumerate([42, 32, 52, 42, 32, 52], start=1):
        play_round(shoe, 10)
        assert_left(shoe, left, f"With penetration 0.5 of 52 cards, after {number} rounds of 10")
    draw(shoe, 20)
    shoe.shuffle()
    play_round(shoe, 10)
    assert_left(shoe, 42, "With penetration 0.5, after 20 cards, shuffle() and a round of 10")
    list(islice(shoe.deal(16), 200))
    shoe.end_round()
    assert_left(shoe, 52, "With penetration 0.5, after a round of 10, deal(16) and end_round()")


@pytest.mark.task(4)
def test_a_penetration_of_zero_shuffles_after_every_round():
    shoe = new_shoe(penetration=0)
    for count in (4, 1):
        play_round(shoe, count)
        assert_left(shoe, 52, f"With penetration 0, after a round of {count} from 52 cards")


@pytest.mark.task(5)
def test_an_empty_shoe_takes_the_discards_and_leaves_the_table():
    shoe = new_shoe()
    discards = play_round(shoe, 20) + play_round(shoe, 10, after=20)
    draw(shoe, 22, after=30)
    refill = draw(shoe, 1, after=52)
    assert_left(shoe, 29, "With 30 discards, after one card from an empty shoe")
    refill += draw(shoe, 29, after=53)
    assert_same_cards(refill, discards, "With 22 cards on the table, the 30 cards of the refill")
    assert_mixed(refill, discards, "The discards")
    shoe = new_shoe(2)
    discards = [str(card) for card in islice(shoe.deal(70), 200)]
    shoe.end_round()
    draw(shoe, 34)
    answer = shoe.empty()
    assert answer is True, (
        f"With no card in the shoe and 70 discards, empty() was {answer!r}. It should be True."
    )
    refill = [str(card) for card in islice(shoe.deal(70), 200)]
    assert len(refill) == 70, (
        f"On an empty shoe with 70 discards, deal(70) gave {len(refill)} cards. It should give 70."
    )
    what = "With two decks, after deal(70) and end_round(), the 70 cards of the refill"
    assert_same_cards(refill, discards, what)


@pytest.mark.task(5)
@pytest.mark.parametrize("decks", [1, 2])
def test_with_no_discards_one_fresh_deck_is_opened(decks):
    shoe = new_shoe(decks)
    fresh = draw(shoe, 52 * decks + 1)[-1:]
    assert_left(shoe, 51, f"With decks={decks} and no discards, after one card from an empty shoe")
    fresh += draw(shoe, 51, after=52 * decks + 1)
    assert_same_cards(fresh, NEW_DECK, "The 52 cards of the fresh deck")
    assert_mixed(fresh, NEW_DECK, "The fresh deck")


@pytest.mark.task(5)
def test_discards_go_back_into_the_shoe_only_once():
    shoe = new_shoe()
    play_round(shoe, 10)
    draw(shoe, 53, after=10)
    assert_left(shoe, 51, "After a round of 10, then 42 cards, the 10 discards and one card more")


@pytest.mark.task(5)
@pytest.mark.parametrize(("first", "second"), [(30, 23), (0, 60)])
def test_a_round_with_a_refill_ends_in_a_shuffle_of_the_usual_decks(first, second):
    shoe = new_shoe()
    play_round(shoe, first)
    play_round(shoe, second, after=first)
    when = f"With one deck, after rounds of {first} and {second} cards"
    assert_left(shoe, 52, when)
    dealt = play_round(shoe, 5)
    assert_left(shoe, 47, f"{when}, and then one of 5")
    assert_same_cards(dealt + draw(shoe, 47), NEW_DECK, f"{when}, the next 52")


@pytest.mark.task(5)
def test_a_shuffle_forgets_the_table_and_the_discards():
    shoe = new_shoe()
    play_round(shoe, 10)
    draw(shoe, 7)
    shoe.shuffle()
    play_round(shoe, 5)
    draw(shoe, 48)
    assert_left(shoe, 4, "With 5 discards since shuffle(), after one card from an empty shoe")
    shoe.shuffle()
    play_round(shoe, 5)
    assert_left(shoe, 47, "With one deck, after a refill, shuffle() and a round of 5")


@pytest.mark.task(5)
def test_the_generator_decides_every_refill():
    def through_both_refills(shoe):
        return play_round(shoe, 20) + draw(shoe, 80, after=20)

    assert_repeatable(through_both_refills, "the cards after a refill")


@pytest.mark.task(6)
def test_a_shuffle_is_announced_but_making_the_shoe_is_not():
    heard = []
    shoe = Shoe(Rules(decks=2), random.Random(1), on_shuffle=heard.append)
    assert_heard(heard, [], "When a shoe was made")
    draw(shoe, 5)
    shoe.shuffle()
    assert_heard(heard, [104], "After shuffle()")
    new_shoe().shuffle()
    shoe.shuffle()
    assert_heard(heard, [104, 104], "After shuffle() on this shoe, on another, and on this one")


@pytest.mark.task(6)
def test_the_cut_card_is_announced_once():
    heard = []
    shoe = new_shoe(penetration=0.5, on_shuffle=heard.append)
    for when, expected in (("before", []), ("past", [52])):
        play_round(shoe, 20)
        assert_heard(heard, expected, f"After a round that ended {when} the cut card")


@pytest.mark.task(6)
def test_a_refill_is_announced_before_its_first_card_is_dealt():
    heard = []
    shoe = new_shoe(on_shuffle=heard.append)
    play_round(shoe, 10)
    draw(shoe, 53)
    assert_heard(heard, [10, 52], "After refills of 10 discards and a fresh deck")
