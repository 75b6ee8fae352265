"""A grid of characters to draw on, so that one card can lie over another."""

from itertools import groupby

from rich.text import Text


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
