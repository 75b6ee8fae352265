"""Imports its parent by a short name, with its own folder on `sys.path`."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parent))

from participant import Participant

STAYS_ON = 17
FACE_DOWN = "??"


class Dealer(Participant):
    def __init__(self, source):
        super().__init__(name="Dealer")
        self._draw = source.next_card
        self._covered = {1}

    def deal_to(self, participant):
        participant.take(drawn := self._draw())
        return drawn

    def can_hit(self):
        return self.hand.total in range(STAYS_ON)

    def reveal(self):
        self._covered.clear()

    def show_hand(self):
        return " ".join(
            FACE_DOWN if place in self._covered else str(card)
            for place, card in enumerate(self.hand.cards)
        )

    def clear_hand(self):
        self._covered.add(1)
        super().clear_hand()
