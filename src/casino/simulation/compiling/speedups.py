"""Rewrites what mypyc would compile correctly, but to slow code."""

import ast

_ORDERINGS = {"__gt__": "other < self", "__le__": "not other < self", "__ge__": "not self < other"}


def speed_up(tree: ast.Module) -> None:
    """Change a module's tree, in which `typing` will be imported as `_typing`."""
    _declare_constants(tree)
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            _spell_out_ordering(node)
            _spell_out_event(node)


def _spell_out_ordering(class_: ast.ClassDef) -> None:
    """Write the methods that `total_ordering` adds. With it, mypyc would keep the class slow."""
    methods = {node.name for node in class_.body if isinstance(node, ast.FunctionDef)}
    others = [each for each in class_.decorator_list if "total_ordering" not in ast.unparse(each)]
    if others == class_.decorator_list or "__lt__" not in methods:
        return
    class_.decorator_list = others
    for name, answer in _ORDERINGS.items():
        if name not in methods:
            text = f"def {name}(self, other: {class_.name!r}) -> bool: return {answer}"
            _add_method(class_, text)


def _declare_constants(tree: ast.Module) -> None:
    """Mark each number that is assigned just once as Final, which saves looking it up."""
    final = ast.parse("_typing.Final", mode="eval").body
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    stores = [name.id for name in names if isinstance(name.ctx, ast.Store)]
    for place, line in enumerate(tree.body):
        match line:
            case ast.Assign([ast.Name(name) as target], ast.Constant(int())):
                if stores.count(name) == 1:
                    new = ast.AnnAssign(target, final, line.value, simple=1)
                    tree.body[place] = ast.copy_location(new, line)


def _spell_out_event(class_: ast.ClassDef) -> None:
    """Give an event an `__init__` that can be compiled. A dataclass makes its own at run time.

    A counter's table makes several events in each round. They are no longer frozen, which no code
    that works on the plain engine relies on.
    """
    is_event = class_.name == "Event" or list(map(ast.unparse, class_.bases)) == ["Event"]
    if not is_event or list(map(ast.unparse, class_.decorator_list)) != ["dataclass(frozen=True)"]:
        return
    class_.decorator_list = [ast.parse("dataclass(init=False, unsafe_hash=True)", mode="eval").body]
    fields = [line for line in class_.body if isinstance(line, ast.AnnAssign)]
    parameters = ", ".join(["self", *map(ast.unparse, fields)])
    stores = [f"self.{name} = {name}" for name in (ast.unparse(each.target) for each in fields)]
    _add_method(class_, f"def __init__({parameters}) -> None: {'; '.join(stores) or 'pass'}")


def _add_method(class_: ast.ClassDef, text: str) -> None:
    class_.body += ast.increment_lineno(ast.parse(text), class_.lineno - 1).body
