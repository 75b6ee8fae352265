"""Lays a fault over a class for a while, touching only the names in its contract."""

from contextlib import contextmanager
from functools import partial
from importlib import import_module

import pytest

HOMES = {
    "Card": "s01_card.card",
    "Deck": "s02_deck.deck",
    "Hand": "s03_hand.hand",
    "Player": "s04_players.player",
    "Dealer": "s04_players.dealer",
    "Game": "s05_game.game",
}
PROPERTIES = {"Card.value", "Hand.total", "Hand.is_soft", "Hand.is_bust", "Hand.is_blackjack"}


def harmless(real, thing, *args, **kwargs):
    """The fault that changes nothing. Every fault has this form: `real` is the true member."""
    return real(*args, **kwargs)


def owner_of(member):
    """Return the class that is being served for a name such as `Hand.total`."""
    name = member.partition(".")[0]
    return getattr(import_module(f"stages.{HOMES[name]}"), name)


def can_plant(member):
    """Whether the earlier stage has got as far as defining this member."""
    try:
        owner = owner_of(member)
    except (Exception, SystemExit):
        return False
    return member in PROPERTIES or hasattr(owner, member.partition(".")[2])


@contextmanager
def planted(faults):
    """Within the block, send each use of a member through its fault in `faults`."""
    inside = False

    def through(member, real, thing, *args, **kwargs):
        # A class's calls to itself go straight through, so that a bug
        # behaves the same however the class is built.
        nonlocal inside
        if inside:
            return real(*args, **kwargs)
        inside = True
        try:
            return faults[member](real, thing, *args, **kwargs)
        finally:
            inside = False

    with pytest.MonkeyPatch.context() as patch:
        for member in faults:
            owner, name = owner_of(member), member.partition(".")[2]
            call = partial(through, member)
            if member in PROPERTIES:
                # A read-only value may be a property, a slot or a frozen field. This meets all.
                patch.setattr(owner, "__getattribute__", _reader(owner, name, call))
            else:
                patch.setattr(owner, name, _method(getattr(owner, name), call))
        yield


def _method(real, call):
    def method(self, *args, **kwargs):
        return call(partial(real, self), self, *args, **kwargs)

    return method


def _reader(owner, wanted, call):
    real = owner.__getattribute__

    def read(self, name):
        return call(partial(real, self, name), self) if name == wanted else real(self, name)

    return read
