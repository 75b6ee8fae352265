"""Chooses what the page draws at a step: the student's objects, without the test's machinery."""

from itertools import islice
from typing import NamedTuple

from coursekit.feedback.replay.recording import Box, Frame, Recording, Row, Step

_MOST_BOXES = 14


class Scene(NamedTuple):
    """The calls, outermost first, and the objects that they lead to."""

    frames: list[Frame]
    boxes: list[Box]


def scene(recording: Recording, step: Step) -> Scene:
    """Leave out the test's helpers that are waiting, and the objects furthest from a variable."""
    heap = recording.heap(step)
    helpers = {n: heap.pop(n) for n in list(heap) if heap[n].owner == "test"}
    frames = [recording.frames[each] for each in step.frames]
    frames = [
        each._replace(rows=_without_helpers(each, helpers, heap))
        for each in frames
        if each.owner == "student" or each is frames[0] or each is frames[-1]
    ]
    # A helper that the student's code is given, such as a listener, is drawn like any object.
    heap |= helpers
    values = [step.result, *(v for frame in reversed(frames) for _, v in frame.rows)]
    found = list(dict.fromkeys(v for v in values if isinstance(v, int) and v in heap))
    for number in islice(found, _MOST_BOXES):
        held = (v for _, v in heap[number].rows if isinstance(v, int) and v in heap)
        found += dict.fromkeys(v for v in held if v not in found)
    return Scene(frames, [heap[number] for number in found[:_MOST_BOXES]])


def _without_helpers(
    frame: Frame, helpers: dict[int, Box], heap: dict[int, Box]
) -> tuple[Row, ...]:
    """Put the student's objects that a helper holds in place of the helper."""
    rows: list[Row] = []
    for name, value in frame.rows:
        if frame.owner == "test" and isinstance(value, int) and value in helpers:
            held = [
                (f"{name}.{attribute}", each)
                for attribute, each in helpers[value].rows
                if isinstance(each, int) and each in heap and heap[each].owner == "student"
            ]
            rows += held or [(name, f"<{helpers[value].title}>")]
        else:
            rows.append((name, value))
    return tuple(rows)
