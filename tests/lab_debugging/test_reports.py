"""The debugging lab. For each report: your own test first, and then the rules that it broke.

These tests show how to reproduce each fault. You will learn more if you read them afterwards.
"""

import pytest

from coursekit.testing.checks import next_step, refused
from stages.lab_debugging.cafe import Customer, Delivery, Item, Menu, Order

from .helpers import PREDICT, filled, menu_of, with_stamps
from .regression import require_test


@pytest.mark.task(1)
def test_your_test_of_report_1_must_fail_before_the_fix_and_pass_after(request):
    require_test(request, 1, about=["Customer.claim_reward"])


@pytest.mark.task(1)
@next_step(PREDICT)
def test_every_full_card_gives_one_reward():
    ana = Customer("Ana")
    paid = [filled(Order(ana), Item("tea", 250)).pay() for _ in range(7)]
    expected = [250, 250, 250, 50, 250, 250, 50]
    assert paid == expected, f"Seven visits for a tea cost {paid}. They should cost {expected}."


@pytest.mark.task(1)
@next_step(PREDICT)
def test_a_reward_uses_three_stamps_and_leaves_the_rest():
    ana = with_stamps(4)
    reward = ana.claim_reward()
    assert (reward, ana.stamps) == (200, 1), (
        f"With 4 stamps, claim_reward() gave {reward} and left {ana.stamps}. "
        "It should give 200 and leave 1."
    )


@pytest.mark.task(2)
def test_your_test_of_report_2_must_fail_before_the_fix_and_pass_after(request):
    require_test(request, 2, about=["Order.remove"])


@pytest.mark.task(2)
@next_step(PREDICT)
def test_removing_takes_out_the_first_equal_item_only():
    order = filled(Order(Customer("Ana")), Item("tea", 250), Item("bun", 300), Item("tea", 250))
    order.remove(Item("tea", 250))
    assert order.names == ["bun", "tea"], (
        f"Removing a tea from tea, bun, tea left {order.names}. It should leave ['bun', 'tea']."
    )


@pytest.mark.task(2)
@next_step(PREDICT)
def test_only_an_item_that_is_in_the_order_can_be_removed():
    tea = Item("tea", 250)
    order = filled(Order(Customer("Ana")), tea, tea.large())
    order.remove(tea.large())
    with refused(ValueError, "Removing the only large tea a second time"):
        order.remove(tea.large())
    with refused(ValueError, "Removing a tea at 275 from an order with a tea at 250"):
        order.remove(Item("tea", 275))


@pytest.mark.task(3)
def test_your_test_of_report_3_must_fail_before_the_fix_and_pass_after(request):
    require_test(request, 3, about=["Delivery.pay"])


@pytest.mark.task(3)
@next_step(PREDICT)
def test_a_delivery_earns_stamps_and_rewards():
    ana = with_stamps(2)
    paid = [filled(Delivery(ana, "1 Hill Road"), Item("tea", 250)).pay() for _ in range(2)]
    assert (paid, ana.stamps) == ([400, 200], 1), (
        f"Starting with 2 stamps, two deliveries of a tea cost {paid} and left {ana.stamps} on "
        "the card. They should cost [400, 200] and leave 1."
    )


@pytest.mark.task(3)
@next_step(PREDICT)
def test_a_delivery_is_paid_once_and_then_sent():
    delivery = filled(Delivery(Customer("Ana"), "1 Hill Road"), Item("tea", 250))
    delivery.pay()
    with refused(ValueError, "Paying for a delivery a second time"):
        delivery.pay()
    assert delivery.status == "on its way to 1 Hill Road", (
        f"After pay(), status was {delivery.status!r}. It should be 'on its way to 1 Hill Road'."
    )


@pytest.mark.task(4)
def test_your_test_of_report_4_must_fail_before_the_fix_and_pass_after(request):
    require_test(request, 4, about=["Menu.board"])


@pytest.mark.task(4)
@next_step(PREDICT)
def test_the_board_shows_a_new_price():
    menu = menu_of(Item("tea", 250), Item("bun", 300))
    menu.board()
    menu.set_price("tea", 275)
    assert menu.board() == "tea 275, bun 300", (
        f"After tea went up to 275, the board was {menu.board()!r}. "
        "It should be 'tea 275, bun 300'."
    )


@pytest.mark.task(4)
@next_step(PREDICT)
def test_the_board_follows_every_other_change_too():
    menu = Menu()
    menu.add(Item("tea", 250))
    menu.board()
    menu.add(Item("bun", 300))
    assert menu.board() == "tea 250, bun 300", (
        f"After a bun was added, the board was {menu.board()!r}. It should be 'tea 250, bun 300'."
    )
    menu.sell_out("tea")
    assert menu.board() == "bun 300", (
        f"After tea sold out, the board was {menu.board()!r}. It should be 'bun 300'."
    )


@pytest.mark.task(5)
def test_your_test_of_report_5_must_fail_before_the_fix_and_pass_after(request):
    require_test(request, 5, about=["Order.same_again"])


@pytest.mark.task(5)
@next_step(PREDICT)
def test_adding_to_the_next_order_leaves_the_paid_one_alone():
    monday = filled(Order(Customer("Ben")), Item("tea", 250))
    monday.pay()
    tuesday = filled(monday.same_again(), Item("bun", 300))
    assert (monday.names, tuesday.names) == (["tea"], ["tea", "bun"]), (
        f"Monday's order was a tea, and Tuesday's was the same again with a bun. They held "
        f"{monday.names} and {tuesday.names}. They should hold ['tea'] and ['tea', 'bun']."
    )


@pytest.mark.task(5)
@next_step(PREDICT)
def test_removing_from_the_next_order_leaves_the_paid_one_alone():
    tea = Item("tea", 250)
    monday = filled(Order(Customer("Ben")), tea)
    monday.pay()
    monday.same_again().remove(tea)
    assert monday.total == 250, (
        f"After the tea was removed from the next order, the paid order's total was "
        f"{monday.total}. It should still be 250."
    )


@pytest.mark.task(6)
def test_your_test_of_report_6_must_fail_before_the_fix_and_pass_after(request):
    require_test(request, 6, about=["Customer.add_allergy"])


@pytest.mark.task(6)
@next_step(PREDICT)
def test_an_allergy_belongs_to_one_customer():
    ana, ben, cake = Customer("Ana"), Customer("Ben"), Item("cake", 400, "nuts")
    ana.add_allergy("nuts")
    assert ben.can_have(cake) is True, "Only Ana is allergic to nuts. Ben should be allowed cake."
    with refused(ValueError, "Adding a cake with nuts for Ana, who is allergic to them,"):
        Order(ana).add(cake)


@pytest.mark.task(6)
@next_step(PREDICT)
def test_customers_made_from_one_list_do_not_share_it():
    family = ["milk"]
    ana, ben = Customer("Ana", family), Customer("Ben", family)
    ana.add_allergy("eggs")
    allowed = [ben.can_have(Item("bun", 300, each)) for each in ("eggs", "milk")]
    assert allowed == [True, False], (
        "Ana and Ben were made from one list, ['milk'], and then Ana added eggs. For eggs and "
        f"for milk, Ben's can_have gave {allowed}. It should give [True, False]."
    )
