"""A strategy's decisions, written down in one process and played again in another."""

import json
from collections.abc import Sequence
from typing import NoReturn, TypeVar

from casino.errors import Crash
from casino.settings import MAX_DOLLARS
from stages.s01_card.card import Card
from stages.s03_hand.hand import Hand
from stages.s07_money.money import Money
from stages.s12_strategy.strategy import Strategy

T = TypeVar("T")


class Recorded(Strategy):
    """Passes each question on, and keeps the answer: a bet in cents, a yes or no, or a move."""

    def __init__(self, strategy: Strategy, decisions: list[int | bool | str]) -> None:
        self._strategy = strategy
        self._decisions = decisions

    def bet(self, unit: Money) -> Money:
        amount = self._strategy.bet(unit)
        self._decisions.append(int(amount.cents))
        return amount

    def takes_insurance(self) -> bool:
        insures = self._strategy.takes_insurance()
        self._decisions.append(insures)
        return insures

    def move(self, hand: Hand, up_card: Card, legal: Sequence[str]) -> str:
        name = self._strategy.move(hand, up_card, legal)
        self._decisions.append(name)
        return name


class Replayed(Strategy):
    """Gives those answers again, from JSON. An entry's process wrote it, so it may be anything."""

    def __init__(self, decisions: str) -> None:
        try:
            listed = json.loads(decisions)
        except (ValueError, RecursionError):
            _refuse()
        if not isinstance(listed, list):
            _refuse()
        self._left: list[object] = listed[::-1]

    def bet(self, unit: Money) -> Money:
        cents = self._next(int)
        if cents <= 0 or cents % 100:
            _refuse()
        if cents > 100 * MAX_DOLLARS:  # Sums of much larger bets would not fit in a float.
            raise Crash(f"it bet more than a tournament's limit of ${MAX_DOLLARS:,}.")
        return Money(cents)

    def takes_insurance(self) -> bool:
        return self._next(bool)

    def move(self, hand: Hand, up_card: Card, legal: Sequence[str]) -> str:
        if (name := self._next(str)) not in legal:
            _refuse()
        return name

    def finish(self) -> None:
        """Make sure that no answer is left over."""
        if self._left:
            _refuse()

    def _next(self, kind: type[T]) -> T:
        answer = self._left.pop() if self._left else None
        if type(answer) is not kind:
            _refuse()
        return answer


def _refuse() -> NoReturn:
    raise Crash("its decisions do not fit the cards that were dealt. It must not change the game.")
