"""What the tests of `estimate` share."""

from stages.lab_trees.estimates import estimate


def step(name, minutes=1, workers=1, cost=1):
    return ("step", name, minutes, workers, cost)


def in_order(name, *parts):
    return ("in order", name, list(parts))


def check(plan, **expected):
    """Require that the plan's estimate has these values. Its other keys are not looked at."""
    __tracebackhide__ = True
    call = f"estimate({plan!r})"
    result = estimate(plan)
    assert isinstance(result, dict), f"{call} returned {result!r}. It should return a dictionary."
    for key, wanted in expected.items():
        assert key in result, f"The result of {call} has no key {key!r}. It should have one."
        found = result[key]
        assert found == wanted, f"In {call}, {key!r} was {found!r}. It should be {wanted!r}."
