"""A pizza, and the facts that all pizzas share."""


class Pizza:
    """One pizza, with toppings of its own."""

    topping_price = 2
    made = 0

    def __init__(self, base_price: int) -> None:
        self._base_price = base_price
        self._toppings: list[str] = []
        Pizza.made += 1

    def add(self, topping: str) -> None:
        """Put a topping on this pizza."""
        self._toppings.append(topping)

    def has(self, topping: str) -> bool:
        """Return whether this pizza has the topping."""
        return topping in self._toppings

    @property
    def price(self) -> int:
        """The base price, and today's price for each topping."""
        return self._base_price + len(self._toppings) * Pizza.topping_price
