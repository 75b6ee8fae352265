"""What a name after a dot can mean, where the object before the dot is not known."""

import linecache

from coursekit.loader import served_modules
from coursekit.model.course import Stage


def members_named(name: str) -> list[object]:
    """Return each method, property or value of this name in a class of the stages.

    A field that has only an annotation is given as None.
    """
    return [
        vars(kind).get(name)
        for module in served_modules().values()
        for kind in list(vars(module).values())
        if isinstance(kind, type) and kind.__module__ == module.__name__
        if name in vars(kind) or name in vars(kind).get("__dataclass_fields__", ())
    ]


def is_called_by_tests(stage: Stage, name: str) -> bool:
    """Whether a stage's suite ever calls something of this name."""
    lines = (line for file in stage.suite.glob("*.py") for line in linecache.getlines(str(file)))
    return any(f".{name}(" in line for line in lines)
