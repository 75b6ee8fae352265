"""One page, with nothing outside it, that steps through a recording."""

import json
from collections.abc import Container, Sequence
from html import escape
from itertools import islice
from pathlib import Path
from typing import Any

from coursekit.feedback.replay.layout import Spot, arrange
from coursekit.feedback.replay.recording import Box, Frame, Recording, Row, Step
from coursekit.feedback.replay.wording import Wording
from coursekit.model.files import page_opening, read_text

COMMAND = "course explain"

_LETTER, _ROW, _PADDING = 7.3, 21, 34
_MOST_BOXES, _MOST_ROWS, _MOST_LETTERS = 14, 9, 28


def page(
    title: str, rule: str, ending: Sequence[str], recording: Recording, key: Container[int] = ()
) -> str:
    """Return the page.

    `ending` is its last words: the failure, then the next step. `key` has the positions of the
    steps that led to the failure.
    """
    words = Wording(recording)
    frames: dict[Frame, int] = {}
    kept: dict[Box, int] = {}
    steps, earlier = [], None
    for at, step in enumerate(recording.steps):
        if recording.frames[step.frames[-1]].owner == "other":
            continue
        calls, objects = _scene(recording, step)
        steps.append(
            {
                **step._asdict(),
                **_caption(recording, earlier, step, words),
                "isKey": at in key,
                "frames": [frames.setdefault(each, len(frames)) for each in calls],
                "boxes": [kept.setdefault(each, len(kept)) for each in objects],
            }
        )
        earlier = step
    boxes = [_drawn(box, words) for box in kept]
    spots = _spots(steps, boxes)
    arrange(spots)
    data = {
        "title": title,
        "rule": rule,
        "ending": ending,
        "lastWords": _last_words(recording),
        "startsLate": bool(recording.skipped),
        "files": recording.files,
        "frames": [{**frame._asdict(), "rows": _short(frame.rows)} for frame in frames],
        "boxes": boxes,
        "spots": {n: [round(each.x), round(each.y), round(each.w)] for n, each in spots.items()},
        "steps": steps,
    }
    parts = {name: read_text(Path(__file__).with_name(f"page.{name}")) for name in ("css", "js")}
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    heading = escape(f"{title}: {rule}".encode("utf-8", "replace").decode())
    return (
        f"{page_opening(COMMAND)}\n{read_text(Path(__file__).with_name('page.html'))}"
        f"<title>{heading}</title>\n<style>\n{parts['css']}</style>\n"
        f'<script type="application/json" id="replay">{text}</script>\n'
        f'<script type="module">\n{parts["js"]}</script>\n'
    )


def _last_words(recording: Recording) -> str:
    if not recording.reaches_the_end:
        return "The test is too long to follow further"
    has_failed = any(step.event == "raise" for step in recording.steps[-1:])
    return "The test fails here" if has_failed else "The test ends here"


def _scene(recording: Recording, step: Step) -> tuple[list[Frame], list[Box]]:
    """Choose what to draw: not the test's helpers, nor the objects furthest from a variable."""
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
    return frames, [heap[number] for number in found[:_MOST_BOXES]]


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


def _caption(
    recording: Recording, earlier: Step | None, step: Step, words: Wording
) -> dict[str, object]:
    frame, heap = recording.frames[step.frames[-1]], recording.heap(step)
    match step.event:
        case "call":
            says = f"Call {words.call(frame, heap)}"
        case "return":
            says = f"{frame.name} returns {words.value(step.result, heap)}"
        case "raise":
            says = f"{frame.name} stops with {step.result}"
        case _:
            says = f"Line {frame.line} runs next"
    changes = words.changes(recording.heap(earlier), heap) if earlier else ()
    return {"says": says, "changes": [text for _, text in changes][:3]}


def _short(rows: Sequence[Row]) -> list[Row]:
    def cut(text: str) -> str:
        return text if len(text) <= _MOST_LETTERS else f"{text[: _MOST_LETTERS - 1]}…"

    return [(cut(name), cut(v) if isinstance(v, str) else v) for name, v in rows]


def _drawn(box: Box, words: Wording) -> dict[str, Any]:
    """Return a box as it is shown. A long container keeps both of its ends."""
    rows = _short(box.rows)
    most = _MOST_ROWS * (2 if box.kind == "object" else 1)
    if box.size > most:
        first, last = rows[: most - 4], rows[-3:] if box.kind == "sequence" else []
        rows = [*first, ("", f"… {box.size - len(first) - len(last)} more"), *last]
    note = {"object": words.names.get(box.number), "class": "class"}.get(box.kind)
    if note and note.replace("_", "") == box.title.lower() and len(note) > 8:
        note = " "  # It would only repeat the title, and widen the box.
    note = note or {0: "empty", 1: "1 item"}.get(box.size, f"{box.size} items")
    return {**box._asdict(), "rows": rows, "note": note}


def _spots(steps: list[dict[str, Any]], boxes: list[dict[str, Any]]) -> dict[int, Spot]:
    spots: dict[int, Spot] = {}
    measured = set()
    for at, step in enumerate(steps):
        for position in step["boxes"]:
            box = boxes[position]
            spot = spots.setdefault(box["number"], Spot(box["title"], 0, 0, at, at))
            spot.last = at
            if position in measured:
                continue
            measured.add(position)
            rows = [(box["title"], box["note"]), *box["rows"]]
            letters = max(len(name) + len(str(value)) for name, value in rows)
            spot.w = max(spot.w, letters * _LETTER + _PADDING)
            spot.h = max(spot.h, len(rows) * _ROW + 8)
            spot.points_at.update({v: None for _, v in rows if isinstance(v, int)})
    return spots
