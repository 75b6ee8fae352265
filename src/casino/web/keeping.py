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
    """Keeps the player's chips, which every tab shares, and the round in play.

    It takes over the first entry that has a round. If any entry cannot be read, it saves nothing.
    """

    def __init__(self, settings: Settings, entries: list[str]) -> None:
        self._warning = ""
        self._first_stack = settings.stack * 100
        self._entry: str | None = None
        self._closing: str | None = None
        found = self._read(entries)
        self._taken = next((n for n, game in enumerate(found) if game.round is not None), None)
        own = None if self._taken is None else found.pop(self._taken)
        self._gain = own.gain if own else 0
        cents = self._add_up(found)
        super().__init__(ResumableSession(settings, cents))
        if own is None:
            return
        if self._resume(settings, own.round):
            self._without_this_game = self.session.balance.cents - own.gain
        elif stake := browser.stake_of(own.round):
            self.session.set_balance(cents + stake)
            self.notice += f" The {Money(stake)} that you had staked is back in your chips."
        else:
            self.notice += " Your chips are as they were when you left."
        self.changed(in_a_round=bool(self.frames))

    def between_rounds(self, others: list[str]) -> None:
        self._entry, self._closing = self._closing or self._entry, None
        found = self._read(others)
        if not self._warning:
            self.session.set_balance(self._add_up(found))

    def before_deal(self) -> None:
        self.session = self.session.shortened()

    def changed(self, *, in_a_round: bool = True) -> None:
        if self._warning:
            self._entry = self._closing = None
            return
        # Stakes have left the balance already, so they stay paid if the round is never resumed.
        self._gain = gain = self.session.balance.cents - self._without_this_game
        self._entry = browser.write_entry(gain, self.session.journal() if in_a_round else None)
        self._closing = None if self.session.legal_moves() else browser.write_entry(gain, None)

    def fields(self) -> dict[str, Any]:
        return super().fields() | {
            "practice": False,
            "warning": self._warning,
            "taken": self._taken,
            "entry": self._entry,
            "closing": {"entry": self._closing} if self._closing else None,
        }

    def _add_up(self, others: list[browser.StoredGame]) -> int:
        """Take in the other games' gains, and return the balance."""
        self._without_this_game = self._first_stack + sum(game.gain for game in others)
        # Two tabs can each double with the same last dollars. The next entry cancels that debt.
        return max(0, self._without_this_game + self._gain)

    def _read(self, entries: list[str]) -> list[browser.StoredGame]:
        try:
            return [browser.read_entry(entry) for entry in entries]
        except browser.Unreadable as problem:
            self._warning = (
                f"Your saved bankroll {problem}. It has been left as it is, "
                "and this game is not being saved."
            )
            return []
