"""What a card looks like, in three sizes, on a grid where one card can lie over another."""

from dataclasses import dataclass
from itertools import groupby

from rich.text import Text

from casino.session.view import CardView


@dataclass(frozen=True)
class CardSize:
    """`corner` is how many columns must stay uncovered for the card to be read."""

    width: int
    height: int
    corner: int


LARGE, MEDIUM, SMALL = CardSize(11, 7, 3), CardSize(7, 5, 3), CardSize(5, 3, 4)

_PAPER = "on #fbf8ef"
_PIPS = {
    "A": "     |     |  *  |     |     ",
    "2": "  *  |     |     |     |  *  ",
    "3": "  *  |     |  *  |     |  *  ",
    "4": " * * |     |     |     | * * ",
    "5": " * * |     |  *  |     | * * ",
    "6": " * * |     | * * |     | * * ",
    "7": " * * |  *  | * * |     | * * ",
    "8": " * * |  *  | * * |  *  | * * ",
    "9": " * * | * * |  *  | * * | * * ",
    "10": " * * | * * | * * | * * | * * ",
    "J": "┌───┐|│ * │|│ J │|│ * │|└───┘",
    "Q": "┌───┐|│ * │|│ Q │|│ * │|└───┘",
    "K": "┌───┐|│ * │|│ K │|│ * │|└───┘",
}


class CharacterGrid:
    """Whatever is drawn past an edge is cut off."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._rows = [[(" ", "")] * width for _ in range(height)]

    def put(self, x: int, y: int, text: str, style: str = "") -> None:
        """Write `text` rightwards from column `x` of row `y`."""
        if 0 <= y < self.height:
            for column, character in enumerate(text, x):
                if 0 <= column < self.width:
                    self._rows[y][column] = (character, style)

    def centre(self, middle: int, y: int, text: str, style: str = "") -> None:
        """Write `text` with its middle at column `middle`, or as near as the edges allow."""
        self.put(max(0, min(middle - len(text) // 2, self.width - len(text))), y, text, style)

    def text(self) -> Text:
        """Return the drawing."""
        lines = []
        for row in self._rows:
            line = Text()
            for style, cells in groupby(row, key=lambda cell: cell[1]):
                line.append("".join(character for character, _ in cells), style)
            lines.append(line)
        return Text("\n", no_wrap=True, end="").join(lines)


def draw_card(
    grid: CharacterGrid, x: int, y: int, card: CardView | None, size: CardSize, turned: float = 1
) -> None:
    """Draw a card, or its back for None. `turned` below 1 narrows it, as when it is flipped."""
    inner = round((size.width - 2) * turned)
    x += (size.width - 2 - inner) // 2
    if card is None:
        rows, ink = ["░" * inner] * (size.height - 2), "#9db4e8 on #24408e"
    else:
        rows = [row[:inner] for row in _face(card, size)]
        ink = f"bold {'#c4161c' if card.suit in ('hearts', 'diamonds') else '#16161a'} {_PAPER}"
    edge = f"#8c887c {_PAPER}"
    grid.put(x, y, f"╭{'─' * inner}╮", edge)
    for line, row in enumerate(rows, y + 1):
        grid.put(x, line, f"│{' ' * inner}│", edge)
        grid.put(x + 1, line, row, ink)
    grid.put(x, y + size.height - 1, f"╰{'─' * inner}╯", edge)


def _face(card: CardView, size: CardSize) -> list[str]:
    rank, suit = card.rank, card.symbol
    if size == SMALL:
        return [f"{rank + suit:<3}"]
    if size == MEDIUM:
        return [f"{rank:<5}", f"{suit}   {suit}", f"{rank:>5}"]
    corner = [rank, suit, "", "", ""]
    pips = _PIPS[rank].replace("*", suit).split("|")
    return [f"{a:<2}{b}{c:>2}" for a, b, c in zip(corner, pips, reversed(corner), strict=True)]
