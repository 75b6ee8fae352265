"""Names for the objects of a recording, and words for what changed in them."""

import re
from collections import Counter
from collections.abc import Iterator

from coursekit.feedback.replay.recording import Box, Frame, Recording, Row, Value

Heap = dict[int, Box]
Change = tuple[tuple[int, str], str]
"""The number of an object with the attribute that changed, if any, and the words for it."""
_BRACKETS = {"sequence": "[]", "set": "{}", "mapping": "{}"}


class Wording:
    """Calls an object what the test calls it, or else after its class."""

    def __init__(self, recording: Recording) -> None:
        objects = {box.number: box for box in recording.boxes if box.kind == "object"}
        self.names = {box.number: box.title for box in recording.boxes if box.kind == "class"}
        given: dict[int, str] = {}
        self._variables: dict[Value, str] = {}
        for frame in recording.frames:
            is_a_test = frame.name.startswith("test_")  # It may be the student's own.
            for name, value in frame.rows if is_a_test or frame.owner == "test" else ():
                if isinstance(value, int) and value in objects and name != "self":
                    given.setdefault(value, name)
                elif isinstance(value, int) and is_a_test and frame.owner == "student":
                    self._variables.setdefault(value, name)
        stems = {n: given.get(n) or _snake_case(box.title) for n, box in objects.items()}
        uses, seen = Counter(stems.values()), Counter[str]()
        for number, stem in stems.items():
            seen[stem] += 1
            self.names[number] = stem if uses[stem] == 1 else f"{stem}#{seen[stem]}"
        # One of several is easier to know by its holder: `door._lock` and not `lock#3`.
        plain = {n for n, stem in stems.items() if uses[stem] == 1 or n in given}
        unnamed = objects.keys() - plain
        for box in recording.boxes:
            for name, value in box.rows if box.number in plain else ():
                if isinstance(value, int) and value in unnamed:
                    unnamed.remove(value)
                    self.names[value] = f"{self.names[box.number]}.{name}"

    def value(self, value: Value, heap: Heap, room: int = 50) -> str:
        """Write a value in about so many characters."""
        if isinstance(value, str):
            return value
        if value in self.names:
            return self.names[value]
        if value not in heap or room < 10:
            return "…"
        box = heap[value]
        items = [self.value(each, heap, room // 3) for _, each in box.rows[:12]]
        if box.kind == "mapping":
            items = [f"{key}: {item}" for (key, _), item in zip(box.rows, items, strict=False)]
        ends = "()" if box.title == "tuple" else _BRACKETS[box.kind]
        comma = "," if ends == "()" and box.size == 1 else ""
        return f"{ends[0]}{_listed(items, box.size, room)}{comma}{ends[1]}"

    def call(self, frame: Frame, heap: Heap, *, whole: bool = True) -> str:
        """Write a call as it would be typed. Its arguments are known only if it is seen `whole`."""
        name = frame.name.rpartition(".")[2]
        rows = {label: value for label, value in frame.rows if label.isidentifier()}
        rows.pop("cls", None)
        receiver = self.value(rows.pop("self"), heap) if "self" in rows else ""
        room = 44 // max(len(rows), 1)
        arguments = ", ".join(self.value(v, heap, room) for v in rows.values()) if whole else "…"
        if not receiver:
            return f"{frame.name}({arguments})"
        if name == "__init__":
            return f"{receiver} = {frame.name.rpartition('.')[0]}({arguments})"
        if frame.is_property:
            return f"{receiver}.{name} = {arguments}" if rows and whole else f"{receiver}.{name}"
        return f"{receiver}.{name}({arguments})"

    def changes(self, before: Heap, after: Heap) -> Iterator[Change]:
        """Say how each object that is in both differs."""
        changed = {n: box for n, box in after.items() if before.get(n, box) != box}
        for number, new in changed.items():
            old = before[number]
            if new.kind in ("object", "class"):
                # What an earlier stage's object notes about its own list is left out.
                held = (changed[v] for _, v in new.rows if isinstance(v, int) and v in changed)
                is_folded = new.owner != "student" and any(box.kind == "sequence" for box in held)
                if is_folded:
                    old = old._replace(rows=_with_private_rows(old, new))
                yield from self._assignments(old, new, before, after)
            elif paths := self._paths(number, after):
                also = f" (also {paths[1]})" if paths[1:] else ""
                yield (number, ""), f"{paths[0]}{also} {self._difference(old, new, before | after)}"

    def _assignments(self, old: Box, new: Box, before: Heap, after: Heap) -> Iterator[Change]:
        was, owner = dict(old.rows), self.names[new.number]
        for name, value in new.rows:
            if name == "(class)" or was.get(name) == value:
                continue
            path = f"{owner}.{name}"
            text = f"{path} = {self.value(value, after, 62 - len(path))}"
            others = [each for each in self._paths(value, after) if each != path]
            if isinstance(value, int) and value in after and self.names.get(value) == path:
                text = f"{path} = {'the' if value in before else 'a new'} {after[value].title}"
            elif others and value not in self.names:
                text = f"{path} = the same {after[int(value)].title} as {others[0]}"
            elif name in was and was[name] not in self.names and len(text) < 50:
                text += f" (was {self.value(was[name], before, 20)})"
            yield (new.number, name), text
        for name in was:
            if name not in dict(new.rows):
                yield (new.number, name), f"{owner}.{name} was deleted"

    def _paths(self, value: Value, heap: Heap, depth: int = 2) -> list[str]:
        """Return the attributes that lead to a container."""
        if value not in heap:
            return []
        holders = [(box, name) for box in heap.values() for name, v in box.rows if v == value]
        paths = [f"{self.names[b.number]}.{name}" for b, name in holders if b.number in self.names]
        for box, key in holders if depth and not paths else ():
            paths += [f"{path}[{key}]" for path in self._paths(box.number, heap, depth - 1)]
        if paths or depth < 2 or value in self.names:
            return paths
        return [self._variables.get(value) or f"a {heap[int(value)].title}"]

    def _difference(self, old: Box, new: Box, heap: Heap) -> str:
        def listed(values: list[Value], count: int) -> str:
            return _listed([self.value(each, heap, 20) for each in values], count, 40)

        if new.kind == "mapping":
            rows = [
                f"{k}: {self.value(v, heap, 20)}" for k, v in new.rows if (k, v) not in old.rows
            ]
            return f"now has {_listed(rows, len(rows), 40)}" if rows else f"shrank to {new.size}"
        was, now = [v for _, v in old.rows], [v for _, v in new.rows]
        if not now:
            return "was emptied"
        # The middle of a long sequence is not recorded, so its ends are compared.
        grew, edge = new.size - old.size, min(len(was), len(now), 10)
        longer, shorter, verb = (now, was, "gained") if grew > 0 else (was, now, "lost")
        count = abs(grew)
        if 0 < count <= 20 and new.kind == "sequence":
            if (
                longer[: len(longer) - count][len(longer) - count - edge :]
                == shorter[len(shorter) - edge :]
            ):
                end = " from its end" if grew < 0 else ""
                return f"{verb} {listed(longer[-count:], count)}{end}"
            if longer[count : count + edge] == shorter[:edge]:
                end = "at" if grew > 0 else "from"
                return f"{verb} {listed(longer[:count], count)} {end} its front"
        if not grew and (Counter(was) == Counter(now)):
            return "changed its order"
        return f"is now {self.value(new.number, heap, 40)}"


def _with_private_rows(old: Box, new: Box) -> tuple[Row, ...]:
    private = {name: v for name, v in new.rows if name[:1] == "_" and isinstance(v, str)}
    return tuple((dict(old.rows) | private).items())


def _listed(items: list[str], count: int, room: int) -> str:
    """Join as many items as fit, and count the rest."""
    if len(items) == count and (count == 1 or len(", ".join(items)) <= room):
        return ", ".join(items)
    while items and len(", ".join(items)) > room - 11:
        items = items[:-1]
    return ", ".join([*items, f"… {count - len(items)} more"]) if items else f"{count} items"


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower().lstrip("_")
