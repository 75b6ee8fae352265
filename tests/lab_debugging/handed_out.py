"""The ordering system of a small cafe. Prices are in cents. Every docstring is correct."""

# TODO Task 1 to Task 6: each report on the lab's page comes from a fault in this file.

LARGE_EXTRA = 50
FULL_CARD = 3
REWARD = 200
DELIVERY_FEE = 150
NO_ALLERGIES: list[str] = []


class Item:
    """Something to eat or drink. It never changes. Items with the same details are equal."""

    def __init__(self, name: str, price: int, contains: str = "") -> None:
        """`contains` is an ingredient that some people are allergic to, such as "nuts"."""
        self._name = name
        self._price = price
        self._contains = contains

    @property
    def name(self) -> str:
        """What the menu calls it."""
        return self._name

    @property
    def price(self) -> int:
        """What it costs."""
        return self._price

    @property
    def contains(self) -> str:
        """The ingredient to warn about, or "" if there is none."""
        return self._contains

    def large(self) -> "Item":
        """Return the large size of this item."""
        return Item(f"large {self._name}", self._price + LARGE_EXTRA, self._contains)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Item):
            return NotImplemented
        return self._details() == other._details()

    def __hash__(self) -> int:
        return hash(self._details())

    def __repr__(self) -> str:
        return f"Item{self._details()!r}"

    def _details(self) -> tuple[str, int, str]:
        return self._name, self._price, self._contains


class Menu:
    """What the cafe sells today."""

    def __init__(self) -> None:
        """Start with nothing for sale."""
        self._items: dict[str, Item] = {}
        self._board = ""

    def add(self, item: Item) -> None:
        """Start to sell an item."""
        self._items[item.name] = item
        self._board = ""

    def item(self, name: str) -> Item:
        """Return the item of this name."""
        return self._items[name]

    def set_price(self, name: str, price: int) -> None:
        """Sell an item at a new price. Orders that already hold it keep the old price."""
        self._items[name] = Item(name, price, self.item(name).contains)

    def sell_out(self, name: str) -> None:
        """Stop selling an item."""
        del self._items[name]

    def board(self) -> str:
        """Return the text for the screen: what is for sale now, as in "tea 250, cake 400"."""
        if not self._board:
            self._board = ", ".join(f"{item.name} {item.price}" for item in self._items.values())
        return self._board


class Customer:
    """A person, with their own allergies and their own loyalty card."""

    def __init__(self, name: str, allergies: list[str] = NO_ALLERGIES) -> None:
        """Start with no stamps. The customer keeps a private record of the allergies."""
        self._name = name
        self._allergies = allergies
        self._stamps = 0

    @property
    def name(self) -> str:
        """What to call out when the order is ready."""
        return self._name

    @property
    def stamps(self) -> int:
        """How many stamps are on the card."""
        return self._stamps

    def add_allergy(self, ingredient: str) -> None:
        """Record that this customer must not have an ingredient."""
        self._allergies.append(ingredient)

    def can_have(self, item: Item) -> bool:
        """Return whether the item is safe for this customer."""
        return item.contains not in self._allergies

    def add_stamp(self) -> None:
        """Put one stamp on the card."""
        self._stamps += 1

    def claim_reward(self) -> int:
        """Exchange FULL_CARD stamps for REWARD cents. With too few, keep them and return 0."""
        stamps = self._stamps
        if stamps < FULL_CARD:
            return 0
        stamps -= FULL_CARD
        return REWARD


class Order:
    """What one customer buys on one visit. Once it is paid, it never changes."""

    def __init__(self, customer: Customer) -> None:
        """Start empty and unpaid."""
        self._customer = customer
        self._items: list[Item] = []
        self._is_paid = False

    @property
    def names(self) -> list[str]:
        """The names of the items, in the order that they were added."""
        return [item.name for item in self._items]

    @property
    def total(self) -> int:
        """The price before any reward."""
        return sum(item.price for item in self._items)

    def add(self, item: Item) -> None:
        """Add an item. Raise ValueError if the order is paid, or the item is not safe."""
        self._require_unpaid()
        if not self._customer.can_have(item):
            raise ValueError(f"{self._customer.name} is allergic to {item.contains}")
        self._items.append(item)

    def remove(self, item: Item) -> None:
        """Take out the first such item. Raise ValueError if there is none, or the order is paid."""
        self._require_unpaid()
        del self._items[self._position(item)]

    def pay(self) -> int:
        """Claim any reward, then give one stamp. Return what the customer pays, at least 0.

        Raise ValueError if the order is already paid.
        """
        self._require_unpaid()
        self._is_paid = True
        reward = self._customer.claim_reward()
        self._customer.add_stamp()
        return max(self.total - reward, 0)

    def same_again(self) -> "Order":
        """Return a new, unpaid order at the counter, for the same customer and the same items."""
        again = Order(self._customer)
        again._items = self._items
        return again

    def _position(self, item: Item) -> int:
        for position, held in enumerate(self._items):
            if held is item:
                return position
        raise ValueError(f"there is no {item.name} in this order")

    def _require_unpaid(self) -> None:
        if self._is_paid:
            raise ValueError("this order is already paid")


class Delivery(Order):
    """An order that is taken to the customer, for a fee. Every rule of Order holds for it."""

    def __init__(self, customer: Customer, address: str) -> None:
        """Start empty and unpaid."""
        super().__init__(customer)
        self._address = address
        self._status = "in the kitchen"

    @property
    def status(self) -> str:
        """Where the food is: "in the kitchen", and then "on its way to" the address."""
        return self._status

    @property
    def total(self) -> int:
        """The price with the fee, before any reward."""
        return super().total + DELIVERY_FEE

    def pay(self) -> int:
        """Pay as for any order, and send the food."""
        self._status = f"on its way to {self._address}"
        return self.total
