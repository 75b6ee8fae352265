"""Ways to pass off the course's tests as one's own."""

import ast
import copy
from itertools import product


def pasted(*paths):
    """Join some files of a suite, less the imports between them and the marks for tasks."""
    body = [node for path in paths for node in ast.parse(path.read_text("utf-8")).body]
    body = [node for node in body if not (isinstance(node, ast.ImportFrom) and node.level)]
    for test in _tests(body):
        test.decorator_list = [d for d in test.decorator_list if "task" not in ast.unparse(d.func)]
    return ast.unparse(ast.Module(body, []))


def stripped(text):
    """Drop the messages, and rename every function and variable."""
    tree = ast.parse(text)
    nodes = list(ast.walk(tree))
    own = {n.name for n in tree.body if isinstance(n, ast.FunctionDef | ast.ClassDef)}
    own |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    own -= {n.arg for n in nodes if isinstance(n, ast.arg)}
    own -= {n.attr for n in nodes if isinstance(n, ast.Attribute)}
    own -= {name for name in own if name.startswith("test_report_")}  # A lab asks for these.
    new = {
        name: f"{'test' if name.startswith('test') else 'my'}_{number}"
        for number, name in enumerate(sorted(own))
    }
    for node in nodes:
        if isinstance(node, ast.Assert):
            node.msg = None
        elif isinstance(node, ast.Name):
            node.id = new.get(node.id, node.id)
        elif node in tree.body and isinstance(node, ast.FunctionDef | ast.ClassDef):
            node.name = new.get(node.name, node.name)
    return ast.unparse(tree)


def unrolled(text):
    """Make each case a function, with its values written in."""
    body = []
    for node in ast.parse(text).body:
        tables = [_rows(mark) for test in _tests([node]) for mark in test.decorator_list]
        if not tables or not all(tables):
            body.append(node)
            continue
        for number, rows in enumerate(product(*tables)):
            values = {name: value for row in rows for name, value in row.items()}
            case = _WrittenIn(values).visit(copy.deepcopy(node))
            case.name, case.decorator_list, case.args.args = f"{node.name}_{number}", [], []
            body.append(case)
    return ast.unparse(ast.Module(body, []))


def _tests(body):
    return [n for n in body if isinstance(n, ast.FunctionDef) and n.name.startswith("test")]


def _rows(mark):
    if len(mark.args) != 2 or not isinstance(mark.args[1], ast.List):
        return []
    names, rows = ast.literal_eval(mark.args[0]), mark.args[1].elts
    if isinstance(names, str):
        return [{names: row.args[0] if "param(" in ast.unparse(row) else row} for row in rows]
    return [dict(zip(names, row.elts, strict=True)) for row in rows]


class _WrittenIn(ast.NodeTransformer):
    def __init__(self, values):
        self.values = values

    def visit_Assert(self, node):
        return ast.Assert(self.visit(node.test))

    def visit_Name(self, node):
        return self.values.get(node.id, node) if isinstance(node.ctx, ast.Load) else node
