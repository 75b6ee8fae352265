"""One ticket is built on a class between."""


class Ticket:
    def __init__(self, km):
        self._cents = 15 * km

    def price(self):
        return self._cents


class HalfMixin:
    def price(self):
        return int(super().price() / 2)


class FeeMixin:
    def price(self):
        return 100 + super().price()


class OnlineTicket(FeeMixin, Ticket):
    pass


class StaffTicket(HalfMixin, OnlineTicket):
    pass


class ChildTicket(FeeMixin, HalfMixin, Ticket):
    pass
