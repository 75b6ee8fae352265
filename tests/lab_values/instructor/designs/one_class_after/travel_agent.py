"""A travel agency in one class, with the campsite."""

from stages.lab_values.campsite import Campsite
from stages.lab_values.hotels import HarbourHotel, OldMillInn

HOTELS = ["harbour", "mill", "camp"]


class Agency:
    def __init__(self):
        self._harbour = HarbourHotel()
        self._mill = OldMillInn()
        self._camp = Campsite()
        self._bookings = {}
        self._count = 0

    def answer(self, command):
        words = command.split()
        if words[0] == "cancel":
            return self._cancel(int(words[1]))
        action, hotel, days = words
        if hotel not in HOTELS:
            return f"unknown hotel: {hotel}"
        arrive, leave = [int(day) for day in days.split("-")]
        if leave <= arrive:
            return f"bad stay: {days}"
        if action == "free":
            return f"{self._free(hotel, arrive, leave)} free"
        if action == "price":
            return f"${self._price(hotel, arrive, leave)}"
        return self._book(hotel, arrive, leave)

    def _free(self, hotel, arrive, leave):
        if hotel == "harbour":
            return self._harbour.vacancies(arrive, leave - arrive)
        if hotel == "camp":
            return self._camp.capacity() - self._camp.busiest(list(range(arrive, leave)))
        return min(self._mill.rooms_free(night) for night in range(arrive, leave))

    def _price(self, hotel, arrive, leave):
        if hotel == "harbour":
            return self._harbour.quote_cents(arrive, leave - arrive) // 100
        if hotel == "camp":
            return sum(self._camp.bill(list(range(arrive, leave))).values())
        return sum(self._mill.rate(night) for night in range(arrive, leave))

    def _book(self, hotel, arrive, leave):
        if self._free(hotel, arrive, leave) == 0:
            return "full"
        if hotel == "harbour":
            code = self._harbour.reserve(arrive, leave - arrive)
        elif hotel == "camp":
            code = list(range(arrive, leave))
            self._camp.hold(code)
        else:
            code = self._mill.sign_in(arrive, leave)
        self._count += 1
        self._bookings[self._count] = (hotel, code)
        return f"booking {self._count}"

    def _cancel(self, number):
        if number not in self._bookings:
            return f"no booking {number}"
        hotel, code = self._bookings.pop(number)
        if hotel == "harbour":
            self._harbour.release(code)
        elif hotel == "camp":
            self._camp.drop(code)
        else:
            self._mill.cross_out(code)
        return f"cancelled {number}"


def run_agency(commands):
    agency = Agency()
    return [agency.answer(command) for command in commands]
