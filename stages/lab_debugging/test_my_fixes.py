"""Your tests: one for each report. You may add more, with names like `test_report_1_again`."""

from stages.lab_debugging.cafe import Customer, Delivery, Item, Menu, Order


def test_report_1() -> None:
    """A full card gives one reward, and not a reward on every visit."""
    # TODO Task 1: a reward on every visit
    raise NotImplementedError("test_report_1")


def test_report_2() -> None:
    """An item that is in an order can be removed."""
    # TODO Task 2: the tea that is not there
    raise NotImplementedError("test_report_2")


def test_report_3() -> None:
    """A delivery earns a stamp."""
    # TODO Task 3: no stamps at home
    raise NotImplementedError("test_report_3")


def test_report_4() -> None:
    """The board shows the prices that the cafe charges."""
    # TODO Task 4: the old price
    raise NotImplementedError("test_report_4")


def test_report_5() -> None:
    """A paid order stays as it was."""
    # TODO Task 5: the receipt from Monday
    raise NotImplementedError("test_report_5")


def test_report_6() -> None:
    """A customer with no allergy can have anything."""
    # TODO Task 6: somebody else's allergy
    raise NotImplementedError("test_report_6")
