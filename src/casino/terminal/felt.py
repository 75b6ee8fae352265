"""Draws one moment at the table."""

import math
from dataclasses import dataclass

from rich.text import Text

from casino.session.view import HandView, TableFrame, TableView
from casino.terminal.faces import LARGE, CardSize, CharacterGrid, draw_card
from casino.terminal.layout import HandSpot, Layout, arrange
from casino.terminal.wording import hand_line, outcome, short

_GOLD = "bold #ffd75f"
_FAINT = "#8fcfa6"
_WIDEST_SPOT = 38
_WIDEST_LINE = 56


@dataclass(frozen=True)
class FeltScene:
    """What to draw.

    Attributes:
        before: The table as it was before `frame`.
        motto: The words printed on the felt, which a `result` covers.
        frame: What is happening, if anything, and `progress` is how far along it is, 0 to 1.
    """

    view: TableView
    before: TableView
    motto: str = ""
    result: str = ""
    frame: TableFrame | None = None
    progress: float = 1


def draw(scene: FeltScene, width: int, height: int) -> Text:
    """Return the felt, at this size."""
    return _Painter(scene, CharacterGrid(width, height), arrange(scene.view, width, height)).paint()


class _Painter:
    def __init__(self, scene: FeltScene, grid: CharacterGrid, layout: Layout) -> None:
        self._scene, self._grid, self._layout = scene, grid, layout
        self._size = layout.size
        used = layout.height + (0 if scene.view.seats else self._size.height + 2)
        spare = max(0, grid.height - used)
        self._gap = min(2, (spare + 1) // (4 if layout.listed else 3))
        self._top = (spare - self._gap * (3 if layout.listed else 2)) // 2
        self._shoe_x = grid.width - self._size.width - 3
        self._landing: tuple[int, int] | None = None

    def paint(self) -> Text:
        self._shoe()
        self._dealer()
        y = self._top + self._size.height + self._gap
        self._banner(y)
        y += 1 + self._gap
        if not self._scene.view.seats:
            self._betting_box(y)
        if self._layout.drawn:
            self._drawn(y)
            y += self._size.height + 2 + self._gap
        self._listed(y)
        self._card_in_flight()
        return self._grid.text()

    def _shoe(self) -> None:
        frame, x = self._scene.frame, self._shoe_x
        offsets = [1, 0]
        if frame and frame.kind == "shuffle":
            # The pack is cut and riffled together, three times.
            apart = abs(math.sin(3 * math.pi * self._scene.progress)) * self._size.width
            offsets = [1, *(-round(apart * share) for share in (0, 1, 0.3, 0.7))]
        for offset in offsets:
            draw_card(self._grid, x + offset, self._top, None, self._size)

    def _dealer(self) -> None:
        hand, middle = self._scene.view.dealer, self._grid.width // 2
        room = 2 * (self._shoe_x - middle) - 2
        left = self._cards(hand, None, middle, self._top, room)
        y = self._top + (self._size.height - 1) // 2
        if not hand.cards:
            self._grid.centre(middle, y, "Dealer", "bold")
            return
        for line, text in enumerate(("Dealer", self._value(hand, None)), y):
            self._grid.put(left - 2 - len(text), line, text, "bold")

    def _banner(self, y: int) -> None:
        scene, middle = self._scene, self._grid.width // 2
        if scene.result:
            self._grid.centre(middle, y, f"   {scene.result}   ", "bold reverse #ffd75f on #16161a")
        else:
            self._grid.centre(middle, y, scene.motto, _FAINT)

    def _betting_box(self, y: int) -> None:
        rows = ("╭────────────────╮", "│ PLACE YOUR BET │", "╰────────────────╯")
        for line, row in enumerate(rows, y + self._size.height // 2):
            self._grid.centre(self._grid.width // 2, line, row, _GOLD)

    def _drawn(self, y: int) -> None:
        grid, spots = self._grid, self._layout.drawn
        room = min(_WIDEST_SPOT, grid.width // len(spots))
        first = (grid.width - room * len(spots) + room) // 2
        for number, spot in enumerate(spots):
            hand, middle = spot.hand, first + number * room
            self._cards(hand, spot.place, middle, y, room - 4)
            below = y + self._size.height
            if hand.result:
                grid.centre(middle, below - 1, f" {outcome(hand)} "[:room], _badge(hand))
            value = self._value(hand, spot.place) + short(spot.side_bets)
            label = f"{spot.name} · {short(hand.stake)}"
            if hand.active:
                label = f"► {label} ◄" if len(label) + 4 <= room else f"►{label}"
            grid.centre(middle, below, value[:room], _GOLD if hand.active else "bold")
            grid.centre(middle, below + 1, label[:room], _ink(spot))

    def _listed(self, y: int) -> None:
        layout, width = self._layout, self._grid.width
        room = min(_WIDEST_LINE, width // layout.columns)
        left = (width - room * layout.columns) // 2
        names = max((len(spot.name) for spot in layout.listed), default=0)
        for number, spot in enumerate(layout.listed):
            column, row = divmod(number, layout.rows)
            line = hand_line(spot, names, room - 1)
            if layout.columns == 1:
                self._grid.put(max(0, width // 2 - 18), y + row, line, _ink(spot))
            else:
                self._grid.put(left + column * room, y + row, line, _ink(spot))

    def _cards(
        self, hand: HandView, place: tuple[int, int] | None, middle: int, y: int, room: int
    ) -> int:
        """Fan a hand out about `middle`, and return its left edge."""
        size, moving = self._size, self._movement(place)
        left, step = _fan(len(hand.cards), size, middle, room)
        for number, card in enumerate(hand.cards):
            x, last = left + number * step, number == len(hand.cards) - 1
            if last and moving in ("card", "hole"):
                self._landing = (x, y)
            elif last and moving == "reveal":
                turn = 2 * self._scene.progress - 1
                draw_card(self._grid, x, y, card if turn > 0 else None, size, abs(turn))
            else:
                draw_card(self._grid, x, y, card, size)
        return left

    def _card_in_flight(self) -> None:
        if self._landing:
            x, y = self._landing
            to_go = (1 - self._scene.progress) ** 2
            x, y = x + round((self._shoe_x - x) * to_go), y + round((self._top - y) * to_go)
            draw_card(self._grid, x, y, None, self._size)

    def _movement(self, place: tuple[int, int] | None) -> str:
        """Name what is happening to this hand's cards just now. The dealer's place is None."""
        frame = self._scene.frame
        if frame is None or self._scene.progress >= 1:
            return ""
        target = None if frame.seat is None else (frame.seat, frame.hand)
        return frame.kind if target == place else ""

    def _value(self, hand: HandView, place: tuple[int, int] | None) -> str:
        """A value must not give away a card that has yet to land, so show the one before it."""
        if self._movement(place) not in ("card", "reveal"):
            return hand.value
        before = self._scene.before
        if place is None:
            return before.dealer.value
        hands = before.seats[place[0]].hands if place[0] < len(before.seats) else ()
        return hands[place[1]].value if place[1] < len(hands) and len(hand.cards) > 1 else ""


def _fan(count: int, size: CardSize, middle: int, room: int) -> tuple[int, int]:
    """Return where a hand starts, and the columns from one card to the next."""
    gaps = max(1, count - 1)
    step = max(
        size.corner,
        min(size.width - 3 if size == LARGE else size.width + 1, (room - size.width) // gaps),
    )
    if step == size.width - 2:
        step -= 1  # Half of the far corner would show, and a 10 would read as a 1.
    return middle - (size.width + step * gaps) // 2, step


def _ink(spot: HandSpot) -> str:
    return _GOLD if spot.hand.active else "bold" if spot.yours else "#cfe8d6"


def _badge(hand: HandView) -> str:
    colours = {"+": "#16161a on #ffd75f", "-": "#ffffff on #a3222a"}
    return f"bold {colours.get(hand.net[:1], '#ffffff on #4a5560')}"
