"""Four more moves. Round is not edited to allow any of them."""

from fractions import Fraction

from stages.s01_card.ranks import Rank
from stages.s03_hand.hand import Hand
from stages.s07_money.money import Money
from stages.s09_events.events import Result
from stages.s10_round.move import Move, Phase, Turn
from stages.s10_round.seat import SideBet, StakedHand

HALF = Fraction(1, 2)


class Double(Move):
    """Double the stake in return for exactly one more card."""

    name = "double"

    def is_legal(self, turn: Turn) -> bool:
        """Whether `rules.doubling` is on, the hand has two cards, and the seat can pay.

        The price equals the hand's stake. A hand from a split also needs
        `rules.double_after_split`.
        """
        # TODO Task 1: double
        raise NotImplementedError("Double.is_legal")

    def apply(self, turn: Turn) -> None:
        """Tell the seat to raise the stake by the price, then draw one card and stand."""
        # TODO Task 1: double
        raise NotImplementedError("Double.apply")


class Split(Move):
    """Turn a pair into two hands."""

    name = "split"

    def is_legal(self, turn: Turn) -> bool:
        """Whether the hand is two cards of equal value, and the seat has room and can pay.

        The seat must have fewer than `rules.max_hands` hands. The price is the hand's stake.
        """
        # TODO Task 3: split
        # TODO Task 4: splitting again, and aces
        raise NotImplementedError("Split.is_legal")

    def apply(self, turn: Turn) -> None:
        """Tell the seat to replace the pair with two hands of one card each.

        They keep the order of the cards. Each has the pair's stake and is marked `from_split`.
        Deal nothing: the round gives each its second card when it is reached. Split aces get
        that one card only, so they stand immediately.
        """
        # TODO Task 3: split
        # TODO Task 4: splitting again, and aces
        raise NotImplementedError("Split.apply")


class Surrender:
    """A Move named "surrender": give up the hand, and keep half of its stake.

    - `Surrender()` takes no arguments.
    - It is legal if `rules.surrender` is on, and the hand has two cards and is not from a split.
    - It decides the hand as `Result.SURRENDER`, with half of the stake to be returned. It moves
      no money itself: the round pays when it settles.

    >>> Surrender().name
    'surrender'
    """

    # TODO Task 2: surrender, of your own design


class Insure(Move):
    """Bet, before the dealer peeks, that the dealer has a blackjack."""

    name = "insure"
    phase = Phase.OFFERS

    def is_legal(self, turn: Turn) -> bool:
        """Whether `rules.insurance` is on, the up card is an ace, and the seat can pay.

        The price is half of the seat's bet.
        """
        # TODO Task 5: insurance
        raise NotImplementedError("Insure.is_legal")

    def apply(self, turn: Turn) -> None:
        """Tell the seat to place a SideBet named "insurance", with the price as its stake.

        It pays 2:1 on a dealer's blackjack, so three times its stake goes back. Otherwise
        nothing does.
        """
        # TODO Task 5: insurance
        raise NotImplementedError("Insure.apply")
