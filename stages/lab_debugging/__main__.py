"""A week at the cafe, with what each line should say: `course demo debugging`."""

from stages.lab_debugging.cafe import Customer, Delivery, Item, Menu, Order


def _order(customer: Customer, *items: Item) -> Order:
    order = Order(customer)
    for item in items:
        order.add(item)
    return order


def _show(what: str, found: object, expected: object) -> None:
    print(f"{what}: {found}" + ("" if found == expected else f"   <- should be {expected}"))


def main() -> None:
    """Serve some customers, and mark whatever is not as it should be."""
    tea, cake, menu = Item("tea", 250), Item("cake", 400, "nuts"), Menu()
    menu.add(tea)
    menu.add(cake)
    print("Monday's board:", menu.board())
    ana, ben, cleo = Customer("Ana"), Customer("Ben"), Customer("Cleo")
    ana.add_allergy("nuts")
    _show("Five teas for Ana", [_order(ana, tea).pay() for _ in range(5)], [250, 250, 250, 50, 250])

    lunch = _order(ben, tea, tea.large())
    try:
        lunch.remove(tea.large())
    except ValueError as error:
        print("The cash register says:", error)
    _show("Ben keeps", lunch.names, ["tea"])
    paid = lunch.pay()

    delivery = Delivery(cleo, "1 Hill Road")
    delivery.add(tea)
    delivery.pay()
    _show("Cleo's stamps", cleo.stamps, 1)

    menu.set_price("tea", 275)
    _show("Friday's board", menu.board(), "tea 275, cake 400")
    lunch.same_again().add(menu.item("tea"))
    _show("Ben's old receipt", lunch.total, paid)
    _show("Ben can have cake", ben.can_have(cake), True)


if __name__ == "__main__":
    main()
