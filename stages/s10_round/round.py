"""One round of blackjack, as a state machine."""

from collections.abc import Sequence

from stages.s01_card.card import Card
from stages.s02_deck.source import CardSource
from stages.s07_money.rules import Rules
from stages.s09_events.publisher import Publisher
from stages.s10_round.felt import Felt
from stages.s10_round.move import BASIC_MOVES, Decline, Move, Phase, Turn
from stages.s10_round.seat import Seat, StakedHand

MAX_SEATS = 7


class IllegalMove:
    """A round was asked for something that it does not allow now. This is an Exception."""

    # TODO Task 6: illegal moves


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
        # TODO Task 5: a round that waits
        raise NotImplementedError("Round.__init__")

    @property
    def phase(self) -> Phase:
        """The phase that the round is in. Read-only."""
        # TODO Task 5: a round that waits
        raise NotImplementedError("Round.phase")

    @property
    def seats(self) -> tuple[Seat, ...]:
        """The seats as a tuple, in playing order. Read-only."""
        # TODO Task 5: a round that waits
        raise NotImplementedError("Round.seats")

    @property
    def dealer_cards(self) -> tuple[Card, ...]:
        """The dealer's cards that are face up. Read-only."""
        # TODO Task 5: a round that waits
        raise NotImplementedError("Round.dealer_cards")

    @property
    def active_seat(self) -> Seat | None:
        """The seat that must decide; None before the deal and after the end. Read-only."""
        # TODO Task 5: a round that waits
        raise NotImplementedError("Round.active_seat")

    @property
    def active_hand(self) -> StakedHand | None:
        """The hand to decide about; None before the deal and after the end. Read-only."""
        # TODO Task 5: a round that waits
        raise NotImplementedError("Round.active_hand")

    def legal_moves(self) -> tuple[str, ...]:
        """Return the names of the moves that may be played now, in the order of `moves`.

        Those are the moves of this phase that say they are legal. There are none before the
        deal or after the end.
        """
        # TODO Task 5: a round that waits
        # TODO Task 7: offers
        raise NotImplementedError("Round.legal_moves")

    def deal(self) -> None:
        """Take the bets, deal the opening cards, and go on to the first decision.

        Raises:
            IllegalMove: If the round has been dealt already. Nothing changes.
            InsufficientFunds: If a bet cannot be paid. Nothing changes.
        """
        # TODO Task 5: a round that waits
        # TODO Task 6: illegal moves
        # TODO Task 7: offers
        raise NotImplementedError("Round.deal")

    def play(self, name: str) -> None:
        """Announce the move of this name, apply it, and go on to the next decision.

        Raises:
            IllegalMove: Unless `name` is among `legal_moves()`. Nothing changes.
        """
        # TODO Task 5: a round that waits
        # TODO Task 6: illegal moves
        # TODO Task 7: offers
        # TODO Task 8: moves that change the hands
        raise NotImplementedError("Round.play")
