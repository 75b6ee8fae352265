"""A diagram as SVG, with the arrows of UML."""

import textwrap
from collections.abc import Sequence
from html import escape
from itertools import pairwise
from pathlib import Path

from coursekit.diagram.classes import Relation
from coursekit.diagram.model import Arrow, Box, Diagram
from coursekit.feedback.replay.layout import Point, in_rows
from coursekit.model.errors import CourseError
from coursekit.model.files import printable, read_text

MOST_ARROWS = 200
_LETTER, _ROW, _PADDING, _MARGIN = 7.3, 17, 9, 24
_MOST_LETTERS = 44
_STRAIGHT = 18
_TO_A_PARENT = ("inherits", "implements")
_HEADS = {
    "triangle": "M1 1 L15 8 L1 15 Z",
    "owner": "M0 8 L8 3 L16 8 L8 13 Z",
    "holder": "M0 8 L8 3 L16 8 L8 13 Z",
    "open": "M6 3 L16 8 L6 13",
}
MARKERS = "".join(
    f'<marker id="{name}" viewBox="-1 0 18 16" refX="16" refY="8" markerWidth="18" '
    'markerHeight="16" markerUnits="userSpaceOnUse" orient="auto-start-reverse">'
    f'<path d="{path}"/></marker>'
    for name, path in _HEADS.items()
)


def picture(diagram: Diagram, name: str) -> str:
    """Put parents above their children, and holders above what they hold."""
    if len(diagram.arrows) > MOST_ARROWS:
        raise CourseError(
            f"This diagram has {len(diagram.arrows)} arrows, and a page shows {MOST_ARROWS} at "
            "most. Move files that you do not need out of this stage's folder."
        )
    number = {box.name: at for at, box in enumerate(diagram.boxes)}
    ends = [(number[arrow.start], number[arrow.end]) for arrow in diagram.arrows]
    links = [
        pair[::-1] if arrow.relation in _TO_A_PARENT else pair
        for arrow, pair in zip(diagram.arrows, ends, strict=True)
    ]
    sizes = [_size(box, sum(at in pair for pair in ends)) for at, box in enumerate(diagram.boxes)]
    placed = in_rows(sizes, links, gaps=(22, 74))
    corners = [(x - w / 2, y - h / 2) for (x, y), (w, h) in zip(placed.centres, sizes, strict=True)]
    routes = [placed.route(*pair) for pair in ends]
    _attach(routes, ends, placed.centres, sizes)
    points = [*corners, *(point for route in routes for point in route)]
    points += [(x + w, y + h) for (x, y), (w, h) in zip(corners, sizes, strict=True)]
    left, top = (min(point[axis] for point in points) - _MARGIN for axis in (0, 1))
    right, bottom = (max(point[axis] for point in points) + _MARGIN for axis in (0, 1))
    parts = [_arrow(*each) for each in zip(diagram.arrows, routes, strict=True)]
    parts += [_box(*each) for each in zip(diagram.boxes, corners, sizes, strict=True)]
    width, height = right - left, bottom - top
    return (
        f'<svg id="{name}" role="img" aria-label="{text(diagram.title)}" width="{width:.0f}" '
        f'viewBox="{left:.0f} {top:.0f} {width:.0f} {height:.0f}">\n{"".join(parts)}</svg>'
    )


def style() -> str:
    """Return the CSS that a page needs for pictures."""
    return read_text(Path(__file__).with_name("picture.css"))


def sample(relation: Relation) -> str:
    """Return a short arrow, for the legend."""
    return f'<svg width="64" height="16"><path class="arrow {relation}" d="M2 8 H62"/></svg>'


def text(words: str) -> str:
    """Keep a student's words as words."""
    return escape(printable(words))


def _sections(box: Box) -> list[list[str]]:
    note = " ".join([*(f"«{kind}»" for kind in box.kinds), box.place])
    wrapper = textwrap.TextWrapper(_MOST_LETTERS, subsequent_indent=" " * 4)
    parts = [part for part in ([box.title, note], box.fields, box.methods) if part]
    return [[row for each in part for row in wrapper.wrap(each)] for part in parts]


def _size(box: Box, arrows: int) -> Point:
    sections = _sections(box)
    letters = max(len(row) for rows in sections for row in rows)
    width = max(letters * _LETTER + 2 * _PADDING, 18 * (arrows + 1))
    return width, sum(len(rows) * _ROW + _PADDING for rows in sections)


def _box(box: Box, corner: Point, size: Point) -> str:
    (width, height), y = size, 0
    parts = [f'<rect width="{width:.0f}" height="{height:.0f}" rx="4"/>']
    for at, rows in enumerate(_sections(box)):
        if at:
            parts.append(f'<path d="M0 {y} h{width:.0f}"/>')
        for row in rows:
            y += _ROW
            kind = "private" if row.startswith("-") else "member"
            kind = kind if at else "name" if y == _ROW else "place"
            kind += " marked" if row.endswith(("[edited]", "[added]")) else ""
            x = _PADDING if at else width / 2
            parts.append(f'<text class="{kind}" x="{x:.0f}" y="{y}">{text(row)}</text>')
        y += _PADDING
    looks = f"own {box.mark}".strip() if box.own else "other"
    return (
        f'<g class="box {looks}" '
        f'transform="translate({corner[0]:.0f} {corner[1]:.0f})">{"".join(parts)}</g>\n'
    )


def _attach(
    routes: list[list[Point]],
    ends: Sequence[tuple[int, int]],
    centres: Sequence[Point],
    sizes: Sequence[Point],
) -> None:
    """Give each arrow its own point on the edge of a box, in the order that crosses least."""
    sides: dict[tuple[int, int], list[tuple[float, int, int]]] = {}
    for at, (route, (start, end)) in enumerate(zip(routes, ends, strict=True)):
        if start == end:
            x, y = centres[start][0] + sizes[start][0] / 2, centres[start][1]
            route[:] = [(x, y - 10), (x + 20, y - 10), (x + 20, y + 10), (x, y + 10)]
            continue
        down = 1 if route[-1][1] > route[0][1] else -1
        sides.setdefault((start, down), []).append((route[1][0], at, 0))
        sides.setdefault((end, -down), []).append((route[-2][0], at, -1))
    for (box, side), arrivals in sides.items():
        (x, y), (width, height) = centres[box], sizes[box]
        for place, (_, at, end) in enumerate(sorted(arrivals), 1):
            across = x - width / 2 + width * place / (len(arrivals) + 1)
            edge = (across, y + side * height / 2)
            clear = (across, routes[at][end][1] + side * _STRAIGHT)
            routes[at] = [*routes[at][:-1], clear, edge] if end else [edge, clear, *routes[at][1:]]


def _arrow(arrow: Arrow, route: list[Point]) -> str:
    path = "M{:.0f} {:.0f}".format(*route[0])
    for (x0, y0), (x, y) in pairwise(route):
        if abs(x - x0) < 1 or abs(y - y0) < 1:
            path += f" L{x:.0f} {y:.0f}"
        else:
            middle = (y0 + y) / 2
            path += f" C{x0:.0f} {middle:.0f} {x:.0f} {middle:.0f} {x:.0f} {y:.0f}"
    end = f"many {arrow.end}" if arrow.many else arrow.end
    says = f"{arrow.start} {arrow.relation} {end}"
    says += f", in {', '.join(arrow.fields)}" if arrow.fields else ""
    drawn = f'<path class="arrow {arrow.relation}" d="{path}"><title>{text(says)}</title></path>'
    if arrow.many:
        (x, y), before = route[-1], route[-2]
        y += 18 if before[1] >= y else -2
        drawn += f'<text class="many" x="{x + 4:.0f}" y="{y:.0f}">*</text>'
    return f"{drawn}\n"
