"""The way in to Crazy Eights: plain values go in, and lines of text come out."""

from collections.abc import Mapping, Sequence

from stages.s01_card.card import Card
from stages.s01_card.ranks import Rank

from .options import effects_for, styles_for
from .position import Position
from .referee import Referee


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

    Raises:
        ValueError: If no game can be played with these arguments.
    """
    referee = Referee(effects_for(actions or {}), styles_for(names, styles or {}))
    end = referee.after_game(Position.dealt(names, deck, hand_size, piles))
    return list(end.record)
