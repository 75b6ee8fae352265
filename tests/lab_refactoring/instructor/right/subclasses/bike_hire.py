"""A subclass for each kind of bike and for members. A bike holds its own rider."""

from enum import StrEnum

DAY = 6


class State(StrEnum):
    READY = "ready"
    HIRED = "hired"
    WORKSHOP = "in the workshop"


class HireError(Exception):
    pass


class Customer:
    discount = 0

    def __init__(self, name):
        self._name = name
        self._owed = 0

    @property
    def name(self):
        return self._name

    @property
    def owed(self):
        return self._owed

    def check_credit(self):
        if self._owed >= 50:
            raise HireError("Pay first.")

    def charge(self, amount):
        self._owed += amount

    def pay(self):
        paid, self._owed = self._owed, 0
        return paid


class Member(Customer):
    discount = 1


class Bike:
    kind = ""
    fee = rate = service_hours = 0

    def __init__(self, number):
        self._number = number
        self._state = State.READY
        self._rider = None
        self._wear = 0

    @property
    def state(self):
        return self._state

    @classmethod
    def price(cls, hours, discount=0):
        if hours < 1:
            raise HireError("Too short.")
        return cls.fee + (cls.rate - discount) * min(hours, DAY)

    @classmethod
    def advert(cls):
        return f"{cls.kind}: ${cls.fee} to start, ${cls.rate} an hour, ${cls.price(DAY)} at most"

    def hire_to(self, customer):
        if self._state != State.READY:
            raise HireError("Not ready.")
        self._state = State.HIRED
        self._rider = customer

    def bring_back(self, hours):
        if self._state != State.HIRED:
            raise HireError("Not hired.")
        price = self.price(hours, self._rider.discount)
        self._rider.charge(price)
        self._wear += hours
        self._state = State.WORKSHOP if self._wear >= self.service_hours else State.READY
        return self._receipt(hours, price)

    def service(self):
        if self._state != State.WORKSHOP:
            raise HireError("Not in the workshop.")
        self._state = State.READY
        self._wear = 0

    def _receipt(self, hours, price):
        note = " (day rate)" if hours >= DAY else ""
        return f"{self._rider.name}: {self.kind} bike {self._number}, {hours} h{note}, ${price}"


class CityBike(Bike):
    kind = "city"
    fee = 1
    rate = 3
    service_hours = 40


class ElectricBike(Bike):
    kind = "electric"
    fee = 4
    rate = 8
    service_hours = 20


class CargoBike(Bike):
    kind = "cargo"
    fee = 2
    rate = 5
    service_hours = 30


class Tandem(Bike):
    kind = "tandem"
    fee = 3
    rate = 7
    service_hours = 25


BIKE_CLASSES = {each.kind: each for each in (CityBike, ElectricBike, CargoBike, Tandem)}


def find(things, key):
    if key not in things:
        raise HireError(f"The shop has no {key!r}.")
    return things[key]


def add(things, key, thing):
    if key in things:
        raise HireError(f"The shop already has {key!r}.")
    things[key] = thing


class HireShop:
    def __init__(self):
        self._bikes = {}
        self._customers = {}
        self._receipts = []
        self._takings = 0

    @property
    def takings(self):
        return self._takings

    def add_bike(self, number, kind):
        add(self._bikes, number, find(BIKE_CLASSES, kind)(number))

    def add_customer(self, name, member=False):
        add(self._customers, name, Member(name) if member else Customer(name))

    def price_list(self):
        return [each.advert() for each in BIKE_CLASSES.values()]

    def quote(self, number, name, hours):
        return find(self._bikes, number).price(hours, find(self._customers, name).discount)

    def hire(self, number, name):
        customer = find(self._customers, name)
        customer.check_credit()
        find(self._bikes, number).hire_to(customer)

    def bring_back(self, number, hours):
        receipt = find(self._bikes, number).bring_back(hours)
        self._receipts.append(receipt)
        return receipt

    def service(self, number):
        find(self._bikes, number).service()

    def status(self, number):
        return find(self._bikes, number).state

    def owed_by(self, name):
        return find(self._customers, name).owed

    def pay(self, name):
        paid = find(self._customers, name).pay()
        self._takings += paid
        return paid

    def receipts(self):
        return tuple(self._receipts)
