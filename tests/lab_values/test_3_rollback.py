"""The values lab, task 3: a context manager."""

from contextlib import suppress

import pytest

from stages.lab_values.rollback import Rollback


class ShopError(Exception):
    """The error that these tests raise inside a block."""


@pytest.mark.task(3)
def test_a_block_that_ends_well_keeps_its_changes():
    stock = {"eggs": 6}
    with Rollback(stock) as given:
        stock["eggs"] = 4
    assert given is stock, f"The name after `as` was {given!r}. It should be the same dictionary."
    assert stock == {"eggs": 4}, f"After the block, it was {stock}. It should be {{'eggs': 4}}."


@pytest.mark.task(3)
@pytest.mark.parametrize("change", [{"eggs": 4}, {"milk": 1}])
def test_a_block_that_fails_changes_nothing(change):
    stock = {"eggs": 6}
    with suppress(ShopError), Rollback(stock):
        stock.update(change)
        raise ShopError
    assert stock == {"eggs": 6}, (
        f"A block set {change} and raised an error. The dictionary was then {stock}. "
        "It should be {'eggs': 6} again."
    )


@pytest.mark.task(3)
def test_the_error_still_reaches_the_caller():
    rollback = Rollback({})
    try:
        with rollback:
            raise ShopError
    except ShopError:
        return
    pytest.fail("The block's error disappeared. `__exit__` should not return a true value.")


@pytest.mark.task(3)
def test_it_goes_back_to_the_start_of_the_block():
    stock = {"eggs": 6}
    rollback = Rollback(stock)
    stock["eggs"] = 12
    with suppress(ShopError), rollback:
        stock.clear()
        raise ShopError
    assert stock == {"eggs": 12}, (
        "There were 6 eggs when the Rollback was made, and 12 when its block began. "
        f"After an error, the dictionary was {stock}. It should have 12 eggs."
    )
