"""Shops to test, and assertions that fail in a sentence."""

import gc

from stages.lab_refactoring.bike_hire import HireShop

NUMBERS = {"city": 1, "electric": 2, "cargo": 3, "tandem": 4}
WHO = {"Ana": "Ana, who is not a member", "Ben": "Ben, who is a member"}


def new_shop(*more_kinds):
    """Return a shop with one bike of each kind, numbered as in NUMBERS, and Ana and Ben."""
    shop = HireShop()
    for kind in ("city", "electric", "cargo", *more_kinds):
        shop.add_bike(NUMBERS[kind], kind)
    shop.add_customer("Ana")
    shop.add_customer("Ben", member=True)
    return shop


def ride(shop, kind, name, hours):
    """Hire a bike, bring it back, and return the receipt."""
    shop.hire(NUMBERS[kind], name)
    return shop.bring_back(NUMBERS[kind], hours)


def expect(story, found, expected):
    assert found == expected, f"{story} was {found!r}. It should be {expected!r}."


def assert_quote(shop, kind, name, hours, price):
    found = shop.quote(NUMBERS[kind], name, hours)
    expect(f"For {WHO[name]}, the quote for {hours} h on the {kind} bike", found, price)


def assert_charge(shop, kind, name, hours, price):
    ride(shop, kind, name, hours)
    expect(f"For {WHO[name]}, the debt after {hours} h on the {kind} bike", shop.pay(name), price)


def assert_receipt(shop, kind, name, hours, receipt):
    found = ride(shop, kind, name, hours)
    expect(f"For {WHO[name]}, the receipt for {hours} h on the {kind} bike", found, receipt)


def assert_service_after(shop, kind, hours):
    """Require that a bike is ready one hour before its service is due, and not after it."""
    for more, total, status in [(hours - 1, hours - 1, "ready"), (1, hours, "in the workshop")]:
        ride(shop, kind, "Ana", more)
        shop.pay("Ana")
        story = f"After {total} h of riding since it was new or serviced, the {kind} bike's status"
        expect(story, shop.status(NUMBERS[kind]), status)


def count_objects(shop):
    """Count the objects of the student's own classes that a shop holds, at any depth."""
    package = HireShop.__module__.partition(".")[0]
    seen, waiting, count = set(), [shop], 0
    while waiting:
        item = waiting.pop()
        is_own = type(item).__module__.partition(".")[0] == package
        if id(item) not in seen and (is_own or isinstance(item, dict | list | tuple | set)):
            seen.add(id(item))
            count += is_own
            waiting += gc.get_referents(item)
    return count


def assert_bikes_and_customers_are_objects():
    """With no such objects, the review finds nothing to say about how they keep their state."""
    for what, add in [
        ("bike", lambda shop: shop.add_bike(9, "city")),
        ("customer", lambda shop: shop.add_customer("Cy")),
    ]:
        shop = new_shop()
        before = count_objects(shop)
        add(shop)
        is_object = count_objects(shop) > before
        assert is_object, (
            f"After add_{what}, the shop holds no new object of one of your classes. Keep each "
            f"{what} as an object: a list or a dictionary cannot guard its own state."
        )
