"""The classic game without an engine: it follows deals that `course build` recorded.

Every card, value, choice and result comes from the recording, so nothing here answers a stage.
"""

import random
from dataclasses import dataclass, replace
from itertools import cycle
from typing import cast

from casino.errors import CasinoError
from casino.session.actions import MOVES
from casino.session.records import RoundRecord, Saver
from casino.session.view import (
    CardView,
    HandView,
    HouseRules,
    Kind,
    SeatView,
    TableFrame,
    TableView,
    in_words,
)
from casino.settings import STACK_DOLLARS, Settings
from coursekit.model.records import read_record

NOTICE = "These are recorded deals. The casino game comes with your own stages 7 to 12."


@dataclass(frozen=True)
class Branch:
    """What happens up to the player's next choice, or to the end of the round.

    Attributes:
        steps: Each has a frame's kind, whose hand it is, any card that is shown, and the hand's
            value, such as `card you AS 1 or 11` or `hole dealer - 9`.
        pays: The gain for each dollar that was bet, if there is a `result`.
    """

    steps: tuple[str, ...]
    result: str = ""
    pays: int = 0


@dataclass(frozen=True)
class RecordedDeals:
    """Each deal is from a full deck. Its branches go by the moves so far, such as `hit stand`."""

    house_rules: HouseRules
    cards: dict[str, CardView]
    deals: tuple[dict[str, Branch], ...]


class RecordedSession:
    """Takes the place of a GameSession, for one hand with no bots, coach or plugins."""

    hands = 1
    coach = None
    news = ""
    new_moves = bot_names = left_out = ()

    def __init__(self, settings: Settings, saver: Saver | None = None) -> None:
        remedy = "Get it back with `course update`, or in the full course with `course build`."
        recording = settings.recording and read_record(settings.recording, RecordedDeals, remedy)
        if not recording:
            raise CasinoError(f"{settings.recording} is missing. {remedy}")
        self.settings = settings
        self.house_rules = recording.house_rules
        self.fresh_stack = _amount(settings.stack or STACK_DOLLARS)
        self.last_round: RoundRecord | None = None
        self._dollars = settings.stack
        self._saver = saver
        self._cards = recording.cards
        deals = recording.deals
        self._deals = cycle(random.Random(settings.seed).sample(deals, len(deals)))
        self._deal: dict[str, Branch] = {}
        self._moves: list[str] = []
        self._bet = 0
        self._yours = self._dealers = HandView()

    @property
    def balance(self) -> str:
        return _amount(self._dollars)

    @property
    def max_bet(self) -> int:
        return self._dollars

    @property
    def is_broke(self) -> bool:
        return not self.legal_moves() and self._dollars == 0

    def legal_moves(self) -> tuple[str, ...]:
        return tuple(m.name for m in MOVES if " ".join([*self._moves, m.name]) in self._deal)

    def view(self) -> TableView:
        return self._view(active=bool(self.legal_moves()))

    def advice(self) -> str:
        return ""

    def standings(self) -> str:
        return ""

    def catch_up(self) -> None:
        """Do nothing, as no other game shares these chips."""

    def bet(self, dollars: int) -> list[TableFrame]:
        self._deal, self._moves, self._bet = next(self._deals), [], dollars
        self._yours, self._dealers = HandView(stake=_amount(dollars)), HandView()
        self._dollars -= dollars
        return self._follow()

    def play(self, move: str) -> list[TableFrame]:
        self._moves.append(move)
        return self._follow()

    def leave(self) -> list[TableFrame]:
        return self.play("stand") if self.legal_moves() else []

    def refill(self) -> None:
        self._dollars = self.settings.stack or STACK_DOLLARS

    def _follow(self) -> list[TableFrame]:
        branch = self._deal[" ".join(self._moves)]
        frames = [self._step(*step.split(" ", 3)) for step in branch.steps]
        return [*frames, *self._settle(branch)] if branch.result else frames

    def _step(self, kind: str, who: str, code: str, value: str) -> TableFrame:
        cards = (self._yours if who == "you" else self._dealers).cards
        if kind == "reveal":
            cards = (*cards[:-1], self._cards[code])
        elif kind != "move":
            cards = (*cards, self._cards.get(code))
        if who == "dealer":
            self._dealers = HandView(cards, value)
            return TableFrame(cast(Kind, kind), f"Dealer: {in_words(self._dealers)}", self._view())
        self._yours = replace(self._yours, cards=cards, value=value)
        text = self._moves[-1] if kind == "move" else in_words(self._yours)
        return TableFrame(cast(Kind, kind), f"You: {text}", self._view(active=True), seat=0)

    def _settle(self, branch: Branch) -> list[TableFrame]:
        gain = self._bet * branch.pays
        self._dollars += self._bet + gain
        if gain > 0:
            net, verdict = f"+{_amount(gain)}", f"You win {_amount(gain)}."
        elif gain < 0:
            net, verdict = f"-{_amount(-gain)}", f"You lose {_amount(-gain)}."
        else:
            net, verdict = _amount(0), "You break even."
        self._yours = replace(self._yours, result=branch.result, net=net)
        self.last_round = RoundRecord(
            rules=self.settings.rules,
            bet=self._bet * 100,
            net=gain * 100,
            balance=self._dollars * 100,
            dealer=self._dealers.codes,
            hands=((self._yours.codes, branch.result.lower()),),
        )
        if self._saver:
            self._saver.round_settled(self.last_round)
        settled = TableFrame("settled", f"You: {branch.result}, {net}", self._view(), seat=0)
        return [settled, TableFrame("end", verdict, self._view())]

    def _view(self, *, active: bool = False) -> TableView:
        seats = (SeatView("You", True, (replace(self._yours, active=active),)),)
        left = len(self._cards) - len(self._yours.cards) - len(self._dealers.cards)
        return TableView(
            self._dealers, seats if self._deal else (), self.balance, left, len(self._cards)
        )


def _amount(dollars: int) -> str:
    return f"${dollars:,}.00"
