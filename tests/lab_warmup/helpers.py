"""The one check that most of these tests make."""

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
