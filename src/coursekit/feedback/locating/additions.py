"""Statements that a function may have forgotten, made from what its own file has."""

import ast
from collections.abc import Collection, Iterator

from coursekit.feedback.locating.edits import Edit, blocks_of
from coursekit.syntax.index import Unit
from coursekit.syntax.nodes import find, last_name
from coursekit.syntax.statements import read_statement


def additions(unit: Unit, ran: Collection[ast.stmt], read: Collection[str]) -> Iterator[Edit]:
    """Yield edits that add one statement. `read` are the names behind the wrong value."""
    for name in (other.name for other in unit.module.units if other.name in unit.locals):
        declared = ast.parse(f"global {name}").body
        yield Edit(1, unit.body[0].lineno, unit.node, "body", [*declared, *unit.body], False)
    sizes = dict.fromkeys((*_resets(unit), *_commands(unit)), 3)
    sizes |= dict.fromkeys(_updates(unit), 2)
    places = [each for each in blocks_of(unit.node) if any(node in ran for node in each[2])]
    for text, least in sizes.items():
        [new] = ast.parse(text).body
        statement = read_statement(new)
        if statement.writes and statement.writes.isdisjoint(read):
            continue
        size = least + (statement.writes | statement.hands_over).isdisjoint(read)
        for parent, field, block in places:
            is_whole = parent is unit.node
            has_exit = isinstance(block[-1], ast.Return | ast.Break | ast.Continue | ast.Raise)
            start = sum(isinstance(each, ast.Global) for each in block)
            for at in {len(block) - has_exit, *([start] if is_whole else [])}:
                changed = [*block[:at], new, *block[at:]]
                yield Edit(size + (not is_whole), block[-1].lineno, parent, field, changed, False)
    yield from _echoes(unit, ran)
    if not isinstance(unit.body[-1], ast.Return | ast.Raise) and not unit.is_constructor:
        for name in sorted(unit.locals - {each.arg for each in unit.parameters}):
            answered = [*unit.body, *ast.parse(f"return {name}").body]
            yield Edit(2, unit.body[-1].lineno, unit.node, "body", answered, False)


def _resets(unit: Unit) -> Iterator[str]:
    """Yield the assignments of the class, and those that give globals their first values."""
    declared = {name for node in unit.all(ast.Global) for name in node.names}
    for other in unit.module.units:
        if other.name in declared:
            yield ast.unparse(other.node)
        elif other.function and other is not unit and other.owner is unit.owner:
            stores = other.all(ast.Assign, ast.AnnAssign, ast.AugAssign)
            yield from (ast.unparse(node) for node in stores if _fits(node, unit))


def _updates(unit: Unit) -> Iterator[str]:
    """Yield a step for each count that never rises or never falls, and a list that never grows."""
    if unit.owner is None or unit.is_constructor:
        return
    methods = unit.owner.methods
    steps = (node for method in methods for node in method.all(ast.AugAssign))
    counted = {(last_name(node.target), type(node.op)) for node in steps}
    used = (node for method in methods for node in method.all(ast.Attribute))
    grown = {last_name(node.value) for node in used if node.attr == "append"}
    for name, value, _ in (store for method in methods for store in method.stores):
        match value:
            case ast.Constant(int()) | ast.Call(ast.Name("len")):
                if (name, ast.Add) not in counted:
                    yield f"self.{name} += 1"
                if (name, ast.Sub) not in counted:
                    yield f"self.{name} -= 1"
            case ast.List([]) if name not in grown:
                yield from (f"self.{name}.append({v})" for v in sorted(unit.locals - {"self"}))


def _commands(unit: Unit) -> Iterator[str]:
    """Yield the calls that the class makes for their effect, and those of its plain methods."""
    for other in unit.owner.methods if unit.owner else ():
        calls = (node for node in other.all(ast.Expr) if isinstance(node.value, ast.Call))
        yield from (ast.unparse(node) for node in calls if _fits(node, unit))
        is_plain = len(other.parameters) == 1 and not other.decorators
        if is_plain and other is not unit and not other.name.endswith("__"):
            yield f"self.{other.short_name}()"


def _echoes(unit: Unit, ran: Collection[ast.stmt]) -> Iterator[Edit]:
    """After a command to one of its objects, give the same command to another."""
    fields = [s.name for m in (unit.owner.methods if unit.owner else ()) for s in m.stores]
    for parent, field, block in blocks_of(unit.node):
        for at, node in enumerate(block):
            match node if node in ran else None:
                case ast.Expr(ast.Call(ast.Attribute(ast.Attribute(attr=first), method), [], [])):
                    for other in (name for name in dict.fromkeys(fields) if name != first):
                        echo = ast.parse(f"self.{other}.{method}()").body
                        changed = [*block[:at], *echo, *block[at:]]
                        yield Edit(3, node.lineno, parent, field, changed, False)


def _fits(node: ast.stmt, unit: Unit) -> bool:
    """Whether a statement of another function is about `self`, and needs no variable of its own."""
    names = {name.id for name in find(node, ast.Name)}
    owner = unit.module.unit_at(node.lineno)
    return "self" in names and owner is not None and names & owner.locals <= unit.locals
