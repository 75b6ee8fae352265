"""Draws objects one below another, as text or as SVG.

The names that point to an object are on its left, and the arrows from other objects on its right.
"""

from dataclasses import dataclass
from html import escape

from coursekit.practice.objects import Picture, Row

_LETTER, _ROW, _LANE, _GAP = 8.5, 24, 14, 6


@dataclass(frozen=True)
class _Arrow:
    """All the references from objects to one box. They join in one lane, and end at its title."""

    starts: list[int]
    end: int
    lane: int = 0

    @property
    def span(self) -> range:
        return range(min(*self.starts, self.end), max(*self.starts, self.end) + 1)


class _Layout:
    """Gives each title and each row a line. A box with rows has one more line, which closes it."""

    def __init__(self, picture: Picture) -> None:
        self.plain = [name.text for name in picture.names if name.box is None]
        self.names = [
            ", ".join(name.text for name in picture.names if name.box == at)
            for at in range(len(picture.boxes))
        ]
        self.rows: dict[int, Row] = {}
        self.tops: list[int] = []
        self.height = len(self.plain)
        for box in picture.boxes:
            self.tops.append(self.height)
            self.rows |= dict(enumerate(box.rows, self.height + 1))
            self.height += len(box.rows) + 2 if box.rows else 1
        inside = [box.title for box in picture.boxes] + [row.text for row in self.rows.values()]
        self.letters = max(map(len, inside), default=0) + 1
        self.name_letters = max(map(len, self.names), default=0)
        self.arrows: list[_Arrow] = []
        unplaced = [
            _Arrow(starts, top)
            for at, top in enumerate(self.tops)
            if (starts := [line for line, row in self.rows.items() if row.box == at])
        ]
        for arrow in sorted(unplaced, key=lambda each: len(each.span)):
            taken = {each.lane for each in self.arrows if set(each.span) & set(arrow.span)}
            lane = min(set(range(len(unplaced))) - taken)
            self.arrows.append(_Arrow(arrow.starts, arrow.end, lane))


def as_text(picture: Picture) -> str:
    """Draw with the characters for boxes."""
    layout = _Layout(picture)
    margin, inner = " " * (layout.name_letters + 4), layout.letters + 3
    edge, lines = len(margin) + inner + 1, list(layout.plain)
    for box, names, top in zip(picture.boxes, layout.names, layout.tops, strict=True):
        left = f"{names} ─> ".rjust(len(margin)) if names else margin
        title = f"┌ {box.title} ".ljust(inner, "─") + "┐" if box.rows else f"{box.title} "
        is_pointed_at = any(arrow.end == top for arrow in layout.arrows)
        lines.append(f"{left}{title}<".ljust(edge, "─") if is_pointed_at else left + title)
        for row in box.rows:
            fill, end = (" ", "│") if row.box is None else ("─", "─")
            lines.append(margin + f"│ {row.text} ".ljust(inner, fill) + end)
        if box.rows:
            lines.append(margin + "└".ljust(inner, "─") + "┘")
    grid = [list(line.ljust(edge + 3 + 2 * len(layout.arrows))) for line in lines]
    for arrow in sorted(layout.arrows, key=lambda each: -each.lane):  # Inner lanes pass over.
        column = edge + 2 + 2 * arrow.lane
        for line in arrow.span:
            grid[line][column] = "│"
        for line in (*arrow.starts, arrow.end):
            grid[line][edge:column] = [each.strip() or "─" for each in grid[line][edge:column]]
            grid[line][column] = {arrow.span[0]: "┐", arrow.span[-1]: "┘"}.get(line, "┤")
    return "\n".join("".join(line).rstrip() for line in grid)


def as_svg(picture: Picture) -> str:
    """Draw in the colour of the text around it."""
    layout = _Layout(picture)
    left = layout.name_letters * _LETTER + 30
    right = left + layout.letters * _LETTER + 16

    thin = [top for box, top in zip(picture.boxes, layout.tops, strict=True) if not box.rows]

    def middle(line: int) -> float:
        """A box of one line has no closing line to part it from the next."""
        return (line + 0.5) * _ROW + _GAP * sum(top < line for top in thin)

    def words(text: str, x: float, line: int, style: str = "") -> str:
        return f'<text x="{x:g}" y="{middle(line) + 5:g}"{style}>{escape(text)}</text>'

    strokes, marks = [], [words(text, 0, line) for line, text in enumerate(layout.plain)]
    for box, names, top in zip(picture.boxes, layout.names, layout.tops, strict=True):
        y, height = middle(top), len(box.rows) * _ROW + (26 if box.rows else 20)
        strokes.append(f"M{left:g} {y - 10:g}H{right:g}v{height}H{left:g}Z")
        strokes += [f"M{left:g} {y + 10:g}H{right:g}"] if box.rows else []
        marks.append(words(box.title, left + 7, top, ' font-weight="bold"' if box.rows else ""))
        if names:
            strokes.append(f"M{left - 24:g} {y:g}h16")
            marks += [words(names, left - 28, top, ' text-anchor="end"')]
            marks.append(f'<path d="M{left - 1:g} {y:g}l-9 -4.5v9Z"/>')
    marks += [words(row.text, left + 7, line) for line, row in layout.rows.items()]
    for arrow in layout.arrows:
        x, end = right + 20 + arrow.lane * _LANE, middle(arrow.end)
        for line in arrow.starts:
            start, y = left + 15 + len(layout.rows[line].text) * _LETTER, middle(line)
            turn = 7 if end > y else -7  # A curve shows a join, where a crossing has none.
            strokes.append(
                f"M{start:g} {y:g}H{x - 7:g}q7 0 7 {turn}V{end - turn:g}q0 {turn} -7 {turn}"
                f"H{right + 8:g}"
            )
            marks.append(f'<circle cx="{start:g}" cy="{y:g}" r="3"/>')
        marks.append(f'<path d="M{right + 1:g} {end:g}l9 -4.5v9Z"/>')
    lanes = (right + 22 + arrow.lane * _LANE for arrow in layout.arrows)
    width = max([right + 2, *lanes, *(len(text) * _LETTER for text in layout.plain)])
    return (
        f'<svg class="objects" role="img" aria-label="{escape(in_words(picture))}" '
        f'width="{width:g}" viewBox="0 0 {width:g} {middle(layout.height - 1) + _ROW / 2:g}" '
        'font-family="monospace" font-size="14" fill="currentColor">'
        f'<path d="{"".join(strokes)}" fill="none" stroke="currentColor"/>{"".join(marks)}</svg>'
    )


def in_words(picture: Picture) -> str:
    """Say what a picture shows, for someone who cannot see it."""

    def said(rows: tuple[Row, ...]) -> str:
        return ", ".join(
            row.text if row.box is None else f"{row.text} points to object {row.box + 1}"
            for row in rows
        )

    boxes = (
        f"Object {number} is {box.title}{', where ' if box.rows else ''}{said(box.rows)}."
        for number, box in enumerate(picture.boxes, 1)
    )
    return " ".join([f"{said(picture.names)}.", *boxes])
