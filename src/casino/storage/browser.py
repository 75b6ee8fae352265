"""The bankroll that a browser keeps: one entry for each game, holding what that game gained.

A tab writes only its own entry, so tabs need no lock and cannot undo each other's rounds.
"""

import json

FORMAT_VERSION = 1
_MOST_CENTS = 10**18


class BrowserBankroll:
    """The saved bankroll, as one game finds it.

    Attributes:
        cents: The balance to sit down with.
        warning: Why the entries could not be read, or else empty. Nothing is saved then.
    """

    def __init__(self, entries: list[str], first_stack: int) -> None:
        self.warning = ""
        self._total = first_stack
        try:
            self._total += sum(map(_gain, entries))
        except _Unreadable as problem:
            self.warning = (
                f"Your saved bankroll {problem}. It has been left as it is, "
                "and this game is not being saved."
            )
        # Two tabs can each lose the same last dollars.
        self.cents = max(0, self._total)

    def entry(self, cents: int) -> str | None:
        """Return this game's entry now that the player holds `cents`; None if it saves nothing."""
        if self.warning:
            return None
        return json.dumps({"version": FORMAT_VERSION, "gain": cents - self._total})


class _Unreadable(Exception):
    pass


def _gain(entry: str) -> int:
    try:
        fields = json.loads(entry)
    except (ValueError, RecursionError):
        fields = None
    match fields:
        case {"version": int(version)} if version > FORMAT_VERSION:
            raise _Unreadable("comes from a newer version of this site")
        case {"version": version, "gain": gain} if (
            version == FORMAT_VERSION and type(gain) is int and abs(gain) < _MOST_CENTS
        ):
            return gain
    raise _Unreadable("is damaged")
