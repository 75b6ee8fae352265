"""The words that a suite can borrow for its messages."""

import pytest

from coursekit.testing.checks import first_difference


@pytest.mark.parametrize(
    ("found", "expected", "words"),
    [
        ([1, 5, 6], [1, 2, 3], "page 2 was 5. It should be 2."),
        ([1], [1, 2], "there was no page 2. It should be 2."),
        ([1, 2], [1], "page 2 was 2. There should be no page 2."),
        (["1"], [1], "page 1 was '1'. It should be 1."),
        ([1], (1,), "the result was [1]. It should be (1,)."),
    ],
)
def test_the_first_difference_in_a_series_is_named(found, expected, words):
    assert first_difference(found, expected, "page") == words
