"""Tells a recording as a list of calls, folded until it fits."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from coursekit.feedback.replay.recording import Frame, Recording, Step
from coursekit.feedback.replay.wording import Wording
from coursekit.feedback.report import Line, Style

WIDTH = 79


@dataclass(eq=False)
class _Call:
    """A call. `changes` are all that it made, and `inner` has them again, among its calls.

    `end` is the step at which it returned or raised, if it did.
    """

    frame: Frame
    text: str
    outcome: str = ""
    changes: list[str] = field(default_factory=list)
    inner: list["_Call | str"] = field(default_factory=list)
    end: Step | None = None

    @property
    def is_quiet(self) -> bool:
        """Whether it only answered a question."""
        return self.end is not None and self.end.event == "return" and not self.changes


class _Gap(NamedTuple):
    """Says what is left out."""

    text: str


class _Row(NamedTuple):
    """A line of the story. The test's own calls are at level 1."""

    level: int
    text: str
    style: Style = ""
    is_gap: bool = False

    @property
    def indented(self) -> str:
        return "  " * self.level + ("… " if self.is_gap else "") + self.text


_Part = _Call | _Gap | str
"""A text is a change to an object."""


class _Detail(NamedTuple):
    """How deep to open the test's last calls and its others, and what to keep in them."""

    last: int
    others: int
    quiet_calls: int
    changes: int
    steps: int = 99
    folds_loops: bool = True


_ANY = sys.maxsize
_EVERYTHING = _Detail(_ANY, _ANY, _ANY, _ANY, _ANY, folds_loops=False)
_DETAILS = [
    _Detail(4, 4, 99, 6),
    _Detail(4, 0, 99, 4),
    _Detail(3, 0, 4, 3),
    _Detail(2, 0, 3, 3),
    _Detail(1, 0, 3, 3),
    *(_Detail(1, 0, 2, 2, steps) for steps in range(12, 2, -1)),
    _Detail(0, 0, 2, 1),
    _Detail(1, 0, 2, 2, 3),
]


def tell(recording: Recording, room: int | None) -> list[Line]:
    """Return the story, whole or in so many lines. The calls nearest the failure are kept."""
    calls = _calls(recording)
    if not calls:
        return [Line("  The test failed without calling a function that you wrote.")]
    start = [Line("  … (a long test: its beginning is left out)")] if recording.skipped else []
    end = [] if recording.reaches_the_end else [Line("  … and so on, for too long to follow")]
    if room is None:
        whole = _rows(calls, _EVERYTHING, None, 1)
        return [*start, *(Line(row.indented, row.style) for row in whole), *end]
    room -= len(start) + len(end)
    for detail in _DETAILS:
        rows = list(_rows(calls, detail, None, 1))
        if len(rows) <= room:
            break
    else:
        rows = rows[:room] if end else _ending(rows, room)
    if gaps := [place for place, row in enumerate(rows) if row.is_gap]:
        first = rows[gaps[0]]
        rows[gaps[0]] = first._replace(text=f"{first.text} (--all shows every step)")
    return [*start, *(Line(_cut(row.indented), row.style) for row in rows), *end]


def _ending(rows: list[_Row], room: int) -> list[_Row]:
    """Keep the last rows, under the call that they are a part of."""
    tops = [place for place, row in enumerate(rows) if row.level == 1]
    if fitting := [place for place in tops if len(rows) - place < room]:
        return [_Row(1, "earlier calls", is_gap=True), *rows[fitting[0] :]]
    kept = rows[2 - room :]
    while len(kept) > 1 and kept[0].level > 2:
        kept = kept[1:]
    return [rows[tops[-1]], _Row(2, "earlier steps", is_gap=True), *kept]


def _cut(text: str) -> str:
    return text if len(text) <= WIDTH else f"{text[: WIDTH - 30]}…{text[-29:]}"


def _calls(recording: Recording) -> list[_Call]:
    """Return the calls that the test made into the student's code."""
    words = Wording(recording)
    top: list[_Call] = []
    stack: list[tuple[_Call, Step]] = []
    previous: Step | None = None

    def changes(since: Step, step: Step) -> list[str]:
        return list(words.changes(recording.heap(since), recording.heap(step)))

    for step in recording.steps:
        frames = [recording.frames[each] for each in step.frames]
        frames = [each for each in frames if each.owner != "test"]
        is_edge = step.event != "line" and recording.frames[step.frames[-1]].owner != "test"
        if previous is not None and not is_edge:
            continue
        if stack and previous is not None:
            stack[-1][0].inner += changes(previous, step)
        entered = frames[-1:] if step.event == "call" else []
        # A recording that starts late starts inside some calls.
        for frame in frames if previous is None else entered:
            whole = step.event == "call" and frame is frames[-1]
            call = _Call(frame, call_text(frame, recording, step, words, whole=whole))
            (stack[-1][0].inner if stack else top).append(call)
            stack.append((call, step))
        if is_edge and step.event != "call" and stack:
            call, began = stack.pop()
            call.changes, call.end = changes(began, step), step
            call.outcome = _outcome(frames[-1], step, words, recording, changed=bool(call.changes))
            fetches = call.frame.is_property and step.result in words.names
            if fetches and call.is_quiet and call.frame.owner == "other" and stack:
                stack[-1][0].inner.pop()  # The next call names the object that it gave.
        previous = step
    if stack and previous:
        call, last = stack[-1][0], recording.steps[-1]
        call.changes = changes(previous, last)
        call.inner += call.changes
        call.outcome = f"has not returned, and is at line {recording.frames[last.frames[-1]].line}"
        if not call.frame.line:
            call.outcome = "has not returned"
    return top


def call_text(
    frame: Frame, recording: Recording, step: Step, words: Wording, *, whole: bool = True
) -> str:
    """Write a call as it would be typed. Its arguments are known only if it is seen `whole`."""
    heap, name = recording.heap(step), frame.name.rpartition(".")[2]
    rows = {label: value for label, value in frame.rows if label.isidentifier()}
    rows.pop("cls", None)
    receiver = words.value(rows.pop("self"), heap) if "self" in rows else ""
    room = 44 // max(len(rows), 1)
    arguments = ", ".join(words.value(v, heap, room) for v in rows.values()) if whole else "…"
    if not receiver:
        return f"{frame.name}({arguments})"
    if name == "__init__":
        return f"{receiver} = {frame.name.rpartition('.')[0]}({arguments})"
    if frame.is_property:
        return f"{receiver}.{name} = {arguments}" if rows and whole else f"{receiver}.{name}"
    return f"{receiver}.{name}({arguments})"


def _outcome(
    frame: Frame, step: Step, words: Wording, recording: Recording, *, changed: bool
) -> str:
    if step.event == "raise":
        return (
            f"raised {step.result} at line {frame.line}" if frame.line else f"raised {step.result}"
        )
    if step.result == "None" and (changed or frame.name.endswith(("__init__", "__post_init__"))):
        return ""
    return f"returned {words.value(step.result, recording.heap(step), 40)}"


def _rows(parts: Sequence[_Part], detail: _Detail, depth: int | None, level: int) -> Iterator[_Row]:
    """Write some calls and changes. `depth` is None for the test's own calls."""
    if depth is not None:
        quiet = [each for each in parts if isinstance(each, _Call) and each.is_quiet]
        dropped = set(map(id, quiet[: -detail.quiet_calls]))
        parts = [each for each in parts if id(each) not in dropped]
    busy = [each for each in parts if isinstance(each, _Call) and each.inner]
    opened = [*busy[-1:], *[each for each in busy if not each.is_quiet][-1:]]
    if detail.folds_loops:
        parts = list(_without_repeats(parts))
    if depth is not None and len(parts) > detail.steps + 1:
        parts = [_Gap("earlier steps"), *parts[-detail.steps :]]
    for part in parts:
        match part:
            case _Gap(text):
                yield _Row(level, text, is_gap=True)
            case str():
                yield _Row(level, part, "yellow")
            case _ if depth is None:
                yield from _call(
                    part, detail, detail.last if part in opened else detail.others, level
                )
            case _:
                yield from _call(part, detail, depth, level)


def _call(call: _Call, detail: _Detail, depth: int, level: int) -> Iterator[_Row]:
    style: Style = "bold" if level == 1 else ""
    has_calls = depth and any(isinstance(each, _Call) for each in call.inner)
    whole = _Row(level, f"{call.text} {call.outcome}".rstrip(), style)
    apart = call.outcome and (has_calls or len(whole.indented) > WIDTH)
    yield _Row(level, call.text, style) if apart else whole
    yield from _inside(call, detail, depth, level + 1)
    if apart:
        yield _Row(level + 1, call.outcome, style)


def _inside(call: _Call, detail: _Detail, depth: int, level: int) -> Iterator[_Row]:
    if (depth or not call.end) and any(isinstance(each, _Call) for each in call.inner):
        yield from _rows(call.inner, detail, max(depth - 1, 0), level)
        return
    changes: Sequence[_Part] = call.changes
    if len(changes) > detail.changes + 1:
        changes = [
            *changes[: detail.changes],
            _Gap(f"{len(changes) - detail.changes} more changes"),
        ]
    yield from _rows(changes, detail, 0, level)


def _without_repeats(parts: Sequence[_Part]) -> Iterator[_Part]:
    """Fold a loop: keep its first turn and its last."""
    keys = [p.frame.name if isinstance(p, _Call) else str(p).partition(" ")[0] for p in parts]
    at = 0
    while at < len(parts):
        for period in range(1, 9):
            turn, turns = keys[at : at + period], 1
            while keys[at + turns * period : at + (turns + 1) * period] == turn:
                turns += 1
            if (turns - 2) * period >= 3 and turns > 3:
                yield from parts[at : at + period]
                what = "like that" if period == 1 else f"turns of those {period} steps"
                yield _Gap(f"{turns - 2} more {what}, and then")
                at += turns * period
                yield from parts[at - period : at]
                break
        else:
            yield parts[at]
            at += 1
