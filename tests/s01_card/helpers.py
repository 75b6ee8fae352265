"""Shared by the tests of stage 1."""

from stages.s01_card.ranks import Rank, Suit

EVERY_CARD = [(rank, suit) for suit in Suit for rank in Rank]


def call(rank, suit):
    """Write out the call that makes a card, without relying on Card.__repr__."""
    return f"Card(Rank.{rank.name}, Suit.{suit.name})"
