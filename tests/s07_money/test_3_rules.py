"""Rules: a frozen dataclass that checks itself."""

import dataclasses
from fractions import Fraction

import pytest

from coursekit.testing.checks import assert_read_only, refused
from stages.s07_money.rules import Rules

from .helpers import (
    CASINO,
    CLASSIC,
    assert_accepted,
    assert_answer,
    assert_fields,
    assert_refused_by_name,
)


@pytest.mark.task(6)
def test_rules_are_a_dataclass_with_the_casino_values_as_defaults():
    assert dataclasses.is_dataclass(Rules), "Rules is not a dataclass. It needs the decorator."
    fields = [field.name for field in dataclasses.fields(Rules)]
    for name in CASINO:
        assert name in fields, (
            f"Rules has no field `{name}`. Each field needs a name, a type and a default."
        )
    assert_fields(Rules(), CASINO, "Rules()")


@pytest.mark.task(6)
def test_rules_are_chosen_by_keyword_only():
    chosen = {"decks": 2, "surrender": False}
    assert_fields(Rules(**chosen), CASINO | chosen, "Rules(decks=2, surrender=False)")
    with refused(TypeError, "Rules(2), with no keyword,"):
        Rules(2)


@pytest.mark.task(6)
def test_rules_cannot_be_changed():
    for name, value in CLASSIC.items():
        assert_read_only(Rules(), name, value)


@pytest.mark.task(6)
def test_the_same_rules_are_equal_and_count_once_in_a_set():
    assert_answer(Rules(decks=2) == Rules(decks=2), True, "Rules(decks=2) == Rules(decks=2)")
    assert_answer(Rules(decks=2) == Rules(decks=3), False, "Rules(decks=2) == Rules(decks=3)")
    assert_answer(len({Rules(), Rules()}), 1, "len({Rules(), Rules()})")


@pytest.mark.task(6)
@pytest.mark.parametrize(("preset", "values"), [("casino", CASINO), ("classic", CLASSIC)])
def test_each_preset_matches_its_column_of_the_table(preset, values):
    rules = getattr(Rules, preset)()
    assert isinstance(rules, Rules), f"Rules.{preset}() gave {rules!r}. It should give Rules."
    assert_fields(rules, values, f"Rules.{preset}()")


@pytest.mark.task(7)
@pytest.mark.parametrize(
    ("name", "allowed", "too_far"),
    [
        ("decks", 1, 0),
        ("decks", 8, 9),
        ("penetration", 0, -0.01),
        ("penetration", 1.0, 1.01),
        ("blackjack_pays", Fraction(1), Fraction(99, 100)),
        ("max_hands", 1, 0),
        ("max_hands", 4, 5),
        ("blackjack_pays", Fraction(100), Fraction(-3, 2)),
        ("penetration", 0.5, float("inf")),
        ("penetration", 0.5, float("nan")),  # "Not a number" is neither below 0 nor above 1.
    ],
)
def test_each_range_includes_its_ends_and_nothing_beyond(name, allowed, too_far):
    assert_accepted(name, allowed)
    assert_refused_by_name(name, too_far)


@pytest.mark.task(7)
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("decks", 2.5),
        ("decks", "6"),
        ("penetration", "half"),
        ("blackjack_pays", 1.5),
        ("max_hands", 2.0),
        ("blackjack_pays", 2),
        ("penetration", Fraction(1, 2)),
    ],
)
def test_a_value_of_the_wrong_type_is_refused(name, value):
    assert_refused_by_name(name, value)
    assert_accepted("surrender", 1)  # Only the first four fields are checked.
