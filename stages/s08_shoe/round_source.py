"""What a table needs from its cards. This file is given."""

from typing import Protocol

from stages.s02_deck.source import CardSource


class RoundSource(CardSource, Protocol):
    """A card source that wants to be told when a round is over, as a Shoe does."""

    def end_round(self) -> None:
        """Record that the cards on the table are not needed any more."""
