"""Tells the calls and lines that led to a failure, and folds the rest."""

import textwrap
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import groupby

from coursekit.feedback.replay.acts import Act, read_acts
from coursekit.feedback.replay.dependence_by_object import distances
from coursekit.feedback.replay.recording import Recording
from coursekit.feedback.report import Line, Style
from coursekit.syntax.index import Module

WIDTH = 79
MOST_ROWS = 24

Place = tuple[str, int]

# An act's rank is its distance from the failure, and the lowest are kept first.
_NEAR = 2  # The worst rank of a call by the test, or of a line in a function that is pointed at.
_DETAIL = 2  # Added for a change, and for a call into an earlier stage.
_REPEAT = 2  # Added for each time that the same thing has been kept already.
_UNRELATED = 1_000
_MOST_ALIKE = 3  # Of calls inside one another, or of repeats that the failure does not depend on.
_DEEPEST = 12
_GLUE = "\N{NO-BREAK SPACE}"


class Story:
    """The steps of a recording. `suspects` are the places that `course check` names."""

    def __init__(self, recording: Recording, suspects: Sequence[Place] = ()) -> None:
        self._recording, self._suspects = recording, suspects
        acts = read_acts(recording)
        self._distances = distances(acts, recording)
        self._nearest_in: dict[Act | None, int] = {}
        for act, distance in self._distances.items():  # The nearest come first.
            self._nearest_in.setdefault(act.parent, distance)
        self._parents = {act: _told_under(act) for act in acts if _is_told(act, recording)}
        self._inner: dict[Act | None, list[Act]] = {act: [] for act in (None, *self._parents)}
        for act, parent in self._parents.items():
            self._inner[parent].append(act)
        self.kept = self._choose()

    def lines(self, *, folded: bool = True) -> list[Line]:
        """Return the steps that are kept, or else all of them."""
        lines = list(self._rows(None, self.kept if folded else self._parents, 1))
        if self._recording.skipped:
            lines.insert(0, Line("  … (a long test: its beginning is left out)"))
        if not self._recording.reaches_the_end:
            lines.append(Line("  … and so on, for too long to follow"))
        return lines

    @property
    def is_whole(self) -> bool:
        return len(self.kept) == len(self._parents)

    def _choose(self) -> set[Act]:
        """Keep the acts of lowest rank, each with the calls that it is in, while there is room."""
        kept: set[Act] = set()
        for rank, act in self._ranked():
            if act not in kept:
                more = kept | {each for each in (act, *act.around()) if each in self._parents}
                if rank >= 0 and len(list(self._rows(None, more, 1))) > MOST_ROWS:
                    if rank > _NEAR:
                        break
                    continue
                kept = more
        return kept

    def _ranked(self) -> list[tuple[int, Act]]:
        files = self._recording.files
        units = (Module.of(files.get(file, "")).unit_at(line) for file, line in self._suspects)
        pointed_at = {unit.name for unit in units if unit}
        repeats = Counter[object]()
        ranked = []
        for act in sorted(self._parents, key=self._nearness):
            rank = self._distances.get(act, _UNRELATED)
            if self._is_suspect(act):
                rank = -1
            elif act.kind == "line":
                rank = min(rank, _NEAR) if act.frame.name in pointed_at else rank
            elif (parent := self._parents[act]) is None:
                rank = min(rank, _NEAR)
            elif self._is_suspect(parent):
                rank = 0
            elif act.kind == "call" and parent.frame.name in pointed_at:
                # A pointer may name no line, so what any line of its function calls can matter.
                rank = min(rank, _NEAR) + (_DETAIL if act.frame.owner == "other" else 0)
            elif act.kind == "change" or act.frame.owner == "other":
                rank += _DETAIL
            same = act.kind, act.frame.name, act.lines, act.changed
            is_filler = act not in self._distances and repeats[same] >= _MOST_ALIKE
            if rank < _UNRELATED and not (is_filler or _is_deep_in_recursion(act)):
                ranked.append((rank + _REPEAT * repeats[same], act))
                repeats[same] += 1
        return sorted(ranked, key=lambda pair: pair[0])

    def _nearness(self, act: Act) -> tuple[int, int, int]:
        """Of the runs of one line, the first is in the call that is nearest to the failure."""
        distance = self._distances.get(act, _UNRELATED)
        of_call = self._nearest_in.get(act.parent, _UNRELATED) if act.kind == "line" else distance
        return of_call, distance, -act.at

    def _is_suspect(self, act: Act) -> bool:
        return any(act.frame.file == file and line in act.lines for file, line in self._suspects)

    def _rows(self, parent: Act | None, kept: Container[Act], level: int) -> Iterator[Line]:
        inner = self._inner[parent]
        if parent and not any(act in kept for act in inner):
            return
        for is_kept, group in groupby(inner, lambda act: act in kept):
            acts = list(group)
            if is_kept:
                for act in acts:
                    yield from _wrapped(_words(act), level, _style(act, parent))
                    yield from self._rows(act, kept, level + 1)
            elif parent is None or acts[0].kind == "line":
                # One line takes no more room than saying that it is left out.
                fold = f"… {len(acts)} more {'lines' if parent else 'calls'}"
                yield from _wrapped(fold if acts[1:] else _words(acts[0]), level, "")


def _is_told(act: Act, recording: Recording) -> bool:
    """Leave out the test's own code, and a property of an earlier stage that fetches a part."""
    if act.frame.owner == "other" and act.kind == "call" and act.frame.is_property and act.end:
        boxes = recording.heap(act.end).values()
        return not any(box.number == act.end.result and box.kind == "object" for box in boxes)
    return act.frame.owner != "test"


def _is_deep_in_recursion(act: Act) -> bool:
    calls = Counter(each.frame.name for each in act.around() if each.kind == "call")
    return max(calls.values(), default=0) > _MOST_ALIKE


def _told_under(act: Act) -> Act | None:
    """A call into an earlier stage is one step, so what happens in it goes under the line."""
    return next((each for each in act.around() if each.frame.owner == "student"), None)


def _words(act: Act) -> str:
    if act.kind != "line":
        return f"{act.text} {act.outcome}".rstrip()
    code = f"{act.lines.start}| {act.text}"
    return code if act.outcome in ("", act.text) else f"{code}  →{_GLUE}{act.outcome}"


def _style(act: Act, parent: Act | None) -> Style:
    if act.kind == "change":
        return "yellow"
    return "" if parent else "bold"


def _wrapped(text: str, level: int, style: Style) -> list[Line]:
    margin = "  " * min(level, _DEEPEST)
    wrapper = textwrap.TextWrapper(
        WIDTH, margin, margin + " " * 6, break_on_hyphens=False, max_lines=4, placeholder=" …"
    )
    return [Line(part.replace(_GLUE, " "), style) for part in wrapper.wrap(text)]
