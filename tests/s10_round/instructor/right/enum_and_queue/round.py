"""A round with no state classes: a Phase, a queue of seats and a hand number."""

from stages.s10_round.felt import Felt
from stages.s10_round.move import BASIC_MOVES, Decline, Phase, Turn


class IllegalMove(RuntimeError):
    """Not now."""


class Round:
    def __init__(self, rules, source, seats, moves=BASIC_MOVES, publisher=None):
        if len(seats) not in range(1, 8):
            raise ValueError("One to seven seats, please.")
        self._table = Felt(rules, source, seats, publisher)
        self._menu = list(moves)
        self._now = Phase.BETTING
        self._queue = []
        self._place = 0

    @property
    def phase(self):
        return self._now

    @property
    def seats(self):
        return self._table.seats

    @property
    def dealer_cards(self):
        return self._table.dealer_cards

    @property
    def active_seat(self):
        return self._queue[0] if self._queue else None

    @property
    def active_hand(self):
        return self._queue[0].hands[self._place] if self._queue else None

    def legal_moves(self):
        return tuple(move.name for move in self._choices())

    def deal(self):
        if self._now is not Phase.BETTING:
            raise IllegalMove("Too late.")
        self._table.take_bets()
        self._table.deal_opening()
        self._now = Phase.OFFERS
        self._queue = list(self.seats) if self.dealer_cards else []
        self._run()

    def play(self, name):
        chosen = [move for move in self._choices() if move.name == name]
        if not chosen:
            raise IllegalMove(name)
        self._table.announce_move(name, self.active_seat, self.active_hand)
        chosen[0].apply(self._turn())
        if self._now is Phase.OFFERS:
            del self._queue[0]
        self._run()

    def _turn(self):
        return Turn(self._table, self.active_seat, self.active_hand)

    def _choices(self):
        if not self._queue:
            return []
        found = [m for m in self._menu if m.phase is self._now and m.is_legal(self._turn())]
        return [*found, Decline()] if found and self._now is Phase.OFFERS else found

    def _run(self):
        if self._now is Phase.OFFERS:
            while self._queue:
                if self._choices():
                    return
                del self._queue[0]
            self._now = Phase.PLAYING
            self._queue = [] if self._table.peek() else list(self.seats)
        while self._queue:
            if len(self.active_hand) < 2:
                self._table.deal_to(self.active_seat, self.active_hand)
            if not self.active_hand.is_finished:
                return
            self._place += 1
            if self._place == len(self.active_seat.hands):
                self._queue, self._place = self._queue[1:], 0
        self._now = Phase.OVER
        self._table.play_dealer()
        self._table.settle()
