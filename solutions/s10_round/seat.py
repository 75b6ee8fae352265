"""One player's place in a round: the hands and the money on them. This file is given."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ..s01_card.card import Card
from ..s03_hand.hand import BEST_TOTAL, Hand
from ..s07_money.bankroll import Bankroll
from ..s07_money.money import Money
from ..s09_events.events import Result


class StakedHand(Hand):
    """A Hand with money on it.

    Attributes:
        stake: The money on this hand, which its seat has taken from the bankroll.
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
        stake: The money on it, which leaves the bankroll when a seat places the bet.
        pays: Given the dealer's final hand, says what goes back, stake included.
        returned: What did go back, once the round is settled.
    """

    name: str
    stake: Money
    pays: Callable[[Hand], Money]
    returned: Money | None = None

    def settle(self, dealer: Hand) -> Money:
        """Work out what goes back on the dealer's final hand, record it, and return it."""
        self.returned = self.pays(dealer)
        return self.returned


class Seat:
    """A bankroll and its bets, for one round at a time. Several seats may share one bankroll.

    Every stake on a seat has left its bankroll. Each method that changes a stake also moves
    the money, so read the attributes freely, but make changes through the methods. One that
    cannot be paid for raises InsufficientFunds, and changes nothing.

    >>> seat = Seat(Bankroll(Money.dollars(100)), Money.dollars(10))
    >>> seat.place_bet()
    >>> seat.raise_stake(seat.hands[0], Money.dollars(5))
    >>> print(seat.hands[0].stake, seat.bankroll.balance)
    $15.00 $85.00

    Attributes:
        bankroll: Where stakes come from and winnings go.
        bet: The opening bet.
        hands: The hands, in the order they are played. Empty until the first deal.
        side_bets: The side bets of this round.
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
        self._before_bet: tuple[list[StakedHand], list[SideBet]] | None = None

    @property
    def net(self) -> Money:
        """What the seat has gained from this round's settled bets. A loss is negative."""
        gain = Money(0)
        for hand in self.hands:
            if hand.result is not None:
                gain += hand.returned - hand.stake
        for side_bet in self.side_bets:
            if side_bet.returned is not None:
                gain += side_bet.returned - side_bet.stake
        return gain

    def can_afford(self, amount: Money) -> bool:
        """Whether the seat could stake this much more."""
        return self.bankroll.can_afford(amount)

    def place_bet(self) -> None:
        """Begin a round: withdraw the bet, and stake it on one empty hand.

        The last round's hands and side bets leave the seat. If that round was left
        unfinished, their stakes are lost. A side bet placed between the rounds stays.
        """
        self.bankroll.withdraw(self.bet)
        self._before_bet = (self.hands, self.side_bets)
        self.side_bets = self._side_bets_for_next_round()
        self.hands = [StakedHand(self.bet)]

    def take_back_bet(self) -> None:
        """Undo `place_bet`: the bankroll and the seat are as they were before it.

        Raises:
            ValueError: Unless a bet has been placed, and has no card yet.
        """
        if self._before_bet is None or len(self.hands[0]) > 0:
            raise ValueError("A bet can be taken back only after place_bet, and before any card.")
        self.bankroll.deposit(self.hands[0].stake)
        self.hands, self.side_bets = self._before_bet
        self._before_bet = None

    def raise_stake(self, hand: StakedHand, amount: Money) -> None:
        """Withdraw `amount`, and add it to the stake of this hand.

        Raises:
            ValueError: If the hand is not one of this seat's.
        """
        self._check_holds(hand)
        self.bankroll.withdraw(amount)
        hand.stake += amount

    def replace_hand(self, hand: StakedHand, new_hands: Sequence[StakedHand]) -> None:
        """Put `new_hands` in the place of `hand`, and withdraw the extra that they stake.

        The old hand's stake counts towards theirs: two $10 hands in place of one cost $10.

        Raises:
            ValueError: If the hand is not one of this seat's, or the new ones stake less.
        """
        self._check_holds(hand)
        staked = sum((new_hand.stake for new_hand in new_hands), start=Money(0))
        if staked < hand.stake:
            raise ValueError(f"The new hands must stake at least {hand.stake}, not {staked}.")
        self.bankroll.withdraw(staked - hand.stake)
        place = self.hands.index(hand)
        self.hands[place : place + 1] = new_hands

    def place_side_bet(self, side_bet: SideBet) -> None:
        """Withdraw the side bet's stake, and add it to `side_bets`."""
        self.bankroll.withdraw(side_bet.stake)
        self.side_bets.append(side_bet)

    def collect(self, hand: StakedHand) -> None:
        """Deposit what this hand has `returned`. Call it once for each hand.

        Raises:
            ValueError: If the hand is not one of this seat's, or has no result yet.
        """
        self._check_holds(hand)
        if hand.result is None:
            raise ValueError("This hand has no result yet. Call its `decide` before `collect`.")
        self.bankroll.deposit(hand.returned)

    def settle_side_bets(self, dealer: Hand) -> None:
        """Settle each side bet on the dealer's final hand, and deposit what it returns."""
        for side_bet in self.side_bets:
            self.bankroll.deposit(side_bet.settle(dealer))

    def _side_bets_for_next_round(self) -> list[SideBet]:
        round_is_unfinished = any(hand.result is None for hand in self.hands)
        if round_is_unfinished:
            return []
        return [side_bet for side_bet in self.side_bets if side_bet.returned is None]

    def _check_holds(self, hand: StakedHand) -> None:
        if hand not in self.hands:
            raise ValueError("That hand is not one of this seat's `hands`.")
