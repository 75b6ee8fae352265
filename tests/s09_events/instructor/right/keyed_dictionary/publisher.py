"""Subscriptions as the keys of a dictionary, which is replaced and never changed."""


class Publisher:
    def __init__(self):
        self._book = {}

    def subscribe(self, kind, listener):
        self._book = {**self._book, (kind, listener): None}

    def unsubscribe(self, kind, listener):
        self._book = {key: None for key in self._book if key != (kind, listener)}

    def publish(self, event):
        for kind, listener in self._book:
            if kind in type(event).__mro__:
                listener(event)
