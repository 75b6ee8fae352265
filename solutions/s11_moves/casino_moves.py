"""Four more moves. Round is not edited to allow any of them."""

from fractions import Fraction

from ..s01_card.ranks import Rank
from ..s03_hand.hand import Hand
from ..s07_money.money import Money
from ..s09_events.events import Result
from ..s10_round.move import Move, Phase, Turn
from ..s10_round.seat import SideBet, StakedHand

HALF = Fraction(1, 2)


class Double(Move):
    """Double the stake in return for exactly one more card."""

    name = "double"

    def is_legal(self, turn: Turn) -> bool:
        """Whether `rules.doubling` is on, the hand has two cards, and the seat can pay.

        The price equals the hand's stake. A hand from a split also needs
        `rules.double_after_split`.
        """
        return (
            len(turn.hand) == 2
            and turn.rules.doubling
            and (turn.rules.double_after_split or not turn.hand.from_split)
            and turn.seat.can_afford(turn.hand.stake)
        )

    def apply(self, turn: Turn) -> None:
        """Tell the seat to raise the stake by the price, then draw one card and stand."""
        turn.seat.raise_stake(turn.hand, turn.hand.stake)
        turn.draw()
        turn.hand.stand()


class Split(Move):
    """Turn a pair into two hands."""

    name = "split"

    def is_legal(self, turn: Turn) -> bool:
        """Whether the hand is two cards of equal value, and the seat has room and can pay.

        The seat must have fewer than `rules.max_hands` hands. The price is the hand's stake.
        """
        cards = turn.hand.cards
        return (
            len(cards) == 2
            and cards[0].value == cards[1].value
            and len(turn.seat.hands) < turn.rules.max_hands
            and turn.seat.can_afford(turn.hand.stake)
        )

    def apply(self, turn: Turn) -> None:
        """Tell the seat to replace the pair with two hands of one card each.

        They keep the order of the cards. Each has the pair's stake and is marked `from_split`.
        Deal nothing: the round gives each its second card when it is reached. Split aces get
        that one card only, so they stand immediately.
        """
        pair = turn.hand
        halves = [StakedHand(pair.stake, [card], from_split=True) for card in pair.cards]
        if pair.cards[0].rank is Rank.ACE:
            for half in halves:
                half.stand()
        turn.seat.replace_hand(pair, halves)


class Surrender(Move):
    """A Move named "surrender": give up the hand, and keep half of its stake.

    - `Surrender()` takes no arguments.
    - It is legal if `rules.surrender` is on, and the hand has two cards and is not from a split.
    - It decides the hand as `Result.SURRENDER`, with half of the stake to be returned. It moves
      no money itself: the round pays when it settles.

    >>> Surrender().name
    'surrender'
    """

    name = "surrender"

    def is_legal(self, turn: Turn) -> bool:
        """Whether the rules allow it, and these are the first two cards."""
        return len(turn.hand) == 2 and turn.rules.surrender and not turn.hand.from_split

    def apply(self, turn: Turn) -> None:
        """End the hand, with half of the stake to come back."""
        turn.hand.decide(Result.SURRENDER, turn.hand.stake * HALF)


class Insure(Move):
    """Bet, before the dealer peeks, that the dealer has a blackjack."""

    name = "insure"
    phase = Phase.OFFERS

    def is_legal(self, turn: Turn) -> bool:
        """Whether `rules.insurance` is on, the up card is an ace, and the seat can pay.

        The price is half of the seat's bet.
        """
        return (
            turn.rules.insurance
            and turn.up_card.rank is Rank.ACE
            and turn.seat.can_afford(turn.seat.bet * HALF)
        )

    def apply(self, turn: Turn) -> None:
        """Tell the seat to place a SideBet named "insurance", with the price as its stake.

        It pays 2:1 on a dealer's blackjack, so three times its stake goes back. Otherwise
        nothing does.
        """
        stake = turn.seat.bet * HALF

        def pays(dealer: Hand) -> Money:
            return stake * 3 if dealer.is_blackjack else Money(0)

        turn.seat.place_side_bet(SideBet("insurance", stake, pays))
