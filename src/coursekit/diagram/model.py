"""A stage's diagram as boxes and arrows, before it becomes text or a picture."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import get_args

from coursekit.diagram import classes, types
from coursekit.diagram.classes import Relation, names_in
from coursekit.diagram.inference import Inference
from coursekit.diagram.marks import Marks
from coursekit.diagram.origins import Origins
from coursekit.diagram.sources import Sources, Surroundings, gather
from coursekit.model.course import Course, Stage
from coursekit.syntax.edits import Edit
from coursekit.syntax.index import ClassMember
from coursekit.syntax.nodes import find, is_private, type_name


@dataclass(frozen=True)
class Box:
    """One class. One that is not `own` is drawn small, with its name and its place."""

    name: str
    place: str
    own: bool = False
    kinds: tuple[str, ...] = ()
    fields: tuple[str, ...] = ()
    methods: tuple[str, ...] = ()
    mark: str = ""

    @property
    def title(self) -> str:
        return f"{self.name} [{self.mark}]" if self.mark else self.name


@dataclass(frozen=True)
class Arrow:
    """`start` inherits from, holds or uses `end`. What it holds, it holds in `fields`."""

    start: str
    relation: Relation
    end: str
    fields: tuple[str, ...] = ()
    many: bool = False


@dataclass(frozen=True)
class Diagram:
    """What there is to draw. `functions` are those outside any class, by file."""

    title: str
    boxes: tuple[Box, ...]
    arrows: tuple[Arrow, ...]
    functions: dict[str, list[str]]
    problems: tuple[str, ...]
    is_marked: bool = False


def read_diagram(course: Course, stage: Stage, edits: Iterable[Edit] = ()) -> Diagram:
    """Read the student's own files of a stage, even if it is borrowed."""
    return diagram_of(stage, gather(Surroundings(course, stage)), edits)


def diagram_of(stage: Stage, found: Sources, edits: Iterable[Edit] = ()) -> Diagram:
    """Work out the boxes and arrows of what was gathered, and mark what `edits` touched."""
    inference, marks = Inference(found), Marks(edits)
    boxes = [_box(name, found, inference, marks) for name in found.own]
    arrows = [arrow for name in found.own for arrow in _arrows(name, found, inference)]
    # A child has its parent's ties, so a second arrow would only add clutter.
    ties = {(arrow.start, arrow.end, name) for arrow in arrows for name in ("", *arrow.fields)}

    def is_inherited(arrow: Arrow) -> bool:
        parents, names = inference.family(arrow.start)[1:], arrow.fields or ("",)
        return all(any((kin, arrow.end, name) in ties for kin in parents) for name in names)

    arrows = [a for a in arrows if a.relation == "inherits" or not is_inherited(a)]
    arrows.sort(key=lambda arrow: (get_args(Relation).index(arrow.relation), arrow.end))
    others = dict.fromkeys(arrow.end for arrow in arrows if arrow.end not in found.own)
    boxes += [Box(name, found.places.get(name, "Python")) for name in others]
    title = f"{stage.heading}. Your classes"
    functions = {
        file: [name + marks.after(file, "", name) for name in names]
        for file, names in found.own_functions.items()
    }
    problems = tuple(found.problems)
    return Diagram(title, tuple(boxes), tuple(arrows), functions, problems, bool(marks))


def _members(name: str, found: Sources, inference: Inference) -> list[ClassMember]:
    """Leave out a parent's field that a child only changes."""
    inherited = {each for kin in inference.family(name)[1:] for each in inference.offered(kin)}
    return [
        each
        for each in found.known[name].members.values()
        if not (each.kind == "field" and each.unit and each.name in inherited)
    ]


def _box(name: str, found: Sources, inference: Inference, marks: Marks) -> Box:
    drawn, place = found.known[name], found.places[name]
    file = place.rpartition(":")[0]
    kinds = classes.kinds(drawn)
    if "dataclass" in drawn.decorators:
        kinds.append("dataclass")
    fields, properties, methods = [], [], []
    for member in _members(name, found, inference):
        text = f"{'-' if is_private(member.name) else '+'} {member.name}"
        if member.kind == "field" and not member.unit and "enum" in kinds:
            fields.append(member.name)
            continue
        if member.kind == "method":
            text += f"({classes.arguments(member)})"
        if kind := classes.type_text(member.annotation or inference.member(name, member.name)):
            text += f": {kind}"
        mark = marks.after(file, name, member.name)
        if member.kind == "field":
            fields.append(text)
        elif member.kind == "property":
            properties.append(f"{text} {{property}}{mark}")
        elif member.unit and "abstractmethod" in member.unit.decorators:
            methods.append(f"{text} {{abstract}}{mark}")
        else:
            methods.append(text + mark)
    fields = classes.abridged(drawn, fields) + properties
    mark = marks.of_class(file, name)
    return Box(name, place, True, tuple(kinds), tuple(fields), tuple(methods), mark)


def _arrows(name: str, found: Sources, inference: Inference) -> Iterator[Arrow]:
    drawn = found.known[name]
    held: dict[str, dict[str, bool]] = {}
    used = classes.mentioned(drawn)
    for member in _members(name, found, inference):
        kind = inference.member(name, member.name)
        used |= set(names_in(kind))
        values = (flow.value for flow in inference.into(member.name, drawn))
        if member.kind == "field" and "property" not in map(type_name, values):
            for other in types.objects_in(kind):
                held.setdefault(other, {})[member.name] = types.has_many(kind, other)
    for scope in drawn.methods:
        for parameter in find(scope.node, ast.arg):
            used |= set(names_in(inference.of(ast.Name(parameter.arg), scope)))
        used |= set(map(type_name, find(scope.node, ast.Name, ast.Attribute)))
    for base in drawn.bases:
        is_only_a_kind = base in ("object", "ABC", "Protocol", "Generic") or base.endswith("Enum")
        if base not in ("", name) and (base in found.known or not is_only_a_kind):
            yield Arrow(name, "inherits", base)
    family, origins = inference.family(name), Origins(name, found, inference)
    for other in found.known:
        if fields := held.get(other):
            relation = origins.relation(fields, other)
            yield Arrow(name, relation, other, tuple(fields), any(fields.values()))
        elif other in family:
            continue
        elif _implements(name, other, found, inference):
            yield Arrow(name, "implements", other)
        elif other in used:
            yield Arrow(name, "uses", other)


def _implements(name: str, other: str, found: Sources, inference: Inference) -> bool:
    """Whether a class is the first of its family with all that a protocol asks for."""
    if other not in inference.near or "protocol" not in classes.kinds(found.known[other]):
        return False
    asked = inference.offered(other)
    able = [kin for kin in inference.family(name) if asked <= inference.offered(kin)]
    return bool(asked) and able == [name]
