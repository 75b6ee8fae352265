"""What a browser keeps: an entry for each game, with its gain and any unfinished round.

A game writes only its own entry, so tabs need no lock and cannot undo each other's rounds. The
gain and the round are one value, and a game that resumes the round takes that entry as its own.
So no round can be paid twice.
"""

import json
from dataclasses import asdict, dataclass
from typing import Annotated, Any

from casino.session.journal import Journal
from casino.settings import PRESETS
from coursekit.model.records import Invalid, Must, structure

FORMAT_VERSION = 1
ROUND_VERSION = 1
MOST_ROUNDS = 2_000
_MOST_CENTS = 10**18


@dataclass(frozen=True)
class _StoredGame:
    """An entry. Its round is read apart, so that a damaged round loses no chips."""

    version: Annotated[int, Must("this format's", lambda version: version == FORMAT_VERSION)]
    gain: Annotated[int, Must("an amount", lambda cents: abs(cents) < _MOST_CENTS)]
    round: Any = None


class BrowserBankroll:
    """The saved bankroll, as one game finds it.

    Attributes:
        cents: The balance to sit down with.
        warning: Why the entries could not be read, or else empty. Nothing is saved then.
        taken: The index of the first entry that has a round, if any. It is now this game's.
        round: That entry's round, for `read_round`.
    """

    def __init__(self, entries: list[str], first_stack: int) -> None:
        self.warning = ""
        self._first_stack = first_stack
        found = self._read(entries)
        self.taken = next((n for n, entry in enumerate(found) if entry.round is not None), None)
        own = _StoredGame(FORMAT_VERSION, 0) if self.taken is None else found.pop(self.taken)
        self.round: object = own.round
        self._gain = own.gain
        self._without_this_game = first_stack + sum(entry.gain for entry in found)
        self.cents = max(0, self._without_this_game + self._gain)

    def hold(self, cents: int) -> None:
        """Note that this game has `cents`, as it had when it wrote the entry that it took."""
        self._without_this_game = cents - self._gain

    def shared(self, others: list[str]) -> int | None:
        """Between rounds, return the balance after every other game's gains, if it is known."""
        found = self._read(others)
        if self.warning:
            return None
        self._without_this_game = self._first_stack + sum(entry.gain for entry in found)
        # Two tabs can each double with the same last dollars. The next entry cancels that debt.
        return max(0, self._without_this_game + self._gain)

    def entry(self, cents: int, journal: Journal | None = None) -> str | None:
        """Return this game's entry now that the player holds `cents`; None if it saves nothing."""
        if self.warning:
            return None
        self._gain = cents - self._without_this_game
        kept = {"round": round_fields(journal)} if journal else {}
        return json.dumps({"version": FORMAT_VERSION, "gain": self._gain, **kept})

    def _read(self, entries: list[str]) -> list[_StoredGame]:
        try:
            return [_read_entry(entry) for entry in entries]
        except _Unreadable as problem:
            self.warning = (
                f"Your saved bankroll {problem}. It has been left as it is, "
                "and this game is not being saved."
            )
            return []


def round_fields(journal: Journal) -> dict[str, Any]:
    """Return a round as it is stored."""
    return {"version": ROUND_VERSION, **asdict(journal)}


def read_round(fields: object) -> Journal | None:
    """Return a stored round, or None if it is damaged. Only a replay shows that it is right."""
    try:
        journal = structure(fields, Journal)
    except Invalid:
        return None
    is_possible = journal.rules in PRESETS and len(journal.rounds) <= MOST_ROUNDS
    return journal if is_possible else None


def stake_of(fields: object) -> int | None:
    """Return the cents that a stored round has on the table, if that much of it can be read."""
    match fields:
        case {"staked": staked} if type(staked) is int and 0 <= staked < _MOST_CENTS:
            return staked
    return None


def parsed(text: str) -> object:
    """Read JSON. What is not JSON is None."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


class _Unreadable(Exception):
    pass


def _read_entry(entry: str) -> _StoredGame:
    fields = parsed(entry)
    match fields:
        case {"version": int(version)} if version > FORMAT_VERSION:
            raise _Unreadable("comes from a newer version of this site")
        case {"round": {"version": int(version)}} if version > ROUND_VERSION:
            raise _Unreadable("has a round from a newer version of this site")
    try:
        return structure(fields, _StoredGame)
    except Invalid as error:
        raise _Unreadable("is damaged") from error
