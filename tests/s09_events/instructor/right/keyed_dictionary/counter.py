"""One listener for everything, and every figure derived from the cards seen."""

from stages.s09_events.events import CardDealt, Event, HoleCardRevealed, Shuffled

CARDS_IN_A_DECK = 52


def hi_lo_tag(card):
    return [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1][card.value - 1]


class HiLoCounter:
    def __init__(self, decks):
        self._size = CARDS_IN_A_DECK * decks
        self._seen = []

    def watch(self, publisher):
        publisher.subscribe(Event, self._hear)

    def _hear(self, event):
        if isinstance(event, Shuffled):
            self._size, self._seen = event.cards, []
        elif isinstance(event, CardDealt | HoleCardRevealed):
            self._seen.append(event.card)

    @property
    def running_count(self):
        return sum(map(hi_lo_tag, self._seen))

    @property
    def cards_unseen(self):
        return max(self._size - len(self._seen), 0)

    @property
    def true_count(self):
        decks = self.cards_unseen / CARDS_IN_A_DECK
        return self.running_count / decks if decks else 0.0
