from dataclasses import dataclass

import pytest

from stages.s09_events.events import Event, HoleCardDealt, RoundEnded, Shuffled
from stages.s09_events.publisher import Publisher

from .helpers import Recorder, expect_calls, expect_heard, noting


@dataclass(frozen=True)
class ShuffledByHand(Shuffled):
    """A kind of event that no publisher has met."""


@pytest.mark.task(1)
def test_a_listener_hears_each_event_that_it_asked_for():
    publisher, ear = Publisher(), Recorder()
    publisher.subscribe(Shuffled, ear.hear)
    events = [Shuffled(52), Shuffled(104), Shuffled(104)]
    for event in events:
        publisher.publish(event)
    expect_heard(ear.heard, events, "After subscribing to Shuffled and publishing three of them")
    publisher, ear = Publisher(), Recorder()
    publisher.subscribe(Shuffled, lambda event: publisher.publish(RoundEnded()))
    publisher.subscribe(Shuffled, ear.hear)
    publisher.publish(Shuffled(52))
    story = "On Shuffled(52), during which an earlier listener published RoundEnded()"
    expect_heard(ear.heard, [Shuffled(52)], story)


@pytest.mark.task(1)
def test_a_listener_hears_no_other_kind_of_event():
    publisher, ear = Publisher(), Recorder()
    publisher.subscribe(Shuffled, ear.hear)
    publisher.publish(RoundEnded())
    publisher.publish(Shuffled(52))
    story = "After subscribing to Shuffled, then publishing RoundEnded() and Shuffled(52)"
    expect_heard(ear.heard, [Shuffled(52)], story)
    publisher.publish(Event())
    expect_heard(ear.heard, [Shuffled(52)], f"{story}, and then a plain Event()")


@pytest.mark.task(1)
@pytest.mark.parametrize(
    ("kind", "event"),
    [(Event, RoundEnded()), (Shuffled, ShuffledByHand(52)), (Event, ShuffledByHand(52))],
)
def test_subscribing_to_a_class_includes_its_subclasses(kind, event):
    publisher, ear = Publisher(), Recorder()
    publisher.subscribe(kind, ear.hear)
    publisher.publish(event)
    expect_heard(ear.heard, [event], f"After subscribing to {kind.__name__} and publishing {event}")


@pytest.mark.task(1)
def test_listeners_are_called_in_the_order_that_they_subscribed():
    publisher, log = Publisher(), []
    for kind, name in [(Shuffled, "A"), (Event, "B"), (Shuffled, "C")]:
        publisher.subscribe(kind, noting(log, name))
    publisher.publish(Shuffled(52))
    story = "With A subscribed to Shuffled, B to Event and C to Shuffled, on Shuffled(52)"
    expect_calls(log, ["A", "B", "C"], story)


@pytest.mark.task(1)
def test_an_event_from_before_the_subscription_is_not_heard():
    publisher, ear = Publisher(), Recorder()
    publisher.publish(Shuffled(52))
    publisher.subscribe(Shuffled, ear.hear)
    publisher.publish(Shuffled(104))
    story = "After publishing Shuffled(52), subscribing, and publishing Shuffled(104)"
    expect_heard(ear.heard, [Shuffled(104)], story)


@pytest.mark.task(1)
def test_what_a_listener_returns_is_ignored():
    publisher, ear = Publisher(), Recorder()
    publisher.subscribe(Shuffled, lambda event: True)
    publisher.subscribe(Shuffled, lambda event: False)
    publisher.subscribe(Shuffled, ear.hear)
    publisher.publish(Shuffled(52))
    expect_heard(ear.heard, [Shuffled(52)], "After earlier listeners returned True and False")


@pytest.mark.task(1)
def test_each_publisher_has_its_own_listeners():
    mine, other, ear = Publisher(), Publisher(), Recorder()
    mine.subscribe(Shuffled, ear.hear)
    other.publish(Shuffled(104))
    mine.publish(Shuffled(52))
    story = "After another publisher published Shuffled(104) and its own published Shuffled(52)"
    expect_heard(ear.heard, [Shuffled(52)], story)


@pytest.mark.task(2)
def test_subscribing_twice_is_the_same_as_once():
    publisher, ear = Publisher(), Recorder()
    publisher.subscribe(Shuffled, ear.hear)
    publisher.subscribe(Shuffled, ear.hear)
    publisher.publish(Shuffled(52))
    story = "After subscribing one method to Shuffled twice and publishing one event"
    expect_heard(ear.heard, [Shuffled(52)], story)
    publisher, log = Publisher(), []
    a, b = noting(log, "A"), noting(log, "B")
    for listener in (a, b, a):
        publisher.subscribe(Shuffled, listener)
    publisher.publish(Shuffled(52))
    expect_calls(log, ["A", "B"], "After A, B and A again subscribed to Shuffled, on one event")


@pytest.mark.task(2)
def test_a_listener_that_unsubscribes_hears_no_more():
    publisher, ear = Publisher(), Recorder()
    publisher.subscribe(Shuffled, ear.hear)
    publisher.publish(Shuffled(52))
    publisher.unsubscribe(Shuffled, ear.hear)
    publisher.publish(Shuffled(104))
    story = "After publishing Shuffled(52), unsubscribing a method, and publishing Shuffled(104)"
    expect_heard(ear.heard, [Shuffled(52)], story)
    other = Recorder()
    publisher.subscribe(Shuffled, other.hear)
    publisher.subscribe(Shuffled, ear.hear)
    publisher.unsubscribe(Shuffled, other.hear)
    publisher.publish(Shuffled(156))
    story += ", then subscribing it again while the same method of another object came and left"
    expect_heard(ear.heard, [Shuffled(52), Shuffled(156)], story)


@pytest.mark.task(2)
def test_unsubscribing_undoes_that_one_subscription_only():
    publisher, log = Publisher(), []
    a, b = noting(log, "A"), noting(log, "B")
    publisher.subscribe(Shuffled, a)
    publisher.subscribe(Shuffled, b)
    publisher.subscribe(RoundEnded, a)
    publisher.unsubscribe(Shuffled, a)
    publisher.publish(Shuffled(52))
    publisher.publish(RoundEnded())
    story = "With A and B on Shuffled and A on RoundEnded, A left Shuffled. On one of each event"
    expect_calls(log, ["B", "A"], story)
    log.clear()
    publisher.subscribe(Event, b)
    publisher.unsubscribe(Event, b)
    publisher.publish(Shuffled(52))
    expect_calls(log, ["B"], "With B on Shuffled, B joined Event and left Event. On Shuffled(52)")


@pytest.mark.task(2)
def test_undoing_a_subscription_that_was_never_made_does_nothing():
    publisher, ear = Publisher(), Recorder()
    publisher.subscribe(Event, ear.hear)
    try:
        publisher.unsubscribe(HoleCardDealt, ear.hear)
    except (ValueError, KeyError) as error:
        pytest.fail(f"Undoing a subscription never made raised {error!r}. It should do nothing.")
    publisher.publish(HoleCardDealt())
    story = "After subscribing to Event, unsubscribing from HoleCardDealt, and publishing one"
    expect_heard(ear.heard, [HoleCardDealt()], story)


@pytest.mark.task(2)
@pytest.mark.parametrize(("first", "second"), [(Event, Shuffled), (Shuffled, Event)])
def test_a_listener_is_called_once_for_each_subscription_that_fits(first, second):
    publisher, ear = Publisher(), Recorder()
    publisher.subscribe(first, ear.hear)
    publisher.subscribe(second, ear.hear)
    publisher.publish(Shuffled(52))
    story = f"After subscribing to {first.__name__}, then {second.__name__}, on one Shuffled"
    expect_heard(ear.heard, [Shuffled(52), Shuffled(52)], story)


@pytest.mark.task(3)
def test_a_listener_that_leaves_during_an_event_makes_nobody_miss_it():
    publisher, log = Publisher(), []

    def once(event):
        log.append("A")
        publisher.unsubscribe(Shuffled, once)

    publisher.subscribe(Shuffled, once)
    publisher.subscribe(Shuffled, noting(log, "B"))
    publisher.publish(Shuffled(52))
    publisher.publish(Shuffled(52))
    expect_calls(log, ["A", "B", "B"], "A unsubscribes itself, and B stays. Over two events")


@pytest.mark.task(3)
def test_a_listener_added_during_an_event_starts_with_the_next():
    publisher, ear = Publisher(), Recorder()
    publisher.subscribe(Shuffled, lambda event: publisher.subscribe(Event, ear.hear))
    publisher.publish(Shuffled(52))
    publisher.publish(RoundEnded())
    story = "Subscribed during Shuffled(52), with RoundEnded() published next"
    expect_heard(ear.heard, [RoundEnded()], story)
    publisher.publish(Shuffled(104))
    publisher.publish(RoundEnded())
    story += ", then subscribed again during Shuffled(104), with RoundEnded() after it"
    expect_heard(ear.heard, [RoundEnded(), Shuffled(104), RoundEnded()], story)


@pytest.mark.task(3)
def test_a_listener_removed_during_an_event_still_hears_that_one():
    publisher, ear = Publisher(), Recorder()
    publisher.subscribe(Shuffled, lambda event: publisher.unsubscribe(Shuffled, ear.hear))
    publisher.subscribe(Shuffled, ear.hear)
    publisher.publish(Shuffled(52))
    publisher.publish(Shuffled(104))
    story = "Unsubscribed by an earlier listener during Shuffled(52), with Shuffled(104) next"
    expect_heard(ear.heard, [Shuffled(52)], story)
    publisher, ear = Publisher(), Recorder()
    publisher.subscribe(Shuffled, lambda event: publisher.unsubscribe(Shuffled, ear.hear))
    publisher.subscribe(Shuffled, lambda event: publisher.subscribe(Shuffled, ear.hear))
    publisher.subscribe(Shuffled, ear.hear)
    publisher.publish(Shuffled(52))
    publisher.publish(Shuffled(104))
    story = "Unsubscribed and then subscribed again during each of Shuffled(52) and Shuffled(104)"
    expect_heard(ear.heard, [Shuffled(52), Shuffled(104)], story)
