"""The values lab, task 1: a colour."""

import pytest

from coursekit.testing.checks import assert_read_only, refused
from stages.lab_values.colour import Colour

from .helpers import levels


@pytest.mark.task(1)
def test_a_colour_is_a_value():
    colour = Colour(255, 128, 0)
    assert levels(colour) == (255, 128, 0), (
        f"Colour(255, 128, 0) has the levels {levels(colour)}. They should be (255, 128, 0)."
    )
    for name in ["red", "green", "blue"]:
        assert_read_only(colour, name, 1)
    assert colour == Colour(255, 128, 0), "Two colours with the same levels should be equal."
    assert colour != Colour(255, 128, 1), "Colours with different levels should not be equal."
    assert len({colour, Colour(255, 128, 0)}) == 1, "Equal colours should have equal hashes."


@pytest.mark.task(1)
@pytest.mark.parametrize(
    ("value", "expected"),
    [(0, True), (255, True), (-1, False), (256, False), (2.0, False), ("9", False), (True, False)],
)
def test_a_level_is_an_int_from_0_to_255(value, expected):
    for owner, name in [(Colour, "Colour"), (Colour(1, 2, 3), "Colour(1, 2, 3)")]:
        found = owner.is_level(value)
        assert found is expected, (
            f"{name}.is_level({value!r}) was {found!r}. It should be {expected}."
        )


@pytest.mark.task(1)
@pytest.mark.parametrize("given", [(256, 0, 0), (0, -1, 0), (0, 0, 2.5)])
def test_a_colour_refuses_a_wrong_level(given):
    with refused(ValueError, f"Colour{given}"):
        Colour(*given)


@pytest.mark.task(1)
def test_grey_makes_an_object_of_the_class_before_the_dot():
    class Paint(Colour):
        pass

    found = levels(Colour.grey(90))
    assert found == (90, 90, 90), f"Colour.grey(90) has the levels {found}. All should be 90."
    made = type(Paint.grey(90)).__name__
    assert made == "Paint", (
        f"For a subclass Paint, Paint.grey(90) made a {made}. It should make a Paint."
    )


@pytest.mark.task(1)
@pytest.mark.parametrize(
    ("one", "other", "middle"),
    [
        ((200, 0, 40), (100, 60, 40), (150, 30, 40)),
        ((255, 0, 0), (0, 0, 255), (127, 0, 127)),
        ((1, 2, 3), (2, 5, 8), (1, 3, 5)),
    ],
)
def test_mixing_gives_a_new_colour_halfway(one, other, middle):
    first = Colour(*one)
    mixed = first.mix(Colour(*other))
    call = f"Colour{one}.mix(Colour{other})"
    assert isinstance(mixed, Colour), f"{call} gave {mixed!r}. It should give a Colour."
    assert levels(mixed) == middle, f"{call} gave {levels(mixed)}. It should give {middle}."
    assert levels(first) == one, f"{call} changed the first colour. It should make a new one."
