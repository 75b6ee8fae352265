"""Decides which hands are drawn as cards and which shrink to a line, so that all of them fit."""

from dataclasses import dataclass

from casino.session.view import HandView, SeatView, TableView
from casino.terminal.faces import LARGE, MEDIUM, SMALL, CardSize

_NARROWEST_SPOT = 18
_NARROWEST_LINE = 19
_FULL_LINE = 38


@dataclass(frozen=True)
class HandSpot:
    """A hand and whose it is. `place` is its seat, and its position in that seat.

    `side_bets` is a short note to put after the hand's value, such as ` ins $5.00`.
    """

    place: tuple[int, int]
    name: str
    yours: bool
    hand: HandView
    side_bets: str


@dataclass(frozen=True)
class Layout:
    """From the top: the dealer, the banner, `drawn` side by side, then `listed` in columns."""

    size: CardSize
    drawn: list[HandSpot]
    listed: list[HandSpot]
    columns: int

    @property
    def rows(self) -> int:
        """The lines that the listed hands take."""
        return -(-len(self.listed) // self.columns)

    @property
    def height(self) -> int:
        return self.size.height + 1 + (self.size.height + 2 if self.drawn else 0) + self.rows


def arrange(view: TableView, width: int, height: int) -> Layout:
    """Return the most generous layout that fits, or else the tightest."""
    spots = spots_of(view)
    yours = [spot for spot in spots if spot.yours]
    in_play = [spot for spot in yours if spot.hand.active]
    # Between turns, show the last hand that was played.
    focus = in_play or yours[-1:]
    seat = [spot for spot in yours if spot.place[0] == focus[0].place[0]]
    roomy, tight = max(1, width // _FULL_LINE), max(1, width // _NARROWEST_LINE)
    wishes = [(size, drawn, roomy) for drawn in (spots, yours) for size in (LARGE, MEDIUM)]
    wishes += [(MEDIUM, seat, roomy), (SMALL, yours, roomy), (SMALL, seat, roomy)]
    wishes += [(MEDIUM, focus, roomy)]
    wishes += [(SMALL, focus, columns) for columns in range(roomy, tight + 1)]
    wishes += [(SMALL, [], columns) for columns in range(roomy, tight + 1)]
    for size, drawn, columns in wishes:
        listed = [spot for spot in spots if spot not in drawn]
        rows = max(1, -(-len(listed) // columns))
        layout = Layout(size, drawn, listed, max(1, -(-len(listed) // rows)))
        # An empty table is sized for the hand that is about to be dealt.
        needed = layout.height + (0 if spots else size.height + 2)
        if needed <= height and all(_room(s, size) <= width // len(drawn) for s in drawn):
            break
    return layout


def _room(spot: HandSpot, size: CardSize) -> int:
    fanned = size.width + size.corner * max(2, len(spot.hand.cards) - 1) + 1
    return max(_NARROWEST_SPOT, fanned)


def _side_bets(seat: SeatView) -> str:
    amounts = {"ins": seat.insurance, "side": seat.side_bets}
    return "".join(f" {name} {amount}" for name, amount in amounts.items() if amount)


def spots_of(view: TableView) -> list[HandSpot]:
    """List the hands in the order that they are played. A split hand's name has its number."""
    return [
        HandSpot(
            (number, place),
            seat.name + (f" #{place + 1}" if len(seat.hands) > 1 else ""),
            seat.yours,
            hand,
            "" if place else _side_bets(seat),
        )
        for number, seat in enumerate(view.seats)
        for place, hand in enumerate(seat.hands)
    ]
