"""The same few lines, written at each way out of a function."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum

from coursekit.review.code import Code, Observation, listed, value_of
from coursekit.review.code_shapes import Shape, Shapes
from coursekit.review.uses import blocks
from coursekit.syntax.index import Unit
from coursekit.syntax.nodes import quote

_LEAVES = ast.Return | ast.Raise | ast.Continue | ast.Break
_LAST = 4  # How many statements before an exit are compared.
_OFTEN = 3
_NO_ACCIDENT = 10  # Nodes that different functions must share.


class _Endings(Shapes):
    """Shapes that are also alike when they differ in a member of an enum, such as a result."""

    def _work_out(self, node: ast.AST) -> Shape:
        if isinstance(node, ast.Attribute) and isinstance(value_of(self._unit, node), Enum):
            return Shape("", 2)
        return super()._work_out(node)


def repeated_exits(code: Code, scope: Sequence[Unit]) -> Iterator[Observation]:
    """Find a step that three or more endings each take for themselves."""
    steps: dict[Shape, dict[ast.stmt, tuple[Unit, ast.stmt]]] = defaultdict(dict)
    for unit in (each for each in scope if each.function and not each.is_constructor):
        shapes = _Endings(unit)
        for block in _endings(unit):
            for statement in filter(_has_an_effect, block[-_LAST - 1 :]):
                steps[shapes.of(statement)].setdefault(block[-1], (unit, statement))
    shared: dict[frozenset[ast.stmt], list[Shape]] = defaultdict(list)
    for shape, exits in steps.items():
        shared[frozenset(exits)].append(shape)
    for exits in sorted(steps.values(), key=len, reverse=True):
        units = [unit for unit, _ in exits.values()]
        together = shared[frozenset(exits)]
        size = sum(each.size for each in together)
        returns = all(isinstance(last, ast.Return) for last in exits)
        is_a_block = len(together) + returns > 1 and size + 2 * returns >= _NO_ACCIDENT
        is_one_function = max(map(units.count, units)) >= _OFTEN
        if len(exits) >= _OFTEN and (is_one_function or is_a_block):
            unit, statement = next(iter(exits.values()))
            yield Observation(
                unit,
                statement,
                f"{len(exits)} endings in {listed(each.title for each in units)} each have their "
                f"own copy of a step like {quote(statement)}.",
                "A new ending can forget it, and a change must be made in every copy. Try "
                "deciding the result first, and then taking the last steps once, in one place.",
            )
            return


def _endings(unit: Unit) -> list[list[ast.stmt]]:
    """Return the blocks that leave early, and those with which the function ends."""
    last = [unit.body]
    for block in last:
        if block and isinstance(block[-1], ast.If):
            last += [block[-1].body, block[-1].orelse]
    return [block for block in blocks(unit) if block in last or isinstance(block[-1], _LEAVES)]


def _has_an_effect(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(ast.Call()):
            return True
        case ast.Assign([target]) | ast.AugAssign(target):
            return not isinstance(target, ast.Name)
    return False
