"""Shortcuts for the tests of stage 9."""

from stages.s01_card.notation import cards
from stages.s09_events.counter import HiLoCounter
from stages.s09_events.events import CardDealt
from stages.s09_events.publisher import Publisher


class Recorder:
    """An object whose `hear` method is a listener."""

    def __init__(self):
        self.heard = []

    def hear(self, event):
        self.heard.append(event)


def noting(log, name):
    """Return a listener that adds its own name to a shared log."""
    return lambda event: log.append(name)


def deal(publisher, dealt):
    """Publish each of these cards as dealt face up."""
    for card in cards(dealt):
        publisher.publish(CardDealt(card))


def watching(decks=1, dealt=""):
    """Return a publisher, and a counter that has watched it deal these cards."""
    publisher, counter = Publisher(), HiLoCounter(decks)
    counter.watch(publisher)
    deal(publisher, dealt)
    return publisher, counter


def expect_heard(heard, expected, story):
    assert heard == expected, (
        f"{story}, the listener heard {_in_turn(heard, 'nothing')}. "
        f"It should hear {_in_turn(expected, 'nothing')}."
    )


def expect_calls(log, expected, story):
    assert log == expected, (
        f"{story}, the calls went to {_in_turn(log, 'nobody')}. "
        f"They should go to {_in_turn(expected, 'nobody')}."
    )


def _in_turn(things, none):
    return ", then ".join(map(str, things)) or none


def expect_count(counter, running, unseen, story):
    assert counter.running_count == running, (
        f"{story}, running_count was {counter.running_count!r}. It should be {running}."
    )
    assert counter.cards_unseen == unseen, (
        f"{story}, cards_unseen was {counter.cards_unseen!r}. It should be {unseen}."
    )
