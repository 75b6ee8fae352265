"""A bicycle hire shop. Other code uses only HireShop and HireError. Money is whole dollars."""

# TODO Task 1: a small change. This program works. The lab's page says what to do with it.


class HireError(Exception):
    """The shop refuses a request, and nothing has changed."""


class Bike:
    """The data for one bike."""

    def __init__(self, number: int, kind: str) -> None:
        self.number = number
        self.kind = kind
        self.is_ready = True
        self.is_hired = False
        self.is_in_workshop = False
        self.rider = ""
        self._hours_ridden = 0

    def reset(self) -> None:
        """Make the bike as good as new."""
        self.is_ready = True
        self.is_hired = False
        self.is_in_workshop = False
        self._hours_ridden = 0


class Customer:
    """The data for one customer."""

    def __init__(self, name: str, member: bool) -> None:
        self.name = name
        self.member = member
        self._owed = 0


class HireShop:
    """Does everything.

    Every method raises HireError for a bike or a customer that the shop does not have.
    """

    def __init__(self) -> None:
        """Open a shop with no bikes and no customers."""
        self.bikes: dict[int, Bike] = {}
        self.customers: dict[str, Customer] = {}
        self.takings = 0
        self._receipts: list[str] = []

    def add_bike(self, number: int, kind: str) -> None:
        """Add a bike that is ready to hire. The number must be new, and the kind known."""
        if number in self.bikes:
            raise HireError(f"There is already a bike {number}.")
        if kind != "city" and kind != "electric" and kind != "cargo":
            raise HireError(f"There is no kind of bike called {kind!r}.")
        self.bikes[number] = Bike(number, kind)

    def add_customer(self, name: str, member: bool = False) -> None:
        """Add a customer who owes nothing. The name must be new."""
        if name in self.customers:
            raise HireError(f"There is already a customer called {name}.")
        self.customers[name] = Customer(name, member)

    def price_list(self) -> list[str]:
        """Return one line for each kind of bike, with the prices for a non-member."""
        lines = []
        lines.append("city: $1 to start, $3 an hour, $25 at most")
        lines.append("electric: $4 to start, $8 an hour, $68 at most")
        lines.append("cargo: $2 to start, $5 an hour, $42 at most")
        return lines

    def quote(self, number: int, name: str, hours: int) -> int:
        """Return what a hire would cost this customer, and change nothing."""
        if number not in self.bikes:
            raise HireError(f"There is no bike {number}.")
        if name not in self.customers:
            raise HireError(f"There is no customer called {name}.")
        if hours < 1:
            raise HireError("A hire lasts at least 1 hour.")
        bike = self.bikes[number]
        customer = self.customers[name]
        if bike.kind == "city":
            fee = 1
            rate = 3
        elif bike.kind == "electric":
            fee = 4
            rate = 8
        else:
            fee = 2
            rate = 5
        if customer.member:
            rate = rate - 1
        return fee + rate * min(hours, 8)

    def hire(self, number: int, name: str) -> None:
        """Hand a bike that is ready to a customer who does not owe too much."""
        if number not in self.bikes:
            raise HireError(f"There is no bike {number}.")
        if name not in self.customers:
            raise HireError(f"There is no customer called {name}.")
        bike = self.bikes[number]
        customer = self.customers[name]
        if customer._owed >= 50:
            raise HireError(f"{name} must pay first.")
        if bike.is_hired or bike.is_in_workshop:
            raise HireError(f"Bike {number} is not ready.")
        bike.is_ready = False
        bike.is_hired = True
        bike.rider = name

    def bring_back(self, number: int, hours: int) -> str:
        """End a hire, charge the customer, and return the receipt."""
        if number not in self.bikes:
            raise HireError(f"There is no bike {number}.")
        if hours < 1:
            raise HireError("A hire lasts at least 1 hour.")
        bike = self.bikes[number]
        if not bike.is_hired:
            raise HireError(f"Bike {number} is not hired.")
        customer = self.customers[bike.rider]

        # Work out the price. Copied from quote: keep the two the same!
        if bike.kind == "city":
            fee = 1
            rate = 3
        elif bike.kind == "electric":
            fee = 4
            rate = 8
        else:
            fee = 2
            rate = 5
        if customer.member:
            rate = rate - 1
        price = fee + rate * hours
        if hours >= 9:
            price = price - rate * (hours - 8)
        customer._owed = customer._owed + price

        # See if it needs a service.
        bike._hours_ridden = bike._hours_ridden + hours
        worn = False
        if bike.kind == "city":
            if bike._hours_ridden >= 40:
                worn = True
        elif bike.kind == "electric":
            if bike._hours_ridden >= 20:
                worn = True
        elif bike.kind == "cargo":
            if bike._hours_ridden >= 30:
                worn = True
        bike.is_hired = False
        bike.rider = ""
        if worn:
            bike.is_in_workshop = True
        else:
            bike.is_ready = True

        # Write the receipt.
        text = customer.name + ": " + bike.kind + " bike " + str(bike.number)
        text = text + ", " + str(hours) + " h"
        if hours > 7:
            text = text + " (day rate)"
        text = text + ", $" + str(price)
        self._receipts.append(text)
        return text

    def service(self, number: int) -> None:
        """Make a bike that is in the workshop ready again."""
        if number not in self.bikes:
            raise HireError(f"There is no bike {number}.")
        bike = self.bikes[number]
        if bike.is_ready or bike.is_hired:
            raise HireError(f"Bike {number} is not in the workshop.")
        bike.reset()

    def status(self, number: int) -> str:
        """Return "ready", "hired" or "in the workshop"."""
        if number not in self.bikes:
            raise HireError(f"There is no bike {number}.")
        bike = self.bikes[number]
        if bike.is_ready and not bike.is_hired:
            return "ready"
        if bike.is_hired and not bike.is_in_workshop:
            return "hired"
        return "in the workshop"

    def owed_by(self, name: str) -> int:
        """Return what a customer owes."""
        if name not in self.customers:
            raise HireError(f"There is no customer called {name}.")
        return self.customers[name]._owed

    def pay(self, name: str) -> int:
        """Take all that a customer owes, and return how much it was."""
        if name not in self.customers:
            raise HireError(f"There is no customer called {name}.")
        customer = self.customers[name]
        paid = customer._owed
        customer._owed = 0
        self.takings = self.takings + paid
        return paid

    def receipts(self) -> list[str]:
        """Return every receipt, the oldest first."""
        return self._receipts
