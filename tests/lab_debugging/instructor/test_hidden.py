"""The same rules on other orders. Each test of the student's must also notice its fault alone."""

import pytest

from coursekit.testing.checks import refused
from stages.lab_debugging.cafe import Customer, Delivery, Item, Order

from ..helpers import filled, menu_of, with_stamps
from ..regression import HANDED_OUT, failure_on, your_tests

_NEW_PRICE = "Item(name, price, self.item(name).contains)\n"
_SOLD_OUT = "del self._items[name]\n"
_FORGET = '        self._board = ""\n'

# For each report, the edits to the handed-out program that fix that fault and no other.
FIXES = {
    1: [("        stamps -= FULL_CARD", "        self._stamps -= FULL_CARD")],
    2: [("held is item", "held == item")],
    3: [("        return self.total\n", "        return super().pay()\n")],
    4: [(_NEW_PRICE, _NEW_PRICE + _FORGET), (_SOLD_OUT, _SOLD_OUT + _FORGET)],
    5: [("again._items = self._items", "again._items = list(self._items)")],
    6: [("self._allergies = allergies", "self._allergies = list(allergies)")],
}


def with_only(report, source):
    """Return the program with every fault fixed except this report's."""
    for old, new in (edit for each, edits in FIXES.items() if each != report for edit in edits):
        source = source.replace(old, new)
    return source


def require_its_own_fault(report):
    __tracebackhide__ = True
    alone, fixed = with_only(report, HANDED_OUT), with_only(None, HANDED_OUT)
    assert any(
        failure_on(alone, name) is not None and failure_on(fixed, name) is None
        for name in your_tests(report)
    ), (
        f"test_report_{report} should fail on a program that has only the fault of report "
        f"{report}, and pass when that is fixed. It does not."
    )


@pytest.mark.task(1)
def test_report_1_is_fixed_and_its_test_notices_that_fault_alone():
    require_its_own_fault(1)
    ana = with_stamps(8)
    rewards = [ana.claim_reward() for _ in range(3)]
    assert (rewards, ana.stamps) == ([200, 200, 0], 2), (
        f"With 8 stamps, three claims gave {rewards} and left {ana.stamps}. "
        "They should give [200, 200, 0] and leave 2."
    )


@pytest.mark.task(2)
def test_report_2_is_fixed_and_its_test_notices_that_fault_alone():
    require_its_own_fault(2)
    order = filled(Order(Customer("Cleo")), Item("soup", 500), Item("soup", 550))
    order.remove(Item("soup", 550))
    assert order.total == 500, (
        f"Removing the soup at 550 left a total of {order.total}. The soup at 500 should be left."
    )


@pytest.mark.task(3)
def test_report_3_is_fixed_and_its_test_notices_that_fault_alone():
    require_its_own_fault(3)
    delivery = filled(Delivery(with_stamps(3), "2 Mill Lane"), Item("soup", 500))
    paid = delivery.pay()
    assert paid == 450, f"With a full card, a delivered soup cost {paid}. It should cost 450."
    with refused(ValueError, "Adding to a paid delivery"):
        delivery.add(Item("soup", 500))


@pytest.mark.task(4)
def test_report_4_is_fixed_and_its_test_notices_that_fault_alone():
    require_its_own_fault(4)
    menu = menu_of(Item("soup", 500))
    for price in (450, 600):
        menu.set_price("soup", price)
        assert menu.board() == f"soup {price}", (
            f"The board was {menu.board()!r}. It should be 'soup {price}'."
        )
    menu.sell_out("soup")
    assert menu.board() == "", f"With nothing left, the board was {menu.board()!r}, not empty."


@pytest.mark.task(5)
def test_report_5_is_fixed_and_its_test_notices_that_fault_alone():
    require_its_own_fault(5)
    first = filled(Order(Customer("Cleo")), Item("soup", 500))
    second = first.same_again()
    first.add(Item("roll", 100))
    assert second.names == ["soup"], (
        f"After a roll was added to the first order, the second held {second.names}. "
        "It should hold ['soup']."
    )


@pytest.mark.task(6)
def test_report_6_is_fixed_and_its_test_notices_that_fault_alone():
    require_its_own_fault(6)
    form = ["fish"]
    Customer("Cleo", form).add_allergy("soy")
    assert form == ["fish"], f"add_allergy changed the caller's list to {form}. It should not."
    Customer("Dev").add_allergy("soy")
    assert Customer("Eli").can_have(Item("soup", 500, "soy")) is True, (
        "Only Dev is allergic to soy. A new customer should be allowed it."
    )
