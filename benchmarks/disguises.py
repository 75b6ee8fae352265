"""Ways to make a copy look different, for `likeness.py`."""

import ast
import random
import re
from collections.abc import Callable, Collection

Files = dict[str, str]
_WORDS = "item data thing result temp state entry acc stuff current helper part info box".split()


class Disguiser:
    """Disguises answers. The names in `keep` belong to the course, and are never changed."""

    def __init__(self, keep: Collection[str], seed: int) -> None:
        self._keep, self._rng = keep, random.Random(seed)

    def levels(self) -> dict[str, Callable[[Files], Files]]:
        """Return the disguises by name. Each includes those before it."""
        steps = (self._rename, self._tidy, self._reword, self._pad, self._rewrite)
        return {
            "exact": dict,
            "disguised": self._chain(steps[:3]),
            "padded": self._chain(steps[:4]),
            "rewritten": self._chain(steps),
        }

    def _chain(
        self, steps: Collection[Callable[[list[ast.AST]], None]]
    ) -> Callable[[Files], Files]:
        def disguise(files: Files) -> Files:
            trees = {name: ast.parse(text) for name, text in files.items()}
            for step in steps:
                step([node for tree in trees.values() for node in ast.walk(tree)])
            texts = {n: ast.unparse(ast.fix_missing_locations(tree)) for n, tree in trees.items()}
            return {name: f"# My answer\n{text}\n" for name, text in texts.items()}

        return disguise

    def _rename(self, nodes: list[ast.AST]) -> None:
        chosen = set()
        for node in nodes:
            match node:
                case ast.Name(name, ast.Store()) | ast.Attribute(attr=name, ctx=ast.Store()):
                    chosen.add(name)
                case ast.FunctionDef(name) | ast.ClassDef(name) | ast.arg(name):
                    chosen.add(name)
        free = sorted(n for n in chosen if not n.endswith("__") and n != "self")
        private = {name for name in free if name.startswith("_")}
        free = [n for n in free if n in private or not (n in self._keep or hasattr([], n))]
        new = {name: f"{self._rng.choice(_WORDS)}_{n}" for n, name in enumerate(free)}
        for node in nodes:
            for field in ("id", "attr", "name", "arg"):
                if (name := getattr(node, field, None)) in new:
                    setattr(node, field, new[name])

    def _tidy(self, nodes: list[ast.AST]) -> None:
        for node in nodes:
            if isinstance(node, ast.arg):
                node.annotation = None
            if isinstance(node, ast.FunctionDef):
                node.returns = None
                body = node.body[1:] if ast.get_docstring(node) else node.body
                node.body = [ast.Expr(ast.Constant("Do the work.")), *map(_unannotated, body)]
            if isinstance(node, ast.ClassDef):
                methods = [each for each in node.body if isinstance(each, ast.FunctionDef)]
                node.body = [each for each in node.body if each not in methods]
                node.body += self._rng.sample(methods, len(methods))

    def _reword(self, nodes: list[ast.AST]) -> None:
        for node in nodes:
            if isinstance(node, ast.Raise | ast.Assert):
                for part in ast.walk(node):
                    if isinstance(part, ast.Constant) and " " in str(part.value):
                        part.value = re.sub(r"\w+", lambda _: self._rng.choice(_WORDS), part.value)

    def _pad(self, nodes: list[ast.AST]) -> None:
        for node in nodes:
            if isinstance(node, ast.Module):
                a, b = self._rng.sample(range(2, 999), 2)
                unused = f"def unused(n):\n  m = n * {a}\n  if m > {b}: print(n, m)\n  return m"
                node.body += ast.parse(unused).body

    def _rewrite(self, nodes: list[ast.AST]) -> None:
        """Return through a variable, and turn each comparison round."""
        turned = {
            ast.Lt: ast.Gt,
            ast.Gt: ast.Lt,
            ast.LtE: ast.GtE,
            ast.GtE: ast.LtE,
            ast.Eq: ast.Eq,
        }
        functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
        for function in self._rng.sample(functions, len(functions) // 3):
            if isinstance(last := function.body[-1], ast.Return) and last.value:
                function.body[-1:] = ast.parse(f"out = {ast.unparse(last.value)}\nreturn out").body
            for node in ast.walk(function):
                match node:
                    case ast.Compare(left, [operator], [right]) if type(operator) in turned:
                        node.left, node.comparators = right, [left]
                        node.ops = [turned[type(operator)]()]


def _unannotated(statement: ast.stmt) -> ast.stmt:
    if isinstance(statement, ast.AnnAssign) and statement.value:
        return ast.Assign([statement.target], statement.value)
    return statement
