"""Shared by the tests of stage 7."""

from fractions import Fraction

import pytest

from coursekit.testing.checks import refused
from stages.s07_money.money import Money
from stages.s07_money.rules import Rules

# Each field of Rules, with its casino value and its classic value.
FIELDS = {
    "decks": (6, 1),
    "penetration": (0.75, 1.0),
    "blackjack_pays": (Fraction(3, 2), Fraction(1)),
    "max_hands": (4, 1),
    "dealer_hits_soft_17": (False, False),
    "dealer_peeks": (True, False),
    "dealer_21_wins": (False, True),
    "doubling": (True, False),
    "double_after_split": (True, False),
    "surrender": (True, False),
    "insurance": (True, False),
}
CASINO = {name: casino for name, (casino, _) in FIELDS.items()}
CLASSIC = {name: classic for name, (_, classic) in FIELDS.items()}


def assert_money(result, cents, what):
    """Check an amount by its cents, so that a fault in `__eq__` cannot hide another."""
    assert isinstance(result, Money), f"{what} gave {result!r}. It should give Money({cents})."
    assert type(result.cents) is int and result.cents == cents, (
        f"{what} gave {result.cents!r} cents. It should give {cents} cents, as an int."
    )


def assert_answer(result, expected, what):
    """Check a piece of text, or a True or False."""
    assert type(result) is type(expected) and result == expected, (
        f"{what} was {result!r}. It should be {expected!r}."
    )


def assert_fields(rules, expected, what):
    """Check the fields of some Rules against a dictionary of values."""
    for name, value in expected.items():
        assert hasattr(rules, name), f"{what} has no field `{name}`. It should be {value!r}."
        found = getattr(rules, name)
        assert found == value, f"{what}.{name} was {found!r}. It should be {value!r}."


def assert_accepted(name, value):
    """Check that Rules takes this value, and keeps it."""
    call = f"Rules({name}={value!r})"
    try:
        rules = Rules(**{name: value})
    except ValueError as error:
        pytest.fail(f"{call} raised ValueError ({error}). It should be accepted.")
    assert_fields(rules, {name: value}, call)


def assert_refused_by_name(name, value):
    """Check that Rules refuses this value, and names the field."""
    call = f"Rules({name}={value!r})"
    Rules(**{name: CASINO[name]})  # A refusal counts only if a good value is accepted.
    with refused(ValueError, call):
        Rules(**{name: value})
    with pytest.raises(ValueError) as caught:
        Rules(**{name: value})
    assert name in str(caught.value), (
        f"{call} was refused with {str(caught.value)!r}. The message should include {name!r}."
    )
