import pytest

from ..helpers import shelf_of


@pytest.mark.task(1)
def test_two_shelves_share_no_books():
    sizes = [len(shelf) for shelf in (shelf_of("AB"), shelf_of("C"))]
    assert sizes == [2, 1], f"The sizes were {sizes}. They should be 2 and 1."
