"""A bicycle hire shop. Other code uses only HireShop and HireError. Money is whole dollars."""

from dataclasses import dataclass
from enum import Enum

DAY_RATE_HOURS = 6
"""Nobody pays for more hours than this in one hire."""
MEMBER_DISCOUNT = 1
"""What a member saves on each hour that is charged."""
DEBT_LIMIT = 50
"""A customer who owes this much must pay before hiring again."""


class HireError(Exception):
    """The shop refuses a request, and nothing has changed."""


@dataclass(frozen=True)
class Duration:
    """The length of a hire, and how much of it is charged."""

    hours: int

    def __post_init__(self) -> None:
        if self.hours < 1:
            raise HireError("A hire lasts at least 1 hour.")

    @property
    def charged_hours(self) -> int:
        """The hours that the customer pays for."""
        return min(self.hours, DAY_RATE_HOURS)

    def __str__(self) -> str:
        note = " (day rate)" if self.hours >= DAY_RATE_HOURS else ""
        return f"{self.hours} h{note}"


@dataclass(frozen=True)
class Kind:
    """All that differs between one kind of bike and another."""

    name: str
    start_fee: int
    hourly_rate: int
    service_hours: int

    def price(self, duration: Duration, hourly_discount: int = 0) -> int:
        """Return the price of one hire."""
        return self.start_fee + (self.hourly_rate - hourly_discount) * duration.charged_hours

    def needs_service(self, hours_ridden: int) -> bool:
        """Whether a bike of this kind is due for the workshop."""
        return hours_ridden >= self.service_hours

    def describe(self) -> str:
        """Return this kind's line of the price list."""
        most = self.price(Duration(DAY_RATE_HOURS))
        rates = f"${self.start_fee} to start, ${self.hourly_rate} an hour"
        return f"{self.name}: {rates}, ${most} at most"


KINDS = (
    Kind("city", start_fee=1, hourly_rate=3, service_hours=40),
    Kind("electric", start_fee=4, hourly_rate=8, service_hours=20),
    Kind("cargo", start_fee=2, hourly_rate=5, service_hours=30),
    Kind("tandem", start_fee=3, hourly_rate=7, service_hours=25),
)


def kind_named(name: str) -> Kind:
    """Return the kind with this name, or raise HireError."""
    for kind in KINDS:
        if kind.name == name:
            return kind
    raise HireError(f"There is no kind of bike called {name!r}.")


class Status(Enum):
    """Where a bike is. It is always in exactly one of these."""

    READY = "ready"
    HIRED = "hired"
    WORKSHOP = "in the workshop"


class Bike:
    """Knows where it is, and how long it has been ridden since its last service."""

    def __init__(self, number: int, kind: Kind) -> None:
        self._number = number
        self._kind = kind
        self._status = Status.READY
        self._hours_ridden = 0

    @property
    def status(self) -> Status:
        """Where the bike is now."""
        return self._status

    def price(self, duration: Duration, hourly_discount: int) -> int:
        """Return the price of one hire of this bike."""
        return self._kind.price(duration, hourly_discount)

    def go_out(self) -> None:
        """Begin a hire."""
        self._require(Status.READY)
        self._status = Status.HIRED

    def come_back(self, duration: Duration) -> None:
        """End a hire, and go to the workshop if a service is due."""
        self._require(Status.HIRED)
        self._hours_ridden += duration.hours
        is_due = self._kind.needs_service(self._hours_ridden)
        self._status = Status.WORKSHOP if is_due else Status.READY

    def service(self) -> None:
        """Leave the workshop, as good as new."""
        self._require(Status.WORKSHOP)
        self._hours_ridden = 0
        self._status = Status.READY

    def __str__(self) -> str:
        return f"{self._kind.name} bike {self._number}"

    def _require(self, status: Status) -> None:
        if self._status is not status:
            raise HireError(f"Bike {self._number} is {self._status.value}, not {status.value}.")


class Customer:
    """Knows their own discount and their own debt."""

    def __init__(self, name: str, hourly_discount: int) -> None:
        self._name = name
        self._hourly_discount = hourly_discount
        self._owed = 0

    @property
    def hourly_discount(self) -> int:
        """What this customer saves on each hour that is charged."""
        return self._hourly_discount

    @property
    def owed(self) -> int:
        """What has been charged and not yet paid."""
        return self._owed

    def can_hire(self) -> bool:
        """Whether the debt is small enough for another hire."""
        return self._owed < DEBT_LIMIT

    def charge(self, price: int) -> None:
        """Add to the debt."""
        self._owed += price

    def pay(self) -> int:
        """Clear the debt, and return how much it was."""
        paid = self._owed
        self._owed = 0
        return paid

    def __str__(self) -> str:
        return self._name


class HireShop:
    """Finds the bike and the customer for each request, and tells them what to do.

    Every method raises HireError for a bike or a customer that the shop does not have.

    >>> shop = HireShop()
    >>> shop.add_bike(1, "city")
    >>> shop.add_customer("Ana")
    >>> shop.hire(1, "Ana")
    >>> shop.bring_back(1, 2)
    'Ana: city bike 1, 2 h, $7'
    """

    def __init__(self) -> None:
        """Open a shop with no bikes and no customers."""
        self._bikes: dict[int, Bike] = {}
        self._customers: dict[str, Customer] = {}
        self._riders: dict[Bike, Customer] = {}
        self._receipts: list[str] = []
        self._takings = 0

    @property
    def takings(self) -> int:
        """All that customers have paid. Read-only."""
        return self._takings

    def add_bike(self, number: int, kind: str) -> None:
        """Add a bike that is ready to hire. The number must be new, and the kind known."""
        if number in self._bikes:
            raise HireError(f"There is already a bike {number}.")
        self._bikes[number] = Bike(number, kind_named(kind))

    def add_customer(self, name: str, member: bool = False) -> None:
        """Add a customer who owes nothing. The name must be new."""
        if name in self._customers:
            raise HireError(f"There is already a customer called {name}.")
        self._customers[name] = Customer(name, MEMBER_DISCOUNT if member else 0)

    def price_list(self) -> list[str]:
        """Return one line for each kind of bike, with the prices for a non-member."""
        return [kind.describe() for kind in KINDS]

    def quote(self, number: int, name: str, hours: int) -> int:
        """Return what a hire would cost this customer, and change nothing."""
        return self._bike(number).price(Duration(hours), self._customer(name).hourly_discount)

    def hire(self, number: int, name: str) -> None:
        """Hand a bike that is ready to a customer who does not owe too much."""
        bike, customer = self._bike(number), self._customer(name)
        if not customer.can_hire():
            raise HireError(f"{name} must pay first.")
        bike.go_out()
        self._riders[bike] = customer

    def bring_back(self, number: int, hours: int) -> str:
        """End a hire, charge the customer, and return the receipt."""
        bike, duration = self._bike(number), Duration(hours)
        bike.come_back(duration)
        return self._bill(self._riders.pop(bike), bike, duration)

    def service(self, number: int) -> None:
        """Make a bike that is in the workshop ready again."""
        self._bike(number).service()

    def status(self, number: int) -> str:
        """Return "ready", "hired" or "in the workshop"."""
        return self._bike(number).status.value

    def owed_by(self, name: str) -> int:
        """Return what a customer owes."""
        return self._customer(name).owed

    def pay(self, name: str) -> int:
        """Take all that a customer owes, and return how much it was."""
        paid = self._customer(name).pay()
        self._takings += paid
        return paid

    def receipts(self) -> list[str]:
        """Return a copy of every receipt, the oldest first."""
        return list(self._receipts)

    def _bill(self, rider: Customer, bike: Bike, duration: Duration) -> str:
        price = bike.price(duration, rider.hourly_discount)
        rider.charge(price)
        receipt = f"{rider}: {bike}, {duration}, ${price}"
        self._receipts.append(receipt)
        return receipt

    def _bike(self, number: int) -> Bike:
        if number not in self._bikes:
            raise HireError(f"There is no bike {number}.")
        return self._bikes[number]

    def _customer(self, name: str) -> Customer:
        if name not in self._customers:
            raise HireError(f"There is no customer called {name}.")
        return self._customers[name]
