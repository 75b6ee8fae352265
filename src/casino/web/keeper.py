"""What the page's game tells whoever keeps it in the browser."""

from typing import TYPE_CHECKING, Any

from casino.session.view import Frame

if TYPE_CHECKING:
    from casino.session.controller import Session


class Keeper:
    """Keeps nothing, as in a game on the student's own code, which may change at any time.

    Attributes:
        notice: What became of the round that was kept, or else empty.
        frames: The last action of that round, if it has been resumed.
        bet: The dollars that were bet on that round.
    """

    def __init__(self, session: "Session") -> None:
        self.session = session
        self.notice = ""
        self.frames: list[Frame] = []
        self.bet = 0

    def between_rounds(self, others: list[str]) -> None:
        """Take in what other tabs have stored."""

    def before_deal(self) -> None:
        """Get ready for a new round. This may replace `session`."""

    def changed(self, *, in_a_round: bool = True) -> None:
        """Note that a card has been dealt, or money has moved."""

    def fields(self) -> dict[str, Any]:
        """Return its part of an answer.

        The page stores `entry` or `round` at once. `closing` replaces it once a result is shown.
        """
        nothing = dict.fromkeys(("taken", "entry", "round", "closing"))
        return {"practice": True, "warning": "", **nothing}
