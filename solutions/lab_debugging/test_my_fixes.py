"""Your tests: one for each report. You may add more, with names like `test_report_1_again`."""

from .cafe import Customer, Delivery, Item, Menu, Order


def test_report_1() -> None:
    """A full card gives one reward, and not a reward on every visit."""
    customer = Customer("Ana")
    for _ in range(3):
        Order(customer).pay()
    paid = []
    for _ in range(2):
        order = Order(customer)
        order.add(Item("tea", 250))
        paid.append(order.pay())
    assert paid == [50, 250], f"Visits 4 and 5 cost {paid}."


def test_report_2() -> None:
    """An item that is in an order can be removed."""
    tea = Item("tea", 250)
    order = Order(Customer("Ana"))
    order.add(tea.large())
    order.remove(tea.large())
    assert order.names == [], f"The order holds {order.names}."


def test_report_3() -> None:
    """A delivery earns a stamp."""
    customer = Customer("Ana")
    Delivery(customer, "1 Hill Road").pay()
    assert customer.stamps == 1, f"The card has {customer.stamps} stamps."


def test_report_4() -> None:
    """The board shows the prices that the cafe charges."""
    menu = Menu()
    menu.add(Item("tea", 250))
    menu.board()
    menu.set_price("tea", 275)
    assert menu.board() == "tea 275", f"The board says {menu.board()}."


def test_report_5() -> None:
    """A paid order stays as it was."""
    monday = Order(Customer("Ana"))
    monday.pay()
    monday.same_again().add(Item("tea", 250))
    assert monday.total == 0, f"The paid order now costs {monday.total}."


def test_report_6() -> None:
    """A customer with no allergy can have anything."""
    Customer("Ana").add_allergy("nuts")
    assert Customer("Ben").can_have(Item("cake", 400, "nuts")), "Ben cannot have the cake."
