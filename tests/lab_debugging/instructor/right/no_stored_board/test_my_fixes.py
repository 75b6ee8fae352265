import pytest

from stages.lab_debugging import cafe


def order_of(customer, *items):
    order = cafe.Order(customer)
    for item in items:
        order.add(item)
    return order


def test_report_1():
    ana = cafe.Customer("Ana")
    for _ in range(3):
        ana.add_stamp()
    ana.claim_reward()
    assert ana.stamps == 0


def test_report_2():
    order_of(cafe.Customer("Ana"), cafe.Item("tea", 1)).remove(cafe.Item("tea", 1))


def test_report_3():
    delivery = cafe.Delivery(cafe.Customer("Ana"), "here")
    delivery.pay()
    with pytest.raises(ValueError):
        delivery.pay()


def test_report_4_with_nothing_for_sale():
    assert cafe.Menu().board() == ""


def test_report_4_after_selling_out():
    menu = cafe.Menu()
    menu.add(cafe.Item("tea", 1))
    print(menu.board())
    menu.sell_out("tea")
    assert "tea" not in menu.board()


def test_report_5():
    first = order_of(cafe.Customer("Ana"))
    first.same_again().add(cafe.Item("tea", 1))
    assert not first.names


def test_report_6():
    from stages.lab_debugging.cafe import Customer

    ben = Customer("Ben")
    Customer("Ana").add_allergy("nuts")
    order_of(ben, cafe.Item("cake", 1, "nuts"))
