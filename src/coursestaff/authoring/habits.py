"""Rewrites an answer with one made-up student's habits. What the code does stays the same."""

import ast
import random
import re

_COMPLAINTS = ("not allowed", "that is wrong", "cannot do that", "try again", "not valid")
_TURNED = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE, ast.Eq: ast.Eq}
_PLAIN = (ast.Name, ast.Constant, ast.Starred)


def in_own_style(source: str, rng: random.Random) -> str:
    """Return the code with other steps and messages, and without its comments."""
    tree = _Habits(rng, set(re.findall(r"\w+", source))).visit(ast.parse(source))
    return f"{ast.unparse(ast.fix_missing_locations(tree))}\n"


class _Habits(ast.NodeTransformer):
    """Follows each habit in some of the places where it fits."""

    def __init__(self, rng: random.Random, taken: set[str]) -> None:
        self._rng, self._taken = rng, taken

    def _feels_like_it(self) -> bool:
        return self._rng.random() < 0.7

    def visit_Raise(self, node: ast.Raise) -> ast.AST:
        if isinstance(node.exc, ast.Call):
            node.exc.args = [self._reworded(each) for each in node.exc.args]
        return node

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        node.msg = node.msg and self._reworded(node.msg)
        return self.generic_visit(node)

    def _reworded(self, message: ast.expr) -> ast.expr:
        """Keep the first word and the fields: a task may ask that a message names the culprit."""
        complaint = self._rng.choice(_COMPLAINTS)
        match message:
            case ast.Constant(str(text)):
                return ast.Constant(f"{text.partition(' ')[0]}: {complaint}")
            case ast.JoinedStr([first, *rest]):
                fields = [each for each in rest if isinstance(each, ast.FormattedValue)]
                spaced = (part for field in fields for part in (ast.Constant(" "), field))
                return ast.JoinedStr([self._reworded(first), *spaced])
        return message

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        match node:
            case ast.Compare(left, [operator], [right]) if type(operator) in _TURNED:
                if self._feels_like_it():
                    return ast.Compare(right, [_TURNED[type(operator)]()], [left])
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        is_number = isinstance(node.value, ast.Constant) or isinstance(node.op, ast.Sub)
        if is_number and self._feels_like_it():
            return ast.Assign([node.target], ast.BinOp(node.target, node.op, node.value))
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self.generic_visit(node)
        for block in list(ast.walk(node)):
            if isinstance(block, ast.FunctionDef | ast.If | ast.For | ast.While | ast.With):
                block.body = [step for each in block.body for step in self._in_steps(each)]
        return node

    def _in_steps(self, statement: ast.stmt) -> list[ast.stmt]:
        """Give a name to the first value that a statement works out."""
        holder: ast.AST
        match statement:
            case ast.Return(ast.expr()) | ast.Assign(value=ast.Call()):
                holder, field, names = statement, "value", ("result", "answer", "made")
            case ast.If(ast.Compare() as holder) | ast.Assert(ast.Compare() as holder):
                field, names = "left", ("actual", "found", "now")
            case ast.If() | ast.Assert():
                holder, field, names = statement, "test", ("check", "is_so", "condition")
            case ast.For():
                holder, field, names = statement, "iter", ("items", "things", "all_of_them")
            case ast.Expr(ast.Call(ast.Attribute() as holder)):
                field, names = "value", ("target", "receiver", "one_to_tell")
            case _:
                return [statement]
        value, name = getattr(holder, field), self._rng.choice(names)
        if isinstance(value, _PLAIN) or name in self._taken or not self._feels_like_it():
            return [statement]
        setattr(holder, field, ast.Name(name))
        return [ast.Assign([ast.Name(name)], value), statement]
