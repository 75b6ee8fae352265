import random
from dataclasses import dataclass

import pytest

from stages.s01_card.notation import cards
from stages.s07_money.rules import Rules
from stages.s09_events.announcing import AnnouncingSource, announcing_shoe
from stages.s09_events.counter import hi_lo_tag
from stages.s09_events.events import Event, HoleCardRevealed, MoveMade, RoundEnded
from stages.s09_events.publisher import Publisher

from ..helpers import Recorder, expect_calls, expect_count, expect_heard, noting, watching


@dataclass(frozen=True)
class Tipped(Event):
    dollars: int


@pytest.mark.task(1)
def test_a_new_kind_of_event_reaches_the_listeners_that_fit_in_order():
    publisher, log = Publisher(), []
    for kind, name in [(Event, "A"), (Tipped, "B"), (MoveMade, "C"), (Event, "D")]:
        publisher.subscribe(kind, noting(log, name))
    publisher.publish(Tipped(5))
    story = "With A on Event, B on Tipped, C on MoveMade and D on Event, on Tipped(5)"
    expect_calls(log, ["A", "B", "D"], story)


@pytest.mark.task(1)
def test_a_listener_to_a_subclass_does_not_hear_its_parent():
    publisher, ear = Publisher(), Recorder()
    publisher.subscribe(Tipped, ear.hear)
    publisher.publish(Event())
    publisher.publish(Tipped(2))
    expect_heard(ear.heard, [Tipped(2)], "Subscribed to Tipped, on Event() and Tipped(2)")


@pytest.mark.task(2)
def test_subscribing_again_keeps_a_place_but_leaving_loses_it():
    publisher, log = Publisher(), []
    a, b, c = (noting(log, name) for name in "ABC")
    for listener in [a, b, c, a, b]:
        publisher.subscribe(Tipped, listener)
    publisher.unsubscribe(Tipped, b)
    publisher.unsubscribe(Tipped, b)
    publisher.subscribe(Tipped, b)
    publisher.publish(Tipped(1))
    expect_calls(log, ["A", "C", "B"], "After A, B, C, A, B subscribed, and B left and came back")


@pytest.mark.task(3)
def test_every_listener_may_leave_during_one_event():
    publisher, log = Publisher(), []

    def join(name):
        def once(event):
            log.append(name)
            publisher.unsubscribe(Event, once)

        publisher.subscribe(Event, once)

    for name in "ABCD":
        join(name)
    publisher.publish(RoundEnded())
    publisher.publish(RoundEnded())
    expect_calls(log, list("ABCD"), "With four listeners that each leave at once, over two events")


@pytest.mark.task(4)
@pytest.mark.parametrize("suit", "CDHS")
def test_every_suit_has_the_same_tags(suit):
    dealt = " ".join(rank + suit for rank in ["A", *"23456789", "10", *"JQK"])
    tags = [hi_lo_tag(card) for card in cards(dealt)]
    expected = [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1, -1, -1, -1]
    assert tags == expected, f"The tags of {dealt} were {tags}. They should be {expected}."


@pytest.mark.task(5)
def test_a_counter_follows_a_real_shoe_through_a_shuffle():
    publisher, counter = watching(3)
    shoe = announcing_shoe(Rules(decks=3), publisher, random.Random(9))
    source = AnnouncingSource(shoe, publisher)
    source.deal_hole_card()
    for _ in range(155):
        source.next_card()
    source.reveal()
    expect_count(counter, 0, 0, "After every card of three decks was seen")
    shoe.end_round()
    expect_count(counter, 0, 156, "After three decks were shuffled")


@pytest.mark.task(5)
def test_a_hole_card_that_is_never_shown_is_never_counted():
    publisher, counter = watching(8, "6D 6D 9C JH 2C")
    shoe = announcing_shoe(Rules(decks=8), publisher, random.Random(2))
    AnnouncingSource(shoe, publisher).deal_hole_card()
    publisher.publish(RoundEnded())
    expect_count(counter, 2, 411, "After 6D 6D 9C JH 2C and a hidden card, from eight decks")
    publisher.publish(HoleCardRevealed(cards("6D")[0]))
    expect_count(counter, 3, 410, "After 6D 6D 9C JH 2C, and a later hole card 6D turned over")


@pytest.mark.task(6)
@pytest.mark.parametrize(
    ("decks", "dealt", "true"), [(4, "AS KD 9C", -104 / 205), (1, "2D 3D 4D 7D 6D", 208 / 47)]
)
def test_the_true_count_is_exact_in_any_shoe(decks, dealt, true):
    _, counter = watching(decks, dealt)
    assert counter.true_count == pytest.approx(true), (
        f"After {dealt} with decks={decks}, true_count was {counter.true_count!r}. "
        f"It should be {true}."
    )
