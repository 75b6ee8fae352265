"""One player's place in a round: the hands and the money on them. This file is given."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from stages.s01_card.card import Card
from stages.s03_hand.hand import BEST_TOTAL, Hand
from stages.s07_money.bankroll import Bankroll
from stages.s07_money.money import Money
from stages.s09_events.events import Result


class StakedHand(Hand):
    """A Hand with money riding on it.

    Attributes:
        stake: The money on this hand, which has already left the bankroll.
        from_split: Whether the hand was made by splitting another.
        result: How the hand ended, or None until that is decided.
        returned: What goes back to the bankroll, stake included. Until the result is
            decided, it is the stake that the hand began with.
    """

    def __init__(
        self, stake: Money, cards: Iterable[Card] = (), *, from_split: bool = False
    ) -> None:
        """Put `stake` on these cards."""
        super().__init__(cards)
        self.stake = stake
        self.from_split = from_split
        self.result: Result | None = None
        self.returned = stake
        self._has_stood = False

    @property
    def is_natural(self) -> bool:
        """Whether this is a blackjack that counts as one. 21 after a split does not."""
        return self.is_blackjack and not self.from_split

    @property
    def is_finished(self) -> bool:
        """Whether the hand has no move left: it has stood, been decided, or reached 21."""
        return self._has_stood or self.total >= BEST_TOTAL

    def stand(self) -> None:
        """Make no more moves with this hand."""
        self._has_stood = True

    def decide(self, result: Result, returned: Money) -> None:
        """Finish the hand with this result. The money moves when the round is settled."""
        self.result = result
        self.returned = returned
        self._has_stood = True


@dataclass
class SideBet:
    """A bet on the dealer's cards, made beside the main one.

    Attributes:
        name: What to call the bet.
        stake: The money on it, which has already left the bankroll.
        pays: Given the dealer's final hand, says what goes back, stake included.
        returned: What did go back, once the round is settled.
    """

    name: str
    stake: Money
    pays: Callable[[Hand], Money]
    returned: Money | None = None


class Seat:
    """A bankroll and its bet. Several seats may share one bankroll.

    Attributes:
        bankroll: Where stakes come from and winnings go.
        bet: The opening bet.
        hands: The hands, in the order they are played. Empty until the deal.
        side_bets: Any side bets.
    """

    def __init__(self, bankroll: Bankroll, bet: Money) -> None:
        """Get ready to bet. No money moves until the deal.

        Raises:
            ValueError: Unless the bet is a whole number of dollars, and at least $1.
        """
        if bet.cents <= 0 or bet.cents % 100 != 0:
            raise ValueError(f"A bet is a whole number of dollars, at least $1, not {bet}.")
        self.bankroll = bankroll
        self.bet = bet
        self.hands: list[StakedHand] = []
        self.side_bets: list[SideBet] = []

    @property
    def net(self) -> Money:
        """What the seat has gained from all its settled bets. A loss is negative."""
        cents = 0
        for hand in self.hands:
            if hand.result is not None:
                cents += hand.returned.cents - hand.stake.cents
        for side_bet in self.side_bets:
            if side_bet.returned is not None:
                cents += side_bet.returned.cents - side_bet.stake.cents
        return Money(cents)
