"""Common mistakes in this lab. After a test fails, `course check` tries these probes."""

from coursekit.testing.causes import cause
from stages.lab_refactoring.bike_hire import HireShop


def shop_with(kind):
    shop = HireShop()
    shop.add_bike(1, kind)
    shop.add_customer("Ana")
    return shop


def receipt(hours):
    shop = shop_with("city")
    shop.hire(1, "Ana")
    return shop.bring_back(1, hours)


@cause("the_shop_works_*", at="HireShop.quote", line=r"hours.*\b8\b")
def quote_has_the_old_day_rate():
    """Your `quote` still charges for up to 8 hours."""
    return [shop_with("city").quote(1, "Ana", hours) for hours in (2, 12)] == [7, 25]


@cause("the_shop_works_*", at="HireShop.quote", line=r"rate = 6")
def the_electric_rate_changed():
    """Your `quote` has a new price for an electric bike. Its $8 an hour should stay: that 8 is
    a price, not the length of the day rate.
    """
    return [shop_with(kind).quote(1, "Ana", 2) for kind in ("city", "electric")] == [7, 16]


@cause("a_customer_is_charged_*", at="HireShop.bring_back", line=r"hours.*\b[89]\b")
def bill_has_the_old_day_rate():
    """Your `bring_back` still charges for 8 hours. Does it have its own copy of the rule?"""
    return receipt(2).endswith("$7") and receipt(8).endswith("$25")


@cause("a_receipt_says_*", at="HireShop.bring_back", line=r"hours.*\b[78]\b")
def receipt_has_the_old_day_rate():
    """Your receipt says "day rate" for 8 hours, but still not for 7."""
    return ["day rate" in receipt(hours) for hours in (7, 8)] == [False, True]


@cause("the_price_list_gives_*", at="HireShop.price_list", line=r"\$25|\b8 \*|\* 8\b")
def price_list_has_the_old_day_rate():
    """Your `price_list` still gives the price of 8 hours."""
    return HireShop().price_list()[0].endswith("$3 an hour, $25 at most")
