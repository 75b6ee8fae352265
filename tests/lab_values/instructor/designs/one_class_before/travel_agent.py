"""A travel agency in one class."""

from stages.lab_values.hotels import HarbourHotel, OldMillInn

HOTELS = ["harbour", "mill"]


class Agency:
    def __init__(self):
        self._harbour = HarbourHotel()
        self._mill = OldMillInn()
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
        return min(self._mill.rooms_free(night) for night in range(arrive, leave))

    def _price(self, hotel, arrive, leave):
        if hotel == "harbour":
            return self._harbour.quote_cents(arrive, leave - arrive) // 100
        return sum(self._mill.rate(night) for night in range(arrive, leave))

    def _book(self, hotel, arrive, leave):
        if self._free(hotel, arrive, leave) == 0:
            return "full"
        if hotel == "harbour":
            code = self._harbour.reserve(arrive, leave - arrive)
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
        else:
            self._mill.cross_out(code)
        return f"cancelled {number}"


def run_agency(commands):
    agency = Agency()
    return [agency.answer(command) for command in commands]
