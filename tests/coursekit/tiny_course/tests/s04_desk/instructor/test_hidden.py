import pytest

from ..helpers import atlas, desk_with_one_book


@pytest.mark.task(2)
def test_fees_add_up():
    desk, _ = desk_with_one_book()
    for kept in (8, 1, 9):
        desk.take_back(atlas(), kept)
    assert desk.takings == 100, f"takings was {desk.takings!r}. It should be 100."
