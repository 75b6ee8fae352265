"""Common mistakes in this stage. After a test fails, `course check` tries these probes."""

from coursekit.testing.causes import cause
from stages.s01_card.notation import cards
from stages.s09_events.counter import hi_lo_tag
from stages.s09_events.events import Event, Shuffled
from stages.s09_events.publisher import Publisher


def times_heard(*kinds):
    """Subscribe one listener to each kind, and publish one Shuffled."""
    publisher, heard = Publisher(), []

    def listener(event):
        heard.append(event)

    for kind in kinds:
        publisher.subscribe(kind, listener)
    publisher.publish(Shuffled(52))
    return len(heard)


def heard_after_one_leaves():
    publisher, heard = Publisher(), []

    def leave(event):
        publisher.unsubscribe(Shuffled, leave)

    for listener in (leave, lambda event: heard.append(2), lambda event: heard.append(3)):
        publisher.subscribe(Shuffled, listener)
    publisher.publish(Shuffled(52))
    return heard


@cause("subscribing_to_a_class_*", at="Publisher.publish", line=r"type\(|__class__")
def only_the_exact_class_is_heard():
    """Your `publish` does not give a Shuffled to a listener for Event. It should, because an
    object of a subclass is an instance of the parent too.
    """
    return times_heard(Shuffled) == 1 and times_heard(Event) == 0


@cause("a_listener_that_leaves_*", at="Publisher.publish", line=r"\bfor\b")
def the_list_changes_under_the_loop():
    """Your `publish` skips the next listener when one leaves. That happens when a list loses an
    item while a loop goes over it.
    """
    return heard_after_one_leaves() == [3]


@cause("tens_face_cards_*", at="hi_lo_tag")
def an_ace_is_a_low_card():
    """Your `hi_lo_tag` tags an ace as a low card. Its `value` is 1, but it should be tagged as
    a ten is.
    """
    return [hi_lo_tag(card) for card in cards("AS KS")] == [1, -1]
