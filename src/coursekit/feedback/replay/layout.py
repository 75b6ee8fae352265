"""Places boxes that point at each other: the objects of a replay, and the classes of a diagram."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

Point = tuple[float, float]

_GAP_ACROSS, _GAP_DOWN = 40, 16


@dataclass
class Spot:
    """The room for one object, and the steps from `first` to `last` in which it needs it."""

    title: str
    w: float
    h: float
    first: int
    last: int
    points_at: dict[int, None] = field(default_factory=dict)
    x: float = 0
    y: float = 0


@dataclass(frozen=True)
class Rows:
    """The middle of each box, and for each link its way from one row to the other."""

    centres: list[Point]
    routes: dict[tuple[int, int], list[Point]]

    def route(self, start: int, end: int) -> list[Point]:
        """Return points from the edge of one box's row to the other's, clear of every box."""
        return list(self.routes.get((start, end)) or self.routes.get((end, start), [])[::-1])


def arrange(spots: dict[int, Spot]) -> None:
    """Give each object one place for the whole replay. References run from left to right."""
    groups = _sharing_a_place(spots)
    if not groups:
        return
    group_of = {number: place for place, group in enumerate(groups) for number in group}
    # Rows run from top to bottom, so each box is laid out on its side.
    sizes = [(max(spots[n].h for n in each), max(spots[n].w for n in each)) for each in groups]
    links = [(group_of[n], group_of[to]) for n in spots for to in spots[n].points_at if to in spots]
    centres = in_rows(sizes, links, gaps=(_GAP_DOWN, _GAP_ACROSS)).centres
    corners = [(y - h / 2, x - w / 2) for (x, y), (w, h) in zip(centres, sizes, strict=True)]
    left, top = min(x for x, _ in corners), min(y for _, y in corners)
    for number, spot in spots.items():
        x, y = corners[group_of[number]]
        spot.x, spot.y = x - left, y - top


def in_rows(sizes: Sequence[Point], links: Sequence[tuple[int, int]], gaps: Point) -> Rows:
    """Place one box or more so that links run downwards. In a circle, the last link runs up."""
    from grandalf.graphs import Edge, Graph, Vertex
    from grandalf.layouts import SugiyamaLayout, VertexViewer

    root, vertices = Vertex(), [Vertex() for _ in sizes]
    root.view = VertexViewer(1, 1)
    for vertex, size in zip(vertices, sizes, strict=True):
        vertex.view = VertexViewer(*size)
    edges = {link: Edge(vertices[link[0]], vertices[link[1]]) for link in _without_cycles(links)}
    held = {end for _, end in edges}
    tops = [Edge(root, vertex) for place, vertex in enumerate(vertices) if place not in held]
    layout: Any = SugiyamaLayout(Graph([root, *vertices], [*tops, *edges.values()]).C[0])
    layout.xspace, layout.yspace, layout.dw, layout.dh = *gaps, 1, 1
    layout.init_all(roots=[root], inverted_edges=[])
    layout.draw()
    halves = [max(each.view.h for each in layer) / 2 for layer in layout.layers]
    routes = {}
    for link, edge in edges.items():
        ends = {layout.grx[vertex].rank: vertex for vertex in edge.v}
        points = []
        for rank, vertex in sorted({**layout.ctrls.get(edge, {}), **ends}.items()):
            x, y = vertex.view.xy
            points += [(x, y - halves[rank]), (x, y + halves[rank])]
        routes[link] = points[1:-1]
    return Rows([vertex.view.xy for vertex in vertices], routes)


def _sharing_a_place(spots: dict[int, Spot]) -> list[list[int]]:
    """Group objects of one class that are never seen together, to keep the picture small."""
    groups: list[list[int]] = []
    for number, spot in sorted(spots.items(), key=lambda each: each[1].first):
        for group in groups:
            if spots[group[-1]].title == spot.title and spots[group[-1]].last < spot.first:
                group.append(number)
                break
        else:
            groups.append([number])
    return groups


def _without_cycles(links: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """Reverse each link that closes a circle, and leave out one from a box to itself."""
    following: dict[int, list[int]] = {}
    for start, end in dict.fromkeys(links):
        reached = [end]
        for each in reached:
            reached += [n for n in following.get(each, ()) if n not in reached]
        if start not in reached:
            following.setdefault(start, []).append(end)
        elif start != end:
            following.setdefault(end, []).append(start)
    return [(start, end) for start, ends in following.items() for end in ends]
