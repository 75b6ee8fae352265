"""A diagram as text, for a terminal of 80 columns."""

import textwrap
from collections.abc import Iterator

from coursekit.diagram import marks
from coursekit.diagram.classes import Relation
from coursekit.diagram.model import Arrow, Box, Diagram
from coursekit.feedback.report import Line, Style

_WIDTH = 79
_ARROWS: dict[Relation, str] = {
    "inherits": "---|>",
    "implements": "...|>",
    "owns": "*----",
    "holds": "o----",
    "keeps": "---->",
    "uses": "....>",
}
MEANINGS: dict[Relation, str] = {
    "inherits": "is a subclass of it",
    "implements": "has every method of that protocol",
    "owns": "makes it, and keeps it in a field",
    "holds": "gets it from elsewhere, and keeps it in a field",
    "keeps": "keeps it in a field, whoever makes it",
    "uses": "works with it",
}
NO_CLASSES = "There is no class in your files of this stage yet."


def diagram_lines(diagram: Diagram) -> list[Line]:
    """Draw each class as a box, with its arrows below it."""
    lines = [Line(diagram.title, "bold")]
    for box in diagram.boxes:
        if box.own:
            lines += [Line(), *_box(box)]
            for arrow in diagram.arrows:
                if arrow.start == box.name:
                    lines += _wrapped(_arrow(arrow, diagram), 20)
    if not diagram.boxes:
        lines += [Line(), Line(NO_CLASSES)]
    for note in function_notes(diagram):
        lines += [Line(), *_wrapped(note)]
    if diagram.boxes:
        drawn = {arrow.relation for arrow in diagram.arrows}
        lines += [Line(), Line("+ is public, and - is private.")]
        lines += [Line(f"{name}: {text}.") for name, text in MEANINGS.items() if name in drawn]
    for problem in diagram.problems:
        lines += [Line(), *_wrapped(problem, style="yellow")]
    return lines


def function_notes(diagram: Diagram) -> list[str]:
    """Name the functions that are in no class, and explain any marks."""
    listed = diagram.functions.items()
    notes = [f"Functions in {file}: {', '.join(names)}" for file, names in listed]
    return [*notes, marks.MEANING] if diagram.is_marked else notes


def _box(box: Box) -> Iterator[Line]:
    title = " ".join([box.title, *(f"<<{kind}>>" for kind in box.kinds)])
    parts = [[f"{title}  {box.place}"], box.fields, box.methods]
    wrapper = textwrap.TextWrapper(_WIDTH - 4, subsequent_indent=" " * 6)
    rows = [[row for text in part for row in wrapper.wrap(text)] for part in parts if part]
    width = max(len(row) for part in rows for row in part)
    if len(rows[0]) == 1:
        rows[0] = [title + box.place.rjust(width - len(title))]
    rule = Line(f"+{'-' * (width + 2)}+")
    yield rule
    for part in rows:
        yield from (Line(f"| {row:{width}} |", "bold" if part is rows[0] else "") for row in part)
        yield rule


def _arrow(arrow: Arrow, diagram: Diagram) -> str:
    end = next(box for box in diagram.boxes if box.name == arrow.end)
    what = f"many {arrow.end}" if arrow.many else arrow.end
    text = f"  {_ARROWS[arrow.relation]} {arrow.relation:10} {what}"
    text += "" if end.own else f" ({end.place})"
    return text + (f", in {', '.join(arrow.fields)}" if arrow.fields else "")


def _wrapped(text: str, margin: int = 2, style: Style = "") -> list[Line]:
    rows = textwrap.wrap(text, _WIDTH, subsequent_indent=" " * margin, break_on_hyphens=False)
    return [Line(row, style) for row in rows]
