"""Stand-ins for a plugin's objects, which catch a mistake while its place is still known.

A wrong amount, say, would otherwise fail much later, in code that the student did not write.
"""

from collections.abc import Callable, Sequence

from casino.session.plugin_errors import FAILURES, Origin, shown
from stages.s01_card.card import Card
from stages.s03_hand.hand import Hand
from stages.s07_money.money import Money
from stages.s07_money.rules import Rules
from stages.s09_events.counter import HiLoCounter
from stages.s09_events.events import Result
from stages.s10_round.move import Move, Turn
from stages.s10_round.seat import Seat, SideBet
from stages.s12_strategy.strategy import Strategy

MakeStrategy = Callable[[Rules, HiLoCounter], Strategy]


class CheckedMove(Move):
    """A plugin's move."""

    def __init__(self, move: Move, origin: Origin) -> None:
        vars(self).update(name=move.name, phase=move.phase)
        self.origin = origin.of(move.apply)
        self._move = move

    def is_legal(self, turn: Turn) -> bool:
        return bool(self.origin.call(self._move.is_legal, turn))

    def apply(self, turn: Turn) -> None:
        earlier = len(turn.seat.side_bets)
        try:
            self._move.apply(turn)
            self._check_hands(turn.seat)
            for side_bet in turn.seat.side_bets[earlier:]:
                self._check_side_bet(side_bet)
        except FAILURES as error:
            self.origin.blame(error)

    def _check_hands(self, seat: Seat) -> None:
        if not seat.hands or not all(len(hand) for hand in seat.hands):
            self.origin.refuse(f"{self.name!r} must leave the seat a hand, and each hand a card.")
        for hand in seat.hands:
            if hand.result is not None and not isinstance(hand.result, Result):
                self.origin.refuse(
                    f"{self.name!r} decided the hand as {shown(hand.result)}. "
                    "Use a Result, such as Result.WIN."
                )
            _check_money(hand.stake, self.origin, f"{self.name!r} made the stake")
            _check_money(hand.returned, self.origin, f"{self.name!r} pays")

    def _check_side_bet(self, side_bet: SideBet) -> None:
        pays, origin = side_bet.pays, self.origin.of(side_bet.pays)

        def checked_pays(dealer: Hand) -> Money:
            amount = origin.call(pays, dealer)
            _check_money(amount, origin, f"the side bet of {self.name!r} pays")
            return amount

        side_bet.pays = checked_pays


class CheckedStrategy(Strategy):
    """A plugin's strategy."""

    def __init__(
        self, name: str, make: MakeStrategy, origin: Origin, rules: Rules, counter: HiLoCounter
    ) -> None:
        self._called = f"the strategy {name!r}"
        self._origin = origin = origin.of(make)
        self._strategy = origin.call(make, rules, counter)
        if not isinstance(self._strategy, Strategy):
            origin.refuse(
                f"the function for {self._called} returned {shown(self._strategy)}. "
                "It must return an object of a subclass of Strategy."
            )

    def bet(self, unit: Money) -> Money:
        amount = self._origin.call(self._strategy.bet, unit)
        if not isinstance(amount, Money) or amount.cents <= 0 or amount.cents % 100:
            self._origin.of(self._strategy.bet).refuse(
                f"{self._called} bet {_amount(amount)}. "
                "A bet is Money: a whole number of dollars, and at least $1."
            )
        return amount

    def takes_insurance(self) -> bool:
        return bool(self._origin.call(self._strategy.takes_insurance))

    def move(self, hand: Hand, up_card: Card, legal: Sequence[str]) -> str:
        name = self._origin.call(self._strategy.move, hand, up_card, legal)
        if name not in legal:
            self.move_origin.refuse(
                f"{self._called} chose {shown(name)}, which is not legal now. "
                f"Return one of `legal`: {', '.join(legal)}."
            )
        return name

    @property
    def move_origin(self) -> Origin:
        return self._origin.of(self._strategy.move)


def _check_money(amount: object, origin: Origin, doing: str) -> None:
    if not isinstance(amount, Money) or amount.cents < 0:
        origin.refuse(f"{doing} {_amount(amount)}. It must be Money, and not below $0.")


def _amount(value: object) -> str:
    return str(value) if isinstance(value, Money) else shown(value)
