"""What each kind of game keeps in the browser, and how it opens from what was kept."""

import json
from typing import Any

from casino.session.resuming import NotTheSame, ResumableSession
from casino.settings import Settings
from casino.storage import browser
from casino.web.page import Keeper
from stages.s07_money.money import Money

_RESUMED = "Your round is back as you left it."
_ENDED = "Your last round ended as you left the page. This is how it ended."
_LOST = "Your last round cannot be dealt again: its record is damaged, or the game has changed."


class _RoundKeeper(Keeper):
    """Can go back to a round that was left."""

    session: ResumableSession

    def _resume(self, settings: Settings, stored: object) -> bool:
        try:
            if (journal := browser.read_round(stored)) is None:
                raise NotTheSame
            self.session, self.frames = ResumableSession.replay(settings, journal)
        except NotTheSame:
            self.notice = _LOST
            return False
        self.bet = journal.rounds[-1].bet
        self.notice = _RESUMED if self.session.legal_moves() else _ENDED
        return True


class PracticeKeeper(_RoundKeeper):
    """Keeps the round of a game that the address arranged, and no money. "" forgets it."""

    def __init__(self, settings: Settings, kept: str | None) -> None:
        super().__init__(ResumableSession(settings, None))
        self._round = ""
        if kept is not None and self._resume(settings, browser.parsed(kept)):
            self.changed()

    def between_rounds(self, others: list[str]) -> None:
        self._round = ""

    def changed(self, *, in_a_round: bool = True) -> None:
        journal = self.session.journal()
        fits = in_a_round and len(journal.rounds) <= browser.MOST_ROUNDS
        self._round = json.dumps(browser.round_fields(journal)) if fits else ""

    def fields(self) -> dict[str, Any]:
        closing = None if self.session.legal_moves() else {"round": ""}
        return super().fields() | {"round": self._round, "closing": closing}


class BankrollKeeper(_RoundKeeper):
    """Keeps the player's chips, which every tab shares, and the round in play."""

    def __init__(self, settings: Settings, entries: list[str]) -> None:
        self._saved = saved = browser.BrowserBankroll(entries, settings.stack * 100)
        super().__init__(ResumableSession(settings, saved.cents))
        self._entry: str | None = None
        self._closing: str | None = None
        if saved.taken is None:
            return
        if self._resume(settings, saved.round):
            saved.hold(self.session.balance.cents)
        elif stake := browser.stake_of(saved.round):
            self.session.set_balance(saved.cents + stake)
            self.notice += f" The {Money(stake)} that you had staked is back in your chips."
        else:
            self.notice += " Your chips are as they were when you left."
        self.changed(in_a_round=bool(self.frames))

    def between_rounds(self, others: list[str]) -> None:
        self._entry, self._closing = self._closing or self._entry, None
        if (cents := self._saved.shared(others)) is not None:
            self.session.set_balance(cents)

    def before_deal(self) -> None:
        self.session = self.session.shortened()

    def changed(self, *, in_a_round: bool = True) -> None:
        # Stakes have left the balance already, so they stay paid if the round is never resumed.
        cents = self.session.balance.cents
        self._entry = self._saved.entry(cents, self.session.journal() if in_a_round else None)
        self._closing = None if self.session.legal_moves() else self._saved.entry(cents)

    def fields(self) -> dict[str, Any]:
        saved = self._saved
        return super().fields() | {
            "practice": False,
            "warning": saved.warning,
            "taken": saved.taken,
            "entry": self._entry,
            "closing": {"entry": self._closing} if self._closing else None,
        }
