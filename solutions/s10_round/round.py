"""One round of blackjack, as a state machine."""

from collections.abc import Sequence

from ..s01_card.card import Card
from ..s02_deck.source import CardSource
from ..s07_money.rules import Rules
from ..s09_events.publisher import Publisher
from .felt import Felt
from .move import BASIC_MOVES, Decline, Move, Phase, Turn
from .seat import Seat, StakedHand

MAX_SEATS = 7


class IllegalMove(Exception):
    """A round was asked for something that it does not allow now. This is an Exception."""


class Round:
    """Knows whose turn it is and what they may do. It never asks, prints or waits.

    After `deal` and after each `play`, a round goes on by itself until somebody has to decide
    or it is over:

    1. OFFERS. Each seat in order, if some move of this phase is legal for it, gets one
       decision: those moves, and then `Decline`. A dealer with no cards offers nothing.
    2. If the felt's `peek()` finds a blackjack, nobody plays.
    3. PLAYING. Go through the seats in order, and each seat's `hands` in order. A hand with
       only one card is dealt its second as soon as it is reached, even if it is finished.
       The turn stays with a hand until it `is_finished`. A move may change a seat's `hands`.
    4. The dealer plays, the felt settles, and the round is OVER.

    >>> seat = Seat(Bankroll(Money.dollars(100)), Money.dollars(10))
    >>> round_ = Round(Rules(), StackedCards(cards("KS 9H QD 8C")), [seat])
    >>> round_.deal()
    >>> round_.legal_moves()
    ('hit', 'stand')
    >>> round_.play("stand")
    >>> print(round_.phase, seat.net)
    Phase.OVER $10.00
    """

    def __init__(
        self,
        rules: Rules,
        source: CardSource,
        seats: Sequence[Seat],
        moves: Sequence[Move] = BASIC_MOVES,
        publisher: Publisher | None = None,
    ) -> None:
        """Set up a round in the BETTING phase. Nothing is dealt or paid yet.

        Raises:
            ValueError: Unless there are from 1 to 7 seats.
        """
        if not 1 <= len(seats) <= MAX_SEATS:
            raise ValueError(f"A round has from 1 to {MAX_SEATS} seats, not {len(seats)}.")
        self._felt = Felt(rules, source, seats, publisher)
        self._state: _State = _Betting(self._felt, moves)

    @property
    def phase(self) -> Phase:
        """The phase that the round is in. Read-only."""
        return self._state.phase

    @property
    def seats(self) -> tuple[Seat, ...]:
        """The seats as a tuple, in playing order. Read-only."""
        return self._felt.seats

    @property
    def dealer_cards(self) -> tuple[Card, ...]:
        """The dealer's cards that are face up. Read-only."""
        return self._felt.dealer_cards

    @property
    def active_seat(self) -> Seat | None:
        """The seat that must decide; None before the deal and after the end. Read-only."""
        turn = self._state.turn
        return None if turn is None else turn.seat

    @property
    def active_hand(self) -> StakedHand | None:
        """The hand to decide about; None before the deal and after the end. Read-only."""
        turn = self._state.turn
        return None if turn is None else turn.hand

    def legal_moves(self) -> tuple[str, ...]:
        """Return the names of the moves that may be played now, in the order of `moves`.

        Those are the moves of this phase that say they are legal. There are none before the
        deal or after the end.
        """
        return self._state.legal_moves()

    def deal(self) -> None:
        """Take the bets, deal the opening cards, and go on to the first decision.

        Raises:
            IllegalMove: If the round has been dealt already. Nothing changes.
            InsufficientFunds: If a bet cannot be paid. Nothing changes.
        """
        self._state = self._state.deal()

    def play(self, name: str) -> None:
        """Announce the move of this name, apply it, and go on to the next decision.

        Raises:
            IllegalMove: Unless `name` is among `legal_moves()`. Nothing changes.
        """
        self._state = self._state.play(name)


class _State:
    """A phase of the round. It refuses everything; each subclass allows what belongs to it."""

    phase: Phase
    turn: Turn | None = None

    def __init__(self, felt: Felt, moves: Sequence[Move]) -> None:
        self._felt = felt
        self._moves = moves

    def legal_moves(self) -> tuple[str, ...]:
        return ()

    def deal(self) -> "_State":
        raise IllegalMove("This round has been dealt already.")

    def play(self, name: str) -> "_State":
        choices = ", ".join(self.legal_moves()) or "nothing"
        raise IllegalMove(f"{name!r} cannot be played now. You can play {choices}.")

    def advance(self) -> "_State":
        """Go on as far as possible without a decision, and return the state reached."""
        return self


class _Betting(_State):
    phase = Phase.BETTING

    def deal(self) -> _State:
        self._felt.take_bets()
        self._felt.deal_opening()
        return _Offering(self._felt, self._moves).advance()


class _Deciding(_State):
    """What the two phases that wait for a move have in common."""

    turn: Turn
    _legal: dict[str, Move]

    def legal_moves(self) -> tuple[str, ...]:
        return tuple(self._legal)

    def play(self, name: str) -> _State:
        if name not in self._legal:
            return super().play(name)
        self._felt.announce_move(name, self.turn.seat, self.turn.hand)
        self._legal[name].apply(self.turn)
        return self.advance()

    def _begin_turn(self, seat: Seat, hand: StakedHand) -> None:
        self.turn = Turn(self._felt, seat, hand)
        self._legal = {}
        for move in self._moves:
            if move.phase is self.phase and move.is_legal(self.turn):
                self._legal[move.name] = move


class _Offering(_Deciding):
    phase = Phase.OFFERS

    def __init__(self, felt: Felt, moves: Sequence[Move]) -> None:
        super().__init__(felt, moves)
        # An iterator remembers its place, so no seat is asked twice.
        self._waiting = iter(felt.seats if felt.dealer_cards else ())

    def advance(self) -> _State:
        for seat in self._waiting:
            self._begin_turn(seat, seat.hands[0])
            if self._legal:
                self._legal[Decline.name] = Decline()
                return self
        following = _Over if self._felt.peek() else _Playing
        return following(self._felt, self._moves).advance()


class _Playing(_Deciding):
    phase = Phase.PLAYING

    def advance(self) -> _State:
        for seat in self._felt.seats:
            for hand in seat.hands:
                if len(hand) == 1:
                    self._felt.deal_to(seat, hand)
                if not hand.is_finished:
                    self._begin_turn(seat, hand)
                    return self
        return _Over(self._felt, self._moves).advance()


class _Over(_State):
    phase = Phase.OVER

    def advance(self) -> _State:
        self._felt.play_dealer()
        self._felt.settle()
        return self
