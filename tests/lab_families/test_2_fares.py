"""The families lab, task 2: tickets and mixins."""

import pytest

from stages.lab_families.rail_fares import ChildTicket, FeeMixin, HalfMixin, StaffTicket, Ticket


class Ferry:
    """A class with a price, which is not a Ticket."""

    def __init__(self, cents):
        self._cents = cents

    def price(self):
        return self._cents


@pytest.mark.task(2)
@pytest.mark.parametrize(("km", "cents"), [(40, 600), (7, 105)])
def test_a_ticket_is_priced_by_distance(km, cents):
    found = Ticket(km).price()
    assert found == cents, f"Ticket({km}).price() was {found!r}. It should be {cents}."


@pytest.mark.task(2)
@pytest.mark.parametrize(("cents", "half", "with_fee"), [(800, 400, 900), (75, 37, 175)])
def test_a_mixin_changes_the_price_of_any_next_class(cents, half, with_fee):
    class HalfFerry(HalfMixin, Ferry):
        pass

    class FeeFerry(FeeMixin, Ferry):
        pass

    for kind, mixin, expected in [
        (HalfFerry, "HalfMixin", half),
        (FeeFerry, "FeeMixin", with_fee),
    ]:
        assert not issubclass(kind, Ticket), f"{mixin} inherits from Ticket. It needs no parent."
        found = kind(cents).price()
        assert found == expected, (
            f"With {mixin} before a class whose price is {cents}, price() was {found!r}. "
            f"It should be {expected}."
        )


@pytest.mark.task(2)
@pytest.mark.parametrize(("km", "child", "staff"), [(40, 400, 350), (7, 152, 102)])
def test_a_child_pays_the_whole_fee_and_staff_pay_half(km, child, staff):
    found = ChildTicket(km).price()
    assert found == child, f"ChildTicket({km}).price() was {found!r}. It should be {child}."
    found = StaffTicket(km).price()
    assert found == staff, f"StaffTicket({km}).price() was {found!r}. It should be {staff}."


@pytest.mark.task(2)
def test_the_two_tickets_are_made_only_of_their_parents():
    for ticket in [ChildTicket(1), StaffTicket(1)]:
        kind = type(ticket)
        for parent in [HalfMixin, FeeMixin, Ticket]:
            assert isinstance(ticket, parent), (
                f"{kind.__name__} should inherit from {parent.__name__}."
            )
        assert "price" not in vars(kind), (
            f"{kind.__name__} has a `price` of its own. The order of its parents should be enough."
        )
