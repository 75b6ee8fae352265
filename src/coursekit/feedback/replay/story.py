"""Tells a recording as a list of calls, folded until it fits."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from coursekit.feedback.replay.recording import Frame, Recording, Step
from coursekit.feedback.replay.wording import Wording
from coursekit.feedback.report import Line

WIDTH = 79


@dataclass(eq=False)
class _Call:
    """A call. `changes` are all that it made, and `inner` has them again, among its calls."""

    frame: Frame
    text: str
    outcome: str = ""
    changes: list[str] = field(default_factory=list)
    inner: list["_Call | str"] = field(default_factory=list)
    ended: bool = False

    @property
    def is_quiet(self) -> bool:
        """Whether it only answered a question."""
        return self.ended and not self.changes and not self.outcome.startswith("raised")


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
    start = [Line("  … (a long test: its beginning is left out)")] * bool(recording.skipped)
    end = [Line("  … and so on, for too long to follow")] * (not recording.reaches_the_end)
    if room is None:
        return [*start, *_lines(list(calls), _EVERYTHING, None, 1), *end]
    room -= len(start) + len(end)
    for detail in _DETAILS:
        lines = list(_lines(list(calls), detail, None, 1))
        if len(lines) <= room:
            break
    else:
        lines = lines[:room] if end else _ending(lines, room)
    if gaps := [place for place, line in enumerate(lines) if line.text.lstrip().startswith("…")]:
        lines[gaps[0]] = Line(f"{lines[gaps[0]].text} (--all shows every step)")
    return [Line(_cut(line.text), line.style) for line in [*start, *lines, *end]]


def _ending(lines: list[Line], room: int) -> list[Line]:
    """Keep the last lines, under the call that they are a part of."""

    def indent(line: Line) -> int:
        return len(line.text) - len(line.text.lstrip())

    tops = [place for place, line in enumerate(lines) if indent(line) == 2]
    if fitting := [place for place in tops if len(lines) - place < room]:
        return [Line("  … earlier calls"), *lines[fitting[0] :]]
    kept = lines[2 - room :]
    while len(kept) > 1 and indent(kept[0]) > 4:
        kept = kept[1:]
    return [lines[tops[-1]], Line("    … earlier steps"), *kept]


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
        # A recording that starts late starts inside some calls.
        for frame in frames if previous is None else frames[-1:] * (step.event == "call"):
            whole = step.event == "call" and frame is frames[-1]
            call = _Call(frame, call_text(frame, recording, step, words, whole=whole))
            (stack[-1][0].inner if stack else top).append(call)
            stack.append((call, step))
        if is_edge and step.event != "call" and stack:
            call, began = stack.pop()
            call.changes, call.ended = changes(began, step), True
            call.outcome = _outcome(frames[-1], step, words, recording)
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
        return f"{receiver}.{name}" + f" = {arguments}" * bool(rows and whole)
    return f"{receiver}.{name}({arguments})"


def _outcome(frame: Frame, step: Step, words: Wording, recording: Recording) -> str:
    if step.event == "raise":
        return f"raised {step.result}" + f" at line {frame.line}" * bool(frame.line)
    if step.result == "None" and frame.name.endswith(("__init__", "__post_init__")):
        return ""
    return f"returned {words.value(step.result, recording.heap(step), 40)}"


def _lines(
    parts: list[_Call | str], detail: _Detail, depth: int | None, level: int
) -> Iterator[Line]:
    """Write some calls and changes. `depth` is None for the test's own calls."""
    margin = "  " * level
    if depth is not None:
        quiet = [each for each in parts if isinstance(each, _Call) and each.is_quiet]
        dropped = set(map(id, quiet[: -detail.quiet_calls]))
        parts = [each for each in parts if id(each) not in dropped]
    busy = [each for each in parts if isinstance(each, _Call) and each.inner]
    opened = [*busy[-1:], *[each for each in busy if not each.is_quiet][-1:]]
    if detail.folds_loops:
        parts = list(_without_repeats(parts))
    if depth is not None and len(parts) > detail.steps + 1:
        parts = ["… earlier steps", *parts[-detail.steps :]]
    for part in parts:
        if isinstance(part, str):
            yield Line(margin + part, "" if part.startswith("…") else "yellow")
            continue
        left = depth
        if left is None:
            left = detail.last if part in opened else detail.others
        inside = list(_inside(part, detail, left, level + 1))
        outcome = "" if part.changes and part.outcome == "returned None" else part.outcome
        has_calls = left and any(isinstance(each, _Call) for each in part.inner)
        whole = f"{margin}{part.text} {outcome}".rstrip()
        apart = outcome and (has_calls or len(whole) > WIDTH)
        yield Line(margin + part.text if apart else whole, "bold" if depth is None else "")
        yield from inside
        if apart:
            yield Line(f"{margin}  {outcome}", "bold" if depth is None else "")


def _inside(call: _Call, detail: _Detail, depth: int, level: int) -> Iterator[Line]:
    if (depth or not call.ended) and any(isinstance(each, _Call) for each in call.inner):
        yield from _lines(call.inner, detail, max(depth - 1, 0), level)
        return
    changes = call.changes
    if len(changes) > detail.changes + 1:
        changes = [*changes[: detail.changes], f"… {len(changes) - detail.changes} more changes"]
    yield from _lines(list(changes), detail, 0, level)


def _without_repeats(parts: list[_Call | str]) -> Iterator[_Call | str]:
    """Fold a loop: keep its first turn and its last."""
    keys = [p.frame.name if isinstance(p, _Call) else p.partition(" ")[0] for p in parts]
    at = 0
    while at < len(parts):
        for period in range(1, 9):
            turn, turns = keys[at : at + period], 1
            while keys[at + turns * period : at + (turns + 1) * period] == turn:
                turns += 1
            if (turns - 2) * period >= 3 and turns > 3:
                yield from parts[at : at + period]
                what = "like that" if period == 1 else f"turns of those {period} steps"
                yield f"… {turns - 2} more {what}, and then"
                at += turns * period
                yield from parts[at - period : at]
                break
        else:
            yield parts[at]
            at += 1
