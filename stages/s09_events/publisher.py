"""Tells whoever has asked to be told."""

from collections.abc import Callable
from typing import Any

from stages.s09_events.events import Event

Listener = Callable[[Any], object]
"""A function or method that takes one event. What it returns is ignored."""


class Publisher:
    """Passes events to listeners, and knows nothing else about either.

    >>> publisher = Publisher()
    >>> publisher.subscribe(Shuffled, print)
    >>> publisher.publish(Shuffled(312))
    Shuffled(cards=312)
    >>> publisher.publish(RoundEnded())
    """

    def __init__(self) -> None:
        """Start with no listeners."""
        # TODO Task 1: subscribing and publishing
        raise NotImplementedError("Publisher.__init__")

    def subscribe(self, kind: type[Event], listener: Listener) -> None:
        """Have `listener` called with each later event of this class, or of a subclass.

        Subscribing the same listener to the same class again changes nothing.
        """
        # TODO Task 1: subscribing and publishing
        # TODO Task 2: once only, and leaving
        raise NotImplementedError("Publisher.subscribe")

    def unsubscribe(self, kind: type[Event], listener: Listener) -> None:
        """Undo that one subscription. If there is no such subscription, do nothing."""
        # TODO Task 2: once only, and leaving
        raise NotImplementedError("Publisher.unsubscribe")

    def publish(self, event: Event) -> None:
        """Call the listener of every subscription that fits, in the order they were made.

        A listener may subscribe or unsubscribe while it is being called. That takes effect
        from the next event.
        """
        # TODO Task 1: subscribing and publishing
        # TODO Task 3: changes in the middle of an event
        raise NotImplementedError("Publisher.publish")
