"""What a browser keeps: named entries, each with a gain and any unfinished round.

The chips are the first stack and every gain. All tabs play one round at a time, in the entry
SHARED. Its gain and its round are one value, so a stake is never in the chips and on the table at
once, and no round is paid twice. A bankroll may have other entries, each with a round of its own.
Those rounds are finished first.
"""

import json
from dataclasses import asdict, dataclass
from typing import Annotated, Any

from casino.session.records import Journal
from casino.settings import PRESETS
from coursekit.model.records import Invalid, Must, structure

FORMAT_VERSION = 1
ROUND_VERSION = 1
SHARED = "shared"
MOST_ROUNDS = 2_000
_MOST_CENTS = 10**18

Entries = dict[str, str]
"""The text of each entry, by its name."""


@dataclass(frozen=True)
class StoredGame:
    """An entry. Its round is read apart, so that a damaged round loses no chips."""

    version: Annotated[int, Must("this format's", lambda version: version == FORMAT_VERSION)]
    gain: Annotated[int, Must("an amount", lambda cents: abs(cents) < _MOST_CENTS)]
    round: Any = None


def write_entry(gain: int, journal: Journal | None) -> str:
    """Return the entry of a game that has gained these cents."""
    kept = {"round": round_fields(journal)} if journal else {}
    return json.dumps({"version": FORMAT_VERSION, "gain": gain, **kept})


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


class Unreadable(Exception):
    """The message completes "Your saved bankroll "."""


def read_entry(entry: str) -> StoredGame:
    """Read one game's entry, or raise Unreadable."""
    fields = parsed(entry)
    match fields:
        case {"version": int(version)} if version > FORMAT_VERSION:
            raise Unreadable("comes from a newer version of this site")
        case {"round": {"version": int(version)}} if version > ROUND_VERSION:
            raise Unreadable("has a round from a newer version of this site")
    try:
        return structure(fields, StoredGame)
    except Invalid as error:
        raise Unreadable("is damaged") from error
