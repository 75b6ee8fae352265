"""A Sitting as the site's table sees it: what to draw, what to offer and what to save."""

from dataclasses import asdict, replace
from typing import Any

from casino.players import BOTS
from casino.records import RoundRecord
from casino.settings import BET_STEP, Settings
from casino.sitting import Sitting
from casino.view import Frame, HandView, SeatView, TableView
from casino.web_saving import Purse
from stages.s07_money.rules import Rules


class Visit:
    """Adds a pending bet to a Sitting, and is its Ledger. With no purse, it is practice."""

    def __init__(self, settings: Settings, purse: Purse | None) -> None:
        self._purse = purse
        self._sitting = Sitting(settings, purse.cents if purse else None, self)
        self._wanted = BET_STEP
        self._outcome = ""
        self._has_played = False

    def round_settled(self, record: RoundRecord) -> None:
        self._outcome = "win" if record.net > 0 else "lose" if record.net < 0 else "push"

    def refilled(self, cents: int) -> None:
        self._wanted = BET_STEP

    def act(self, action: str) -> dict[str, Any]:
        """Do `action` if it is on offer, and answer."""
        if action not in self._actions():
            return self.answer([])
        if action in ("raise", "lower"):
            step = BET_STEP if action == "raise" else -BET_STEP
            self._wanted = max(BET_STEP, self._bet + step)
            return self.answer([])
        self._has_played = True
        if action == "refill":
            self._sitting.refill()
            return self.answer([])
        sitting = self._sitting
        return self.answer(sitting.bet(self._bet) if action == "deal" else sitting.play(action))

    def answer(self, frames: list[Frame]) -> dict[str, Any]:
        """Describe the table as it will be once `frames` have been shown."""
        sitting, purse, view = self._sitting, self._purse, self._view()
        phase = self._phase()
        return {
            "frames": [asdict(frame) for frame in frames],
            "view": asdict(view),
            "phase": phase,
            "actions": self._actions(),
            "prompt": self._prompt(phase, view),
            "bet": f"${self._bet:,}",
            "outcome": self._outcome,
            "lettering": _lettering(sitting.rules),
            "standings": sitting.standings() if self._has_rivals_to_rank() else "",
            "practice": purse is None,
            "warning": purse.warning if purse else "",
            # Stakes have left the balance already, so a round that is abandoned costs them.
            "entry": purse.entry(sitting.balance.cents) if purse and self._has_played else None,
        }

    @property
    def _bet(self) -> int:
        return min(self._wanted, self._sitting.max_bet)

    def _has_rivals_to_rank(self) -> bool:
        sitting = self._sitting
        return bool(sitting.settings.bots and self._outcome and not sitting.legal_moves())

    def _phase(self) -> str:
        if legal := self._sitting.legal_moves():
            return "insurance" if "insure" in legal else "playing"
        return "cashier" if self._sitting.is_broke else "betting"

    def _actions(self) -> list[str]:
        sitting = self._sitting
        if legal := sitting.legal_moves():
            return list(legal)
        if sitting.is_broke:
            return ["refill", "leave"]
        lower = ["lower"] if self._bet > BET_STEP else []
        higher = ["raise"] if self._bet < sitting.max_bet else []
        return [*lower, *higher, "deal", "leave"]

    def _view(self) -> TableView:
        view = self._sitting.view()
        if view.seats:
            return view
        bots = BOTS[: self._sitting.settings.bots]
        waiting = [SeatView(name, False, (HandView(),)) for name, _ in bots]
        return replace(view, seats=(*waiting, SeatView("You", True, (HandView(),))))

    def _prompt(self, phase: str, view: TableView) -> str:
        if phase == "betting":
            return f"You have {view.chips}. Place your bet."
        if phase == "cashier":
            return f"You are out of chips. The cashier offers {self._sitting.fresh_stack}."
        if phase == "insurance":
            return "The dealer shows an ace. Insurance costs half your bet."
        hands = next(seat.hands for seat in view.seats if seat.yours)
        number, hand = next((n, hand) for n, hand in enumerate(hands, 1) if hand.active)
        whose = f"Hand {number} of {len(hands)}" if len(hands) > 1 else "Your move"
        return f"{whose}: {hand.value} against {view.dealer.value}."


def _lettering(rules: Rules) -> list[str]:
    """Return the two lines that are printed on the felt."""
    pays = rules.blackjack_pays
    terms = ["Dealer hits soft 17" if rules.dealer_hits_soft_17 else "Dealer stands on every 17"]
    if rules.insurance:
        terms.append("Insurance pays 2 to 1")
    if rules.dealer_21_wins:
        terms.append("Dealer's 21 always wins")
    return [f"Blackjack pays {pays.numerator} to {pays.denominator}", " · ".join(terms)]
