"""Tells whoever has asked to be told."""

from collections.abc import Callable
from typing import Any

from .events import Event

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
        self._subscriptions: list[tuple[type[Event], Listener]] = []

    def subscribe(self, kind: type[Event], listener: Listener) -> None:
        """Have `listener` called with each later event of this class, or of a subclass.

        Subscribing the same listener to the same class again changes nothing.
        """
        if (kind, listener) not in self._subscriptions:
            self._subscriptions.append((kind, listener))

    def unsubscribe(self, kind: type[Event], listener: Listener) -> None:
        """Undo that one subscription. If there is no such subscription, do nothing."""
        if (kind, listener) in self._subscriptions:
            self._subscriptions.remove((kind, listener))

    def publish(self, event: Event) -> None:
        """Call the listener of every subscription that fits, in the order they were made.

        A listener may subscribe or unsubscribe while it is being called. That takes effect
        from the next event.
        """
        for kind, listener in list(self._subscriptions):
            if isinstance(event, kind):
                listener(event)
