"""The given classes with only the steps that the page asks for. The status is derived."""

DAY_HOURS = 6
KINDS = {
    "city": {"fee": 1, "rate": 3, "service": 40},
    "electric": {"fee": 4, "rate": 8, "service": 20},
    "cargo": {"fee": 2, "rate": 5, "service": 30},
    "tandem": {"fee": 3, "rate": 7, "service": 25},
}


class HireError(Exception):
    pass


def price_of(kind, hours, member):
    if hours < 1:
        raise HireError("A hire lasts at least 1 hour.")
    rate = KINDS[kind]["rate"]
    if member:
        rate = rate - 1
    return KINDS[kind]["fee"] + rate * min(hours, DAY_HOURS)


class Bike:
    def __init__(self, number, kind):
        self.number = number
        self.kind = kind
        self._rider = None
        self._hours_ridden = 0

    def get_rider(self):
        if self._rider is None:
            raise HireError(f"Bike {self.number} is not hired.")
        return self._rider

    def status(self):
        if self._rider is not None:
            return "hired"
        if self._hours_ridden >= KINDS[self.kind]["service"]:
            return "in the workshop"
        return "ready"

    def hire(self, customer):
        if self.status() != "ready":
            raise HireError(f"Bike {self.number} is not ready.")
        self._rider = customer

    def end_hire(self, hours):
        self._hours_ridden = self._hours_ridden + hours
        self._rider = None

    def reset(self):
        if self.status() != "in the workshop":
            raise HireError(f"Bike {self.number} is not in the workshop.")
        self._hours_ridden = 0


class Customer:
    def __init__(self, name, member):
        self.name = name
        self.member = member
        self._owed = 0

    def get_owed(self):
        return self._owed

    def charge(self, price):
        self._owed = self._owed + price

    def clear_debt(self):
        self._owed = 0


class HireShop:
    def __init__(self):
        self._bikes = {}
        self._customers = {}
        self._takings = 0
        self._receipts = []

    @property
    def takings(self):
        return self._takings

    def _find_bike(self, number):
        if number not in self._bikes:
            raise HireError(f"There is no bike {number}.")
        return self._bikes[number]

    def _find_customer(self, name):
        if name not in self._customers:
            raise HireError(f"There is no customer called {name}.")
        return self._customers[name]

    def add_bike(self, number, kind):
        if number in self._bikes:
            raise HireError(f"There is already a bike {number}.")
        if kind not in KINDS:
            raise HireError(f"There is no kind of bike called {kind!r}.")
        self._bikes[number] = Bike(number, kind)

    def add_customer(self, name, member=False):
        if name in self._customers:
            raise HireError(f"There is already a customer called {name}.")
        self._customers[name] = Customer(name, member)

    def price_list(self):
        lines = []
        for kind in KINDS:
            fee = KINDS[kind]["fee"]
            rate = KINDS[kind]["rate"]
            most = price_of(kind, DAY_HOURS, False)
            lines.append(f"{kind}: ${fee} to start, ${rate} an hour, ${most} at most")
        return lines

    def quote(self, number, name, hours):
        bike = self._find_bike(number)
        customer = self._find_customer(name)
        return price_of(bike.kind, hours, customer.member)

    def hire(self, number, name):
        bike = self._find_bike(number)
        customer = self._find_customer(name)
        if customer.get_owed() >= 50:
            raise HireError(f"{name} must pay first.")
        bike.hire(customer)

    def bring_back(self, number, hours):
        bike = self._find_bike(number)
        customer = bike.get_rider()
        price = price_of(bike.kind, hours, customer.member)
        customer.charge(price)
        bike.end_hire(hours)
        text = self._write_receipt(customer, bike, hours, price)
        self._receipts.append(text)
        return text

    def _write_receipt(self, customer, bike, hours, price):
        text = customer.name + ": " + bike.kind + " bike " + str(bike.number)
        text = text + ", " + str(hours) + " h"
        if hours >= DAY_HOURS:
            text = text + " (day rate)"
        return text + ", $" + str(price)

    def service(self, number):
        bike = self._find_bike(number)
        bike.reset()

    def status(self, number):
        bike = self._find_bike(number)
        return bike.status()

    def owed_by(self, name):
        customer = self._find_customer(name)
        return customer.get_owed()

    def pay(self, name):
        customer = self._find_customer(name)
        paid = customer.get_owed()
        customer.clear_debt()
        self._takings = self._takings + paid
        return paid

    def receipts(self):
        return self._receipts.copy()
