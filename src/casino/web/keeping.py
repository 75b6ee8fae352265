"""What each kind of game keeps in the browser, and how it opens from what was kept."""

import json
from dataclasses import replace
from typing import Any

from casino.session.records import Journal
from casino.session.resuming import NotTheSame, ResumableSession
from casino.settings import Settings
from casino.storage import browser
from casino.storage.browser import Entries
from casino.web.page import Keeper
from stages.s07_money.money import Money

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
        return True


class PracticeKeeper(_RoundKeeper):
    """Keeps the round of a game that the address arranged, and no money. "" forgets it."""

    def __init__(self, settings: Settings, kept: str | None) -> None:
        super().__init__(ResumableSession(settings, None))
        self._round = ""
        if kept is not None and self._resume(settings, browser.parsed(kept)):
            self.changed()

    def catch_up(self, saved: Entries | None) -> bool:
        if not self.session.legal_moves():
            self._round = ""
        return False

    def changed(self, *, in_a_round: bool = True) -> None:
        journal = self.session.journal()
        fits = in_a_round and len(journal.rounds) <= browser.MOST_ROUNDS
        self._round = json.dumps(browser.round_fields(journal)) if fits else ""

    def fields(self) -> dict[str, Any]:
        closing = None if self.session.legal_moves() else {"round": ""}
        return super().fields() | {"round": self._round, "closing": closing}


class BankrollKeeper(_RoundKeeper):
    """Keeps the chips and the round, which every tab shares.

    The stored entries are the game, and the session is only a copy. Whenever they are not what this
    tab left there, the session is made again from them. If one cannot be read, nothing is saved.
    """

    def __init__(self, settings: Settings, saved: Entries) -> None:
        super().__init__(ResumableSession(settings, None))
        self._warning = ""
        self._first_stack = settings.stack * 100
        self._name = browser.SHARED
        self._without_this_entry = self._first_stack
        self._expected: Entries = {}
        self._entries: Entries = {}
        self._closing: Entries = {}
        self.catch_up(saved)

    def catch_up(self, saved: Entries | None) -> bool:
        self._entries, self._closing = {}, {}
        if saved is None or (games := self._read(saved)) is None:
            return False
        waiting = sorted(name for name, game in games.items() if game.round is not None)
        self._name = waiting[0] if waiting else browser.SHARED
        own = games.pop(self._name, None)
        self._without_this_entry = self._first_stack + sum(game.gain for game in games.values())
        if saved == self._expected and (self.session.legal_moves() or not waiting):
            return False
        # Entries that each had a round can add up to a debt, which the player is never shown.
        cents = max(0, self._without_this_entry + (own.gain if own else 0))
        self._open(cents, own.round if own else None)
        self._expected = saved | self._closing
        return True

    def before_deal(self) -> None:
        self.session = self.session.shortened()

    def changed(self, *, in_a_round: bool = True) -> None:
        if self._warning:
            return
        self._entries = self._entry(self.session.journal() if in_a_round else None)
        self._closing = {} if self.session.legal_moves() else self._entry(None)
        self._expected = self._expected | self._entries | self._closing

    def fields(self) -> dict[str, Any]:
        return super().fields() | {
            "practice": False,
            "warning": self._warning,
            "entries": self._entries,
            "closing": {"entries": self._closing} if self._closing else None,
        }

    def _open(self, cents: int, stored_round: object) -> None:
        """Make the session again, with these chips in hand."""
        settings = replace(self.session.settings, seed=None)
        self.frames, self.notice = [], ""
        if stored_round is None:
            self.session = ResumableSession(settings, cents)
            return
        if self._resume(settings, stored_round):
            self.session = self.session.with_chips(cents)
        else:
            stake = browser.stake_of(stored_round) or 0
            self.session = ResumableSession(settings, cents + stake)
            if stake:
                self.notice += f" The {Money(stake)} that you had staked is back in your chips."
            else:
                self.notice += " Your chips are as they were when you left."
        if not self.session.legal_moves():
            self._closing = self._entry(None)

    def _entry(self, journal: Journal | None) -> Entries:
        # Stakes have left the balance already, so they stay paid if the round is never resumed.
        gain = self.session.balance.cents - self._without_this_entry
        return {self._name: browser.write_entry(gain, journal)}

    def _read(self, saved: Entries) -> dict[str, browser.StoredGame] | None:
        if self._warning:
            return None
        try:
            return {name: browser.read_entry(entry) for name, entry in saved.items()}
        except browser.Unreadable as problem:
            self._warning = (
                f"Your saved bankroll {problem}. It has been left as it is, "
                "and this game is not being saved."
            )
            return None
