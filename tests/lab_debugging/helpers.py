"""Short ways to set up the cafe."""

from stages.lab_debugging.cafe import Customer, Menu

PREDICT = "predict what each step does, and then run `course explain debugging`."


def filled(order, *items):
    for item in items:
        order.add(item)
    return order


def menu_of(*items):
    return filled(Menu(), *items)


def with_stamps(count):
    customer = Customer("Ana")
    for _ in range(count):
        customer.add_stamp()
    return customer
