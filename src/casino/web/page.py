"""The Controller as the site's table sees it: what to draw, what to offer and what to save."""

from dataclasses import asdict, replace
from typing import Any

from casino.session import house_rules
from casino.session.actions import BET_STEPS
from casino.session.controller import Controller
from casino.session.game import GameSession
from casino.session.players import bots
from casino.session.view import Frame, HandView, SeatView, TableView
from casino.settings import Settings
from casino.storage.browser import BrowserBankroll

_NOT_ON_THE_PAGE = ("repeat", "advice")


class WebGame:
    """Turns actions into answers in JSON. With no saved bankroll, it is practice."""

    def __init__(self, settings: Settings, saved: BrowserBankroll | None) -> None:
        self._saved = saved
        self._session = GameSession(settings, saved.cents if saved else None)
        self._controller = Controller(self._session)
        self._has_played = False

    def act(self, action: str) -> dict[str, Any]:
        """Do `action` if it is on offer, and answer."""
        if action not in self._offered():
            return self.answer([])
        self._has_played |= action not in BET_STEPS
        return self.answer(self._controller.do(action))

    def answer(self, frames: list[Frame]) -> dict[str, Any]:
        """Describe the table as it will be once `frames` have been shown."""
        controller, session, saved = self._controller, self._session, self._saved
        pays, dealer = house_rules.headlines(session.rules)
        ranked = session.settings.bots and session.last_round and not session.legal_moves()
        return {
            "frames": [asdict(frame) for frame in frames],
            "view": asdict(self._view()),
            "phase": controller.situation,
            "controls": [
                asdict(a) for a in controller.actions.values() if a.name not in _NOT_ON_THE_PAGE
            ],
            "actions": self._offered(),
            "prompt": str(controller.prompt()),
            "bet": f"${controller.bet:,}",
            "outcome": self._outcome(),
            "lettering": [pays, " · ".join([dealer, *house_rules.small_print(session.rules)])],
            "standings": session.standings() if ranked else "",
            "practice": saved is None,
            "warning": saved.warning if saved else "",
            # Stakes have left the balance already, so a round that is abandoned costs them.
            "entry": saved.entry(session.balance.cents) if saved and self._has_played else None,
        }

    def _offered(self) -> list[str]:
        return [name for name in self._controller.offered() if name not in _NOT_ON_THE_PAGE]

    def _outcome(self) -> str:
        if (record := self._session.last_round) is None:
            return ""
        return "win" if record.net > 0 else "lose" if record.net < 0 else "push"

    def _view(self) -> TableView:
        view = self._session.view()
        if view.seats:
            return view
        seated = bots(self._session.settings, self._session.plugins)
        waiting = [SeatView(name, False, (HandView(),)) for name, _ in seated]
        return replace(view, seats=(*waiting, SeatView("You", True, (HandView(),))))
