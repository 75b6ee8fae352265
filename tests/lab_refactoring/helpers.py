"""Shops to test, and assertions that fail in a sentence."""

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
