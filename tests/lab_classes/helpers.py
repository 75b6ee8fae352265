"""The checks that these tests make."""


def check(what, found, expected):
    """Require a result. `what` says how the test got it."""
    __tracebackhide__ = True
    said = f"{what} was {found!r}. It should be {expected!r}"
    assert found == expected, f"{said}."
    assert isinstance(found, type(expected)), f"{said}, of type {type(expected).__name__}."


def class_attribute(thing, name):
    """Return a number that belongs to the object's class."""
    __tracebackhide__ = True
    value = getattr(type(thing), name, None)
    assert isinstance(value, int), (
        f"{type(thing).__name__}.{name} should be a class attribute that holds a number. "
        "Assign to it inside the class, but outside every method."
    )
    return value
