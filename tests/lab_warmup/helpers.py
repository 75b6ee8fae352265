"""The checks that these tests make."""

import ast
import inspect
from copy import deepcopy


def check(function, arguments, expected):
    """Call the function. It must return `expected`, and leave its arguments as they were."""
    __tracebackhide__ = True
    shown = (each.__name__ if callable(each) else repr(each) for each in arguments)
    call = f"{function.__name__}({', '.join(shown)})"
    given = deepcopy(arguments)
    result = function(*given)
    said = f"{call} returned {result!r}. It should return {expected!r}"
    assert result == expected, f"{said}."
    assert isinstance(result, type(expected)), f"{said}, of type {type(expected).__name__}."
    for before, after in zip(arguments, given, strict=True):
        assert after == before, f"{call} changed its argument to {after!r}. It should not."


def check_imports(module):
    """The course's tools find a neighbouring file by its short name, but plain Python does not."""
    __tracebackhide__ = True
    for node in ast.walk(ast.parse(inspect.getsource(module))):
        names = [each.name for each in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom) and not node.level:
            names = [node.module]
        for name in names:
            assert name not in ("albums", "playlist", "labels"), (
                f"discs.py:{node.lineno} imports `{name}` by its short name.\n"
                "Python cannot find that from the course folder. Use the full name:\n"
                f"from stages.lab_warmup.{name} import ..."
            )
