"""Gives each object one place for the whole replay, so that no box moves between steps."""

from dataclasses import dataclass, field
from typing import Any

from coursekit.errors import CourseError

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


def arrange(spots: dict[int, Spot]) -> None:
    """Set the top left corner of each spot, so that references run from left to right."""
    try:
        from grandalf.graphs import Edge, Graph, Vertex
        from grandalf.layouts import SugiyamaLayout, VertexViewer
    except ImportError as error:
        raise CourseError(
            "The page needs the package grandalf, which is not installed. "
            "Run `python start.py course` once to update the tools."
        ) from error

    groups = _sharing_a_place(spots)
    group_of = {number: place for place, group in enumerate(groups) for number in group}
    root, vertices = Vertex(), [Vertex() for _ in groups]
    root.view = VertexViewer(1, 1)
    for vertex, group in zip(vertices, groups, strict=True):
        # The library lays out from top to bottom, so it is given each box on its side.
        vertex.view = VertexViewer(max(spots[n].h for n in group), max(spots[n].w for n in group))
    links = _without_cycles(
        [(group_of[n], group_of[to]) for n in spots for to in spots[n].points_at if to in spots]
    )
    held = {end for _, end in links}
    edges = [Edge(root, vertex) for place, vertex in enumerate(vertices) if place not in held]
    edges += [Edge(vertices[start], vertices[end]) for start, end in links]
    if not edges:
        return
    layout: Any = SugiyamaLayout(Graph([root, *vertices], edges).C[0])
    layout.xspace, layout.yspace, layout.dw, layout.dh = _GAP_DOWN, _GAP_ACROSS, 1, 1
    layout.init_all(roots=[root], inverted_edges=[])
    layout.draw()
    top = min(each.view.xy[0] - each.view.w / 2 for each in vertices)
    left = min(each.view.xy[1] - each.view.h / 2 for each in vertices)
    for number, spot in spots.items():
        view = vertices[group_of[number]].view
        spot.x, spot.y = view.xy[1] - view.h / 2 - left, view.xy[0] - view.w / 2 - top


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


def _without_cycles(links: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Leave out each link that closes a circle. Its arrow is still drawn."""
    following: dict[int, list[int]] = {}
    for start, end in dict.fromkeys(links):
        reached = [end]
        for each in reached:
            reached += [n for n in following.get(each, ()) if n not in reached]
        if start not in reached:
            following.setdefault(start, []).append(end)
    return [(start, end) for start, ends in following.items() for end in ends]
