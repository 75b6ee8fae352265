"""The way in to Crazy Eights: plain values go in, and lines of text come out."""

from collections.abc import Mapping, Sequence

from ..s01_card.card import Card
from ..s01_card.ranks import Rank
from .actions import actions_named
from .game import Game
from .player import players_named
from .table import Table
from .turn_order import TurnOrder


def play_eights(
    names: Sequence[str],
    deck: Sequence[Card],
    hand_size: int = 5,
    *,
    actions: Mapping[Rank, str] | None = None,
    styles: Mapping[str, str] | None = None,
    piles: int = 1,
) -> list[str]:
    """Play one whole game, and return its record: one line for each thing that happened.

    Args:
        names: The players, in seating order.
        deck: The cards, with the top one first. They are not shuffled.
        hand_size: How many cards each player is dealt.
        actions: The name of the action of each rank that has one.
        styles: The name of the style of each player who is not eager.
        piles: How many piles there are to play on.

    Raises:
        ValueError: If no game can be played with these arguments.
    """
    record: list[str] = []
    table = Table(TurnOrder(players_named(names, styles or {})), deck, record.append)
    started = table.deal(hand_size, piles)
    Game(table, started, actions_named(actions or {}), record.append).play()
    return record
