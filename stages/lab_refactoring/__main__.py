"""One day at the shop. It uses only what the shop's callers may use. This file is given."""

from stages.lab_refactoring.bike_hire import HireError, HireShop


def main() -> None:
    """Show the prices, hire out three bikes, and collect the money."""
    shop = HireShop()
    print(*shop.price_list(), sep="\n", end="\n\n")

    shop.add_customer("Ana")
    shop.add_customer("Ben", member=True)
    for number, kind, name, hours in [
        (1, "city", "Ana", 2),
        (2, "cargo", "Ana", 7),
        (3, "electric", "Ben", 24),
    ]:
        shop.add_bike(number, kind)
        quoted = shop.quote(number, name, hours)
        shop.hire(number, name)
        print(f"Quoted ${quoted}. {shop.bring_back(number, hours)}")

    print(f"\nAna pays ${shop.pay('Ana')}, and Ben pays ${shop.pay('Ben')}.")
    print(f"The shop has taken ${shop.takings}.")
    try:
        shop.hire(3, "Ana")
    except HireError as error:
        print(f"Ana asks for bike 3. {error}")


if __name__ == "__main__":
    main()
