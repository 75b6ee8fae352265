"""What a card looks like, in three sizes."""

from dataclasses import dataclass

from casino.session.view import CardView
from casino.terminal.grid import CharacterGrid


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
