"""The rules of stage 8 on other inputs."""

from itertools import islice

import pytest

from ..helpers import (
    NEW_DECK,
    assert_left,
    assert_same_cards,
    draw,
    new_shoe,
    new_source,
    play_round,
)


@pytest.mark.task(1)
@pytest.mark.parametrize("decks", [3, 4, 5, 7])
def test_a_shoe_of_any_size_deals_all_of_its_cards(decks):
    shoe = new_shoe(decks, seed=decks)
    dealt = draw(shoe, 17)
    assert_left(shoe, 52 * decks - 17, f"With decks={decks}, after 17 cards")
    dealt += draw(shoe, 52 * decks - 17)
    assert_same_cards(dealt, NEW_DECK * decks, f"With decks={decks}, the cards")
    assert shoe.empty() is True, f"With no card left, empty() was {shoe.empty()!r}, not True."


@pytest.mark.task(2)
def test_the_cards_dealt_and_the_cards_left_make_the_whole_shoe():
    shoe = new_shoe(3, seed=20)
    coming = shoe.deal(40)
    dealt = [str(card) for card in islice(coming, 7)]
    assert_left(shoe, 149, "After asking deal(40) for 7 cards of 156")
    dealt += [str(card) for card in islice(coming, 99)]
    left = [str(card) for card in islice(shoe, 400)]
    assert_left(shoe, 116, "After deal(40) from 156 cards, and a loop over the shoe")
    assert_same_cards(dealt + left, NEW_DECK * 3, "With three decks, the cards dealt and left")


@pytest.mark.task(3)
def test_each_shuffle_gives_all_the_cards_in_a_new_order():
    shoe = new_shoe(3, seed=30)
    before = draw(shoe, 156)
    for _ in range(3):
        shoe.shuffle()
        after = draw(shoe, 156)
        assert_same_cards(after, NEW_DECK * 3, "After a shuffle of three decks, the cards")
        assert after != before, "shuffle() repeated the previous order. It should make a new one."
        before = after


@pytest.mark.task(4)
@pytest.mark.parametrize(
    ("decks", "penetration", "cut"), [(2, 0.25, 26), (3, 0.4, 63), (8, 0.5, 208)]
)
def test_the_cut_card_is_in_the_same_place_after_every_shuffle(decks, penetration, cut):
    shoe, full = new_shoe(decks, penetration, seed=40), 52 * decks
    for dealt, left in [(cut - 1, full - cut + 1), (cut, full)] * 2:
        play_round(shoe, 1 if dealt == cut else dealt)
        when = f"With penetration {penetration}, after {dealt} of {full} cards and end_round()"
        assert_left(shoe, left, when)


@pytest.mark.task(5)
@pytest.mark.parametrize(("decks", "discarded"), [(1, 1), (1, 51), (2, 70), (4, 33)])
def test_every_card_reaches_the_table_before_a_fresh_deck_does(decks, discarded):
    shoe = new_shoe(decks, seed=50)
    play_round(shoe, discarded)
    when = f"With decks={decks}, after a round of {discarded}"
    assert_same_cards(draw(shoe, 52 * decks), NEW_DECK * decks, f"{when}, the cards on the table")
    assert_same_cards(play_round(shoe, 52), NEW_DECK, f"{when}, the cards of the fresh deck")
    assert_left(shoe, 52 * decks, f"{when} and a round that emptied it")


@pytest.mark.task(6)
def test_every_shuffle_and_refill_is_announced_with_the_cards_in_the_shoe():
    heard = []
    shoe = new_shoe(2, 0.5, seed=60, on_shuffle=lambda count: heard.append((count, len(shoe))))
    play_round(shoe, 33)
    play_round(shoe, 110)
    shoe.shuffle()
    expected = [(33, 33), (52, 52), (104, 104), (104, 104)]
    assert heard == expected, (
        "Over two refills, the round's end and shuffle(), the number announced and the shoe's "
        f"len were {heard}. They should be {expected}."
    )


@pytest.mark.task(7)
@pytest.mark.parametrize("kind", ["Shoe", "Deck"])
def test_either_source_deals_without_end(kind):
    source = new_source(kind, seed=70)
    dealt = draw(source, 270)
    assert_same_cards(dealt[:260], NEW_DECK * 5, f"A {kind}'s first 260 cards")
    assert_left(source, 42, "After 270 cards")
